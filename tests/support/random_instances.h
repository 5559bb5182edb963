// Seeded small instances over every rule option, with both wins and losses among them.
#pragma once

#include <string_view>

#include "games/deals/deal_number.h"
#include "games/rules/instance.h"
#include "games/rules/random.h"

namespace dealproof::testing {

// Columns or a random cover graph.
GolfInstance RandomGolf(Random& random, int most_tableau_cards = 10);

// Monotone piles, graphs, or a mix; one to three players. At the start of the deal.
TheGameInstance RandomTheGame(Random& random, int most_cards = 10);

// The same deal after a few random legal moves, in mid-turn or not.
TheGameInstance RandomMidGame(Random& random, const TheGameInstance& instance);

TheGameInstance WithRandomFirstPlayer(Random& random, const TheGameInstance& deal);

// The instance's position without its history. Its first player is not left to choose.
TheGameInstance Stated(const TheGameInstance& instance);

// A valid position, which no game need lead to.
TheGameInstance RandomStatedPosition(Random& random, int most_cards = 10);

// A deal with any first player, a deal in mid-game, or a stated position.
TheGameInstance RandomTheGameAtAnyPoint(Random& random, int most_cards = 10);

// The same deal with more ranks that fit: stray pairs, a wild rank, or gaps in the ring closed.
GolfInstance WithWiderTable(Random& random, const GolfInstance& instance);

Instance PresetDeal(std::string_view preset, DealNumber number);

}  // namespace dealproof::testing
