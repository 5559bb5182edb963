// Deals that are known to be winnable at any size: a legal win is drawn first, and the deal is
// derived from it. A method that calls one of them lost is wrong.
#pragma once

#include "games/rules/instance.h"
#include "games/rules/random.h"

namespace dealproof::testing {

template <typename Deal, typename Moves>
struct Planted {
  Deal deal;
  Moves win;
};

struct GolfShape {
  int cards = 10;  // Of the tableau.
  int ranks = 5;   // At least 3, with that of any wild cards.
  int stock = 3;
  int width = 3;  // The columns, or the chains of slots that also cover across.
  DrawRule draw = DrawRule::kAnyTime;
};

// The other rules, wild cards, and columns or slots are drawn too. The win uses the whole stock if
// it can.
Planted<GolfInstance, GolfPlayOrder> PlantGolf(Random& random, const GolfShape& shape);

// A monotone pile's jumps in the win: each on its own, or also in chains that go far back.
enum class Jumps { kSingle, kChained };

// A graph pile gets the edges that the win needs, and as many others.
Planted<TheGameInstance, TheGamePlayOrder> PlantTheGame(Random& random, TheGameRules rules,
                                                        Jumps jumps = Jumps::kSingle);

// Any piles, players and turns, with hands small enough for an exact search.
TheGameRules RandomRulesToPlant(Random& random, int cards);

}  // namespace dealproof::testing
