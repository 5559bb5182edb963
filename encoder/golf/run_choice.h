// Which run each card is in. A card has variables only for the runs that the outlook allows it.
//
//   By(card, run)   the card is in that run or an earlier one
//   In(card, run)   the card is in that run
#pragma once

#include <vector>

#include "encoder/golf/outlook.h"

namespace dealproof {

class RunChoice {
 public:
  // Unless the deal must be won, a node may be in no run.
  RunChoice(const GolfOutlook& deal, Cnf& cnf);

  Literal By(int card, int run) const;
  Literal In(int card, int run) const;
  Literal Played(int card) const { return played_[card]; }
  const Literals& played() const { return played_; }  // By card.

 private:
  const GolfOutlook& deal_;
  std::vector<Literals> by_;  // Both by card, in the order of its runs.
  std::vector<Literals> in_;
  Literals played_;
};

}  // namespace dealproof
