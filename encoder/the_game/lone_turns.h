// The turns of a lone player, by the number of cards drawn when each starts. A card is *ready* once
// it and all the cards under it are drawn, and a turn can play the whole hand but for the cards
// that are not. With the deck empty every card is ready, so those turns need no variables.
//
//   Option::taken   a turn of that length starts when so many cards are drawn
#pragma once

#include <span>
#include <vector>

#include "encoder/the_game/outlook.h"

namespace dealproof {

class LoneTurns {
 public:
  LoneTurns(const TheGameOutlook& deal, Cnf& cnf);

  // Whether a turn may start then that cannot be played with so many cards in hand not ready.
  bool MayLackCards(int drawn, int unready) const {
    return !options_[drawn].empty() && unready + options_[drawn].back().length > deal_.rules().hand;
  }
  // `unready` has a literal for each card in hand that may not be ready then.
  void FindsReadyCards(int drawn, std::span<const Literal> unready, Cnf& cnf) const;

  int Length(int drawn, const Model& model) const;  // Of a turn that starts then.
  std::vector<int> Lengths(const Model& model) const;

 private:
  struct Option {
    int length;
    Literal taken;
  };

  const TheGameOutlook& deal_;
  std::vector<std::vector<Option>> options_;  // By the number of cards drawn, shortest first.
};

}  // namespace dealproof
