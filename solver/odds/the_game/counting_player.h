// A plain player for the piles and decks that the network does not know. It counts cards: it plays
// the one that costs its pile the fewest unplayed cards, and goes past the minimum only for
// nothing.
#pragma once

#include <vector>

#include "games/rules/random.h"
#include "games/rules/the_game_view.h"
#include "solver/odds/effort.h"

namespace dealproof::odds {

// With kEndOfTurn last, unless the game ends within the turn.
std::vector<TheGameStep> CountedTurn(const TheGameView& view, Effort& effort, Random* slips);

}  // namespace dealproof::odds
