// The reference for every encoding and pruning rule: it visits every reachable position, and knows
// no idea beyond not visiting one twice.
#pragma once

#include "games/rules/instance.h"

namespace dealproof::testing {

struct Truth {
  int fewest_cards_left = 0;
  int fewest_draws = 0;  // Of a Golf win; otherwise 0.

  Verdict verdict() const {
    return fewest_cards_left == 0 ? Verdict::kWinnable : Verdict::kUnwinnable;
  }
};

Truth Exhaust(const GolfInstance& instance);
Truth Exhaust(const TheGameInstance& instance);
Truth Exhaust(const Instance& instance);

}  // namespace dealproof::testing
