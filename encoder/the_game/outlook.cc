#include "encoder/the_game/outlook.h"

#include <algorithm>

namespace dealproof {

TheGameOutlook::TheGameOutlook(const TheGameInstance& instance, Cnf& cnf)
    : rules_(instance.rules()), start_(instance), card_numbered_(instance.card_count(), kNoCard) {
  for (int player = 0; player < rules_.players; ++player) {
    const std::vector<int>& hand = start_.hands()[player];
    numbers_.insert(numbers_.end(), hand.begin(), hand.end());
    holders_.resize(numbers_.size(), player);
  }
  numbers_.insert(numbers_.end(), instance.deck().begin() + start_.drawn(), instance.deck().end());
  for (int card = 0; card < cards(); ++card) {
    card_numbered_[number(card) - rules_.cards.lowest] = card;
  }
  int64_t choices = 0;
  for (int pile = 0; pile < piles(); ++pile) {
    const bool graph = rules_.piles[pile].kind == PileKind::kGraph;
    candidates_.push_back(graph ? GraphCandidates(pile) : MonotoneCandidates(pile));
    choices += std::ssize(candidates_.back());
    cnf.Expect(choices);
  }
}

int TheGameOutlook::CardNumbered(int number) const {
  return rules_.cards.contains(number) ? card_numbered_[number - rules_.cards.lowest] : kNoCard;
}

int TheGameOutlook::StartHeight(int pile) const {
  const int top = start_.tops()[pile];
  if (top != kEmptyPile) return Sign(pile) * top;
  return Sign(pile) > 0 ? rules_.cards.lowest - 1 : -rules_.cards.highest - 1;
}

// Every card above the lowest height that jumps can bring the pile down to.
std::vector<int> TheGameOutlook::MonotoneCandidates(int pile) const {
  const int start = StartHeight(pile);
  const int jump = rules_.piles[pile].jump;
  int floor = start;
  std::vector<int> found;
  const int highest = Sign(pile) > 0 ? rules_.cards.highest : -rules_.cards.lowest;
  for (int height = highest; height >= floor; --height) {
    const int card = CardAtHeight(height, pile);
    if (card != kNoCard) found.push_back(card);
    if ((card != kNoCard || height == start) && CardAtHeight(height - jump, pile) != kNoCard) {
      floor = std::min(floor, height - jump);
    }
  }
  std::ranges::reverse(found);
  return found;
}

std::vector<int> TheGameOutlook::GraphCandidates(int pile) const {
  std::vector<bool> reached(cards());
  std::vector<int> found;
  std::vector<int> open = {start_.tops()[pile]};
  while (!open.empty()) {
    const int from = open.back();
    open.pop_back();
    for (const Edge edge : rules_.piles[pile].EdgesFrom(from)) {
      const int card = CardNumbered(edge.to);
      if (card == kNoCard || reached[card]) continue;
      reached[card] = true;
      found.push_back(card);
      open.push_back(edge.to);
    }
  }
  return found;
}

TheGamePlayOrder TheGameOutlook::Moves(std::span<const Placement> placements,
                                       std::span<const int> turn_lengths) const {
  TheGamePosition position = start_;
  TheGamePlayOrder moves;
  for (size_t turn = 0; !placements.empty(); ++turn) {
    if (turn > 0) position.EndTurn();
    const int wanted = turn < turn_lengths.size() ? turn_lengths[turn] : position.TurnMaximum();
    const size_t length = std::min<size_t>(wanted, placements.size());
    for (const auto [card, pile] : placements.first(length)) {
      moves.push_back(position.Play(number(card), pile));
    }
    placements = placements.subspan(length);
  }
  return moves;
}

}  // namespace dealproof
