// The list of encodings.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "encoder/encoder.h"
#include "games/rules/instance.h"

namespace dealproof {

struct Encoding {
  std::string_view name;  // Unique within its game.
  Game game = Game::kGolf;
  bool complete = false;  // Whether an unsatisfiable CNF proves a loss.
  bool scores = false;    // Whether it takes Goal::kScore.
  std::string_view description;
  Encoder<Instance>* encode = nullptr;
  // Why it cannot express an instance, or nothing if it can. Null if it expresses them all.
  std::string (*obstacle)(const Instance&) = nullptr;

  bool Expresses(const Instance& instance) const {
    return game == GameOf(instance) && (!obstacle || obstacle(instance).empty());
  }
};

std::span<const Encoding> Encodings();

// Throws InputError unless an encoding of that name can express the instance.
const Encoding& FindEncoding(std::string_view name, const Instance& instance);

}  // namespace dealproof
