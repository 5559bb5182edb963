#include "encoder/the_game/pile_choice.h"

#include <algorithm>
#include <array>

#include "encoder/cardinality.h"

namespace dealproof {

PileChoice::PileChoice(const TheGameOutlook& deal, const EncodingRequest& request, Cnf& cnf)
    : options_(deal.cards()) {
  for (int pile = 0; pile < deal.piles(); ++pile) {
    for (const int card : deal.candidates(pile)) {
      options_[card].push_back(
          {pile, cnf.Variable("{} goes on pile {}", deal.number(card), pile + 1)});
    }
  }
  EachCardLandsOnOnePile(request.goal, cnf);
  if (request.symmetry_breaking) TwinPilesOpenInOrder(deal, cnf);
}

Literal PileChoice::On(int card, int pile) const {
  const auto found = std::ranges::lower_bound(options_[card], pile, {}, &Option::pile);
  return found != options_[card].end() && found->pile == pile ? found->chosen : kFalse;
}

int PileChoice::PileOf(int card, const Model& model) const {
  return std::ranges::find_if(options_[card], [&](Option one) { return model[one.chosen]; })->pile;
}

void PileChoice::EachCardLandsOnOnePile(Goal goal, Cnf& cnf) const {
  for (const std::vector<Option>& options : options_) {
    Literals piles;
    for (const Option option : options) piles.push_back(option.chosen);
    if (goal == Goal::kWin) cnf.Add({}, piles);
    AddAtMostOne(cnf, piles);
  }
}

// Two piles with the same rule and the same top can trade all their cards. Of the two, the first
// takes the card that is dealt first.
void PileChoice::TwinPilesOpenInOrder(const TheGameOutlook& deal, Cnf& cnf) const {
  const auto twins = [&](int a, int b) {
    cnf.Step();
    return deal.start().tops()[a] == deal.start().tops()[b] &&
           deal.rules().piles[a] == deal.rules().piles[b];
  };
  for (int pile = 1; pile < deal.piles(); ++pile) {
    int twin = pile - 1;
    while (twin >= 0 && !twins(twin, pile)) --twin;
    if (twin < 0) continue;
    Literal twin_opened = kFalse;
    for (int card = 0; card < deal.cards(); ++card) {
      if (On(card, pile) == kFalse) continue;
      cnf.Add({~On(card, pile), twin_opened});
      twin_opened = cnf.AnyOf(std::array{twin_opened, On(card, twin)});
    }
  }
}

}  // namespace dealproof
