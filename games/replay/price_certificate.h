// A loss at The Game, shown by a price on each unplayed card and on each move.
#pragma once

#include <vector>

#include "games/replay/certificate_reader.h"

namespace dealproof::checker {

// What that argument reads of a position.
struct Outset {
  std::vector<int> tops;      // By pile. kEmptyPile for none.
  std::vector<int> unplayed;  // Those that are held, and then the deck in the order drawn.
};

// Reads the prices, and returns only if they prove the loss.
void CheckPrices(const TheGameRules& rules, const Outset& outset, Reader& reader);

}  // namespace dealproof::checker
