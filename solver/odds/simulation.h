// Games played without peeking, each replayed by the checker.
#pragma once

#include <cstdint>

#include "games/rules/partial_deal.h"
#include "solver/budget.h"

namespace dealproof::odds {

enum class Player {
  kCasual,  // The player of analysis/players.h.
  kGood,    // The quick player, with slips.
  kBest,    // Follows Advise.
};

struct PlayedGame {
  PlayOrder moves;
  int cards_left = 0;
};

// The same for the same deal, player, number and seed. Stand-ins are shuffled anew for each number.
// Budget::work is for each piece of advice. Throws OutOfEffort if the budget's signal is raised.
PlayedGame PlayGame(const PartialDeal& deal, Player player, uint64_t number, const Budget& budget);

}  // namespace dealproof::odds
