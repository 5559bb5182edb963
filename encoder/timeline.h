// The frame of the encodings that number moves: each card is played at one move, and each move
// plays one card. Moves count from 0.
//
//   At(card, move)   the card is played at that move
//   By(card, move)   the card is played at that move or before
//   Made(move)       the move is made at all; false only past the end of an unfinished play order
#pragma once

#include <span>
#include <string>
#include <vector>

#include "encoder/encoder.h"

namespace dealproof {

class Timeline {
 public:
  // The moves at which a card can be played.
  struct Window {
    std::string card;  // Its name in the legend.
    int first = 0;
    int last = 0;
  };

  // There are as many moves as cards, or those before the horizon. A card whose window reaches past
  // that need not be played.
  Timeline(Cnf& cnf, std::span<const Window> windows, bool may_stop_early,
           int horizon = kNoHorizon);

  int cards() const { return static_cast<int>(at_.size()); }
  int moves() const { return static_cast<int>(candidates_.size()); }
  int first(int card) const { return at_[card].first(); }
  int last(int card) const { return at_[card].last(); }
  std::span<const int> candidates(int move) const { return candidates_[move]; }

  Literal At(int card, int move) const { return at_[card][move]; }
  Literal By(int card, int move) const { return by_[card].By(move); }
  Literal Played(int card) const { return by_[card].Ever(); }
  Literal Made(int move) const { return move < 0 ? kTrue : ~stopped_.By(move); }

  // The cards in the order played.
  std::vector<int> Decode(const Model& model) const;

 private:
  void PlayedAtTheFirstMoveByWhichItIsPlayed(Cnf& cnf, int card);
  void EachMovePlaysOneCard(Cnf& cnf) const;

  std::vector<Row> at_;
  std::vector<Ladder> by_;
  Ladder stopped_;
  std::vector<std::vector<int>> candidates_;
};

}  // namespace dealproof
