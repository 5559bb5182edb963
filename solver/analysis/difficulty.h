// Difficulty as the win rate of a seeded, human-like player who cannot see hidden cards.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "games/rules/instance.h"
#include "solver/budget.h"

namespace dealproof {

enum class Band { kEasy, kMedium, kHard, kExpert };

std::string_view ToString(Band band);

struct Difficulty {
  double win_rate = 0;  // From 0 to 1.
  int games = 0;
  // Only for the rules and shape of a preset. Bands are calibrated on winnable deals, and the
  // player does not know whether this one is.
  std::optional<Band> band;
  int wins = 0;
  int64_t cards_left = 0;  // In all the games together.
};

// What bands are cut by: the wins, and among equal wins the fewest cards left.
inline int64_t Ease(const Difficulty& difficulty) {
  return int64_t{100'000} * difficulty.wins - difficulty.cards_left;
}

// The preset that has these rules and deals this shape; or nothing.
std::string_view PresetOfDeal(const Instance& instance);

// The same on every machine. Nothing if `stop`, which may be null, is raised first.
std::optional<Difficulty> RateDifficulty(const Instance& instance, const StopSignal* stop);

}  // namespace dealproof
