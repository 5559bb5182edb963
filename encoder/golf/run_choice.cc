#include "encoder/golf/run_choice.h"

#include <algorithm>

namespace dealproof {

RunChoice::RunChoice(const GolfOutlook& deal, Cnf& cnf)
    : deal_(deal), by_(deal.cards()), in_(deal.cards()) {
  for (int card = 0; card < deal.cards(); ++card) {
    const bool must_be_played = deal.must_win() || card >= deal.nodes();
    Literal earlier = kFalse;
    for (const int run : deal.runs(card)) {
      const Literal by =
          must_be_played && run == deal.last_run(card)
              ? kTrue
              : cnf.Variable("{} is played in or before run {}", deal.name(card), run);
      cnf.Add({~earlier, by});
      by_[card].push_back(by);
      in_[card].push_back(cnf.Both(by, ~earlier));
      earlier = by;
    }
    if (must_be_played) cnf.Add({earlier});
    played_.push_back(earlier);
  }
}

Literal RunChoice::By(int card, int run) const {
  const std::span<const int> runs = deal_.runs(card);
  const auto later = std::ranges::upper_bound(runs, run);
  return later == runs.begin() ? kFalse : by_[card][later - runs.begin() - 1];
}

Literal RunChoice::In(int card, int run) const {
  const std::span<const int> runs = deal_.runs(card);
  const auto found = std::ranges::lower_bound(runs, run);
  return found == runs.end() || *found != run ? kFalse : in_[card][found - runs.begin()];
}

}  // namespace dealproof
