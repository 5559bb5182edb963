// Which pile each card goes on, in every encoding of The Game.
//
//   On(card, pile)   the card is played on that pile
#pragma once

#include <span>
#include <vector>

#include "encoder/encoder.h"
#include "encoder/the_game/outlook.h"

namespace dealproof {

class PileChoice {
 public:
  struct Option {
    int pile;
    Literal chosen;
  };

  // Under Goal::kScore a card may go on no pile.
  PileChoice(const TheGameOutlook& deal, const EncodingRequest& request, Cnf& cnf);

  std::span<const Option> options(int card) const { return options_[card]; }  // By pile.
  Literal On(int card, int pile) const;
  int PileOf(int card, const Model& model) const;  // Of a card that is played.

 private:
  void EachCardLandsOnOnePile(Goal goal, Cnf& cnf) const;
  void TwinPilesOpenInOrder(const TheGameOutlook& deal, Cnf& cnf) const;

  std::vector<std::vector<Option>> options_;
};

}  // namespace dealproof
