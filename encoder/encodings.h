// The list of encodings.
#pragma once

#include <span>
#include <string_view>

#include "games/rules/instance.h"

namespace dealproof {

struct Encoding {
  std::string_view name;  // Unique within its game.
  Game game = Game::kGolf;
  bool complete = false;  // Whether an unsatisfiable CNF proves a loss.
  std::string_view description;
};

std::span<const Encoding> Encodings();

}  // namespace dealproof
