// What the searches read from the shape of a tableau, whatever its cards.
#pragma once

#include <vector>

#include "games/rules/golf.h"

namespace dealproof::golf {

// In a chain each card covers the next. So at most one is exposed, and a count describes what is
// left of it.
struct Chains {
  std::vector<int> chain_of;  // Per node.
  std::vector<int> lengths;

  int count() const { return static_cast<int>(lengths.size()); }
};

// Columns are their own chains. Slots get few, though not always the fewest.
Chains SplitIntoChains(const GolfInstance& instance);

// Per node: the cards in the longest chain beneath it.
std::vector<int> HeightsOf(const GolfInstance& instance);

}  // namespace dealproof::golf
