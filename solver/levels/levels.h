// Levels: deals that are proved winnable, and that a simulated player wins as often as asked.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_set>

#include "games/rules/interval.h"
#include "solver/odds/simulation.h"

namespace dealproof::levels {

// Targets in even steps from the first level to the last.
struct Curve {
  double first = 0.5;
  double last = 0.5;
  uint64_t count = 1;

  double At(uint64_t index) const;
};

struct Order {
  // Levels have its rules, its shape, its face-down cards and as many wild cards. It is a deal, and
  // no position.
  PartialDeal model;
  odds::Player player = odds::Player::kGood;
  uint32_t games = 0;  // That measure a level. The work of building one is in proportion.
  Curve curve;
  bool keeps_foundation = false;  // Golf: it is the model's in every level.
};

uint32_t UsualGames(Game game, odds::Player player);

struct Level {
  Instance instance;
  PlayOrder win;  // Replayed.
  double target = 0;
  WinTally games;  // The first that PlayGame plays with the budget's seed. None was used before.
  bool out_of_reach = false;
  uint64_t key = 0;  // Levels with the same ranks in the same places have the same.
};

using Keys = std::unordered_set<uint64_t>;

// The level of this index, from 0, with a key that is not among `avoided`; or nothing if no
// winnable one is found. It depends on the arguments alone, and of the budget only on the seed and
// the work. Throws OutOfEffort if the budget's signal is raised.
std::optional<Level> Build(const Order& order, uint64_t index, const Keys& avoided,
                           const Budget& budget);

}  // namespace dealproof::levels
