// A cover of the cards by one path in each pile's graph. Beside PileChoice:
//
//   Landing::chosen   the card lands directly on that card, or is a pile's next card
//
// Until cycles are forbidden, some cards may lie on cycles instead.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "encoder/the_game/pile_choice.h"

namespace dealproof {

class PilePaths {
 public:
  struct Landing {
    Literal chosen;
    std::vector<int> piles;  // Those that allow it.
  };

  PilePaths(const TheGameOutlook& deal, const EncodingRequest& request, Cnf& cnf);

  // By the card that lands.
  const std::map<int, Landing>& onto(int card) const { return onto_[card]; }

  // All of them at once, which takes up to a cubic number of clauses.
  void ForbidAllCycles(Cnf& cnf) const;
  // Those of the model, and all others on the same cards. False if it has none.
  bool ForbidCyclesOf(const Model& model, Cnf& cnf) const;

  // The cards that the model puts on the pile, in order.
  std::vector<int> Path(int pile, const Model& model) const;

 private:
  // What a pile's next card lands on. These vertices follow the cards.
  int Foot(int pile) const { return deal_.cards() + pile; }
  int CardOn(int under, const Model& model) const;

  void ListLandings(int pile, Cnf& cnf);
  void EachCardLandsOnACardOfItsOwn(Cnf& cnf);
  void LandingKeepsThePile(Cnf& cnf) const;
  void NoTwoCardsLandOnEachOther(Cnf& cnf) const;
  void SomePathEntersAndLeavesEach(std::span<const int> set_of, int sets, Cnf& cnf) const;

  const TheGameOutlook& deal_;
  PileChoice piles_;
  std::vector<std::map<int, Landing>> onto_;  // By the card or foot under, then by the card.
  Literals ends_;                             // By card or foot: nothing lands on it.
  int64_t monotone_landings_ = 0;
};

}  // namespace dealproof
