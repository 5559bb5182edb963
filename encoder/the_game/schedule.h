// Who plays when and holds what, if every turn has the play number of cards or all that are left,
// and player 1 starts if any may.
//
// A lone player needs no such promise, since LoneTurns cuts the turns. Here, each draw of that
// player counts as a turn, and only the owners and the first turns are filled in.
#pragma once

#include <algorithm>
#include <vector>

#include "encoder/the_game/outlook.h"

namespace dealproof {

struct Schedule {
  explicit Schedule(const TheGameOutlook& deal);

  // How many of the player's turns there are, up to and including this one.
  int TurnsOf(int player, int turn) const {
    return static_cast<int>(std::ranges::upper_bound(turns_of[player], turn) -
                            turns_of[player].begin());
  }
  int FirstTurn(int card) const { return turns_of[owner[card]][first_own_turn[card]]; }

  std::vector<int> lengths;                // By turn.
  std::vector<int> kept;                   // By turn: the player's cards before the draw.
  std::vector<std::vector<int>> turns_of;  // By player.
  std::vector<int> owner;                  // By card.
  std::vector<int> first_own_turn;         // By card: an index into its owner's turns.
};

}  // namespace dealproof
