#include "encoder/timeline.h"

#include <algorithm>

#include "encoder/cardinality.h"

namespace dealproof {

Timeline::Timeline(Cnf& cnf, std::span<const Window> windows, bool may_stop_early, int horizon)
    : candidates_(std::min<size_t>(windows.size(), horizon)) {
  int64_t placements = 0;
  for (const Window& window : windows) placements += std::max(0, window.last - window.first);
  cnf.Expect(4 * placements);
  stopped_ = Ladder(cnf, may_stop_early ? 0 : moves(), moves(), false, "play stops before move");
  for (const auto& [card, first, last] : windows) {
    const int end = std::min(last, horizon - 1);
    at_.emplace_back(cnf, first, end, card + " is played at move");
    by_.emplace_back(cnf, first, end, may_stop_early || end < last, card + " is played by move");
    PlayedAtTheFirstMoveByWhichItIsPlayed(cnf, static_cast<int>(at_.size()) - 1);
  }
  EachMovePlaysOneCard(cnf);
}

void Timeline::PlayedAtTheFirstMoveByWhichItIsPlayed(Cnf& cnf, int card) {
  for (int move = first(card); move <= last(card); ++move) {
    candidates_[move].push_back(card);
    cnf.Add({~At(card, move), By(card, move)});
    cnf.Add({~At(card, move), ~By(card, move - 1)});
    cnf.Add({~By(card, move), By(card, move - 1), At(card, move)});
  }
}

void Timeline::EachMovePlaysOneCard(Cnf& cnf) const {
  for (int move = 0; move < moves(); ++move) {
    Literals choices = {~Made(move)};
    for (const int card : candidates(move)) choices.push_back(At(card, move));
    AddExactlyOne(cnf, choices);
  }
}

std::vector<int> Timeline::Decode(const Model& model) const {
  std::vector<int> cards;
  for (int move = 0; move < moves(); ++move) {
    for (const int card : candidates(move)) {
      if (model[At(card, move)]) cards.push_back(card);
    }
  }
  return cards;
}

}  // namespace dealproof
