// The turns of The Game, laid over numbered moves. Hands are full while the deck lasts, so the
// player who makes move t draws the deck's card t when that turn ends, and nothing here depends on
// which cards are played. Moves count from 0; those that the current turn has had already are
// negative.
//
//   Ends(move)            the move is the last of its turn
//   Follows(move, k)      at least k moves of its turn come before it
//   Makes(player, move)   the move is that player's
#pragma once

#include <vector>

#include "encoder/cnf.h"
#include "encoder/the_game/outlook.h"
#include "encoder/timeline.h"

namespace dealproof {

class Turns {
 public:
  Turns(const TheGameOutlook& deal, bool symmetry_breaking, Cnf& cnf);

  Literal Ends(int move) const { return ~Follows(move + 1, 1); }

  int FirstMoveOf(int card) const;
  int LastMoveOf(int card) const;

  // No card's window in the timeline starts before FirstMoveOf(card).
  void CardsComeFromThePlayersHand(const Timeline& time, Cnf& cnf) const;

  std::vector<int> Lengths(const Model& model) const;

 private:
  Literal Makes(int player, int move) const;
  Literal Owns(int player, int card) const;
  Literal Drawn(int card, int move) const;
  Literal Follows(int move, int count) const;
  int MoveThatDraws(int card) const { return deal_.draws_for(card) - 1 - played_; }

  void TurnsCountTheirMoves(Cnf& cnf);
  void PlayersMakeMoves(Cnf& cnf);
  void PlayersRunOutOfCards(Cnf& cnf);
  void TurnsReachTheirMinimum(Cnf& cnf) const;
  void TurnPassesToNextPlayerWithCards(Cnf& cnf) const;
  void LongTurnsAreSplit(Cnf& cnf) const;
  Literal HasCardsAfter(int player, int move) const { return has_cards_[move + 1][player]; }

  const TheGameOutlook& deal_;
  const int moves_;
  const int played_;   // In the current turn.
  const int longest_;  // The most moves in a turn.
  const int players_;
  std::vector<Literals> follows_;    // By move, then k - 1.
  std::vector<Literals> makes_;      // By move, then player.
  std::vector<Literals> has_cards_;  // By move + 1, then player.
};

}  // namespace dealproof
