#include "games/rules/the_game_view.h"

#include <algorithm>
#include <numeric>

namespace dealproof {

bool TheGameView::Holds(int card) const { return std::ranges::binary_search(hand, card); }

int TheGameView::cards_left() const {
  return std::reduce(hand_sizes.begin(), hand_sizes.end(), deck);
}

int TheGameView::TurnMinimum() const {
  return std::min(deck == 0 ? rules->endgame_minimum : rules->play, TurnMaximum());
}

int TheGameView::TurnMaximum() const {
  const int held_at_start = hand_sizes[player] + played;
  return rules->play_rule == PlayRule::kExactly ? std::min(rules->play, held_at_start)
                                                : held_at_start;
}

std::vector<TheGameStep> TheGameView::LegalSteps() const {
  std::vector<TheGameStep> steps;
  for (size_t i = 0; played < TurnMaximum() && i < hand.size(); ++i) {
    for (int pile = 0; pile < std::ssize(tops); ++pile) {
      if (rules->piles[pile].Accepts(hand[i], tops[pile])) steps.push_back({hand[i], pile});
    }
  }
  if (CanEndTurn()) steps.push_back(kEndOfTurn);
  return steps;
}

TheGameStep TheGameView::OnFirstTwin(TheGameStep step) const {
  for (int pile = 0; pile < step.pile; ++pile) {
    if (tops[pile] == tops[step.pile] && rules->piles[pile] == rules->piles[step.pile]) {
      return {step.card, pile};
    }
  }
  return step;
}

void TheGameView::Play(TheGameStep step) {
  hand.erase(std::ranges::lower_bound(hand, step.card));
  --hand_sizes[player];
  tops[step.pile] = step.card;
  ++played;
}

}  // namespace dealproof
