#include "games/rules/golf_view.h"

#include <fmt/format.h>

#include <climits>

#include "games/rules/input_error.h"

namespace dealproof {

GolfView::GolfView(const GolfInstance& deal, const std::vector<bool>& face_down)
    : cards_(deal.size(), kUnseenCard),
      cards_left_(deal.size()),
      face_down_(deal.size()),
      top_(deal.foundation_rank()),
      stock_(static_cast<int>(deal.stock().size())) {
  const GolfRules& rules = deal.rules();
  const int64_t deck = rules.deck_size();
  if (deck > INT_MAX) {
    throw InputError("golf_rules.decks", fmt::format("a deck of {} cards is too large", deck));
  }
  unseen_count_ = static_cast<int>(deck);
  unseen_.assign(rules.ranks + 1, kSuits * rules.decks);
  unseen_[kEmptyFoundation] = 0;
  if (rules.wilds > 0) unseen_.push_back(rules.wilds);
  Shape shape = {rules, deal.table()};
  for (int node = 0; node < size(); ++node) {
    shape.places.push_back(deal.place(node));
    shape.covers.emplace_back(deal.covers(node).begin(), deal.covers(node).end());
    covering_.push_back(static_cast<int>(deal.covered_by(node).size()));
  }
  shape_ = std::make_shared<const Shape>(std::move(shape));
  for (int node = 0; node < size(); ++node) {
    if (!face_down[node] || covering_[node] == 0) TurnUp(node, deal.card(node));
  }
  if (deal.cards().foundation) See(*deal.cards().foundation);
  for (const Card card : deal.cards().gone) See(card);
}

std::vector<int> GolfView::LegalSteps() const {
  std::vector<int> steps;
  if (cards_left_ == 0) return steps;
  for (int node = 0; node < size(); ++node) {
    if (covering_[node] == 0 && table().Fits(rank(node), top_)) steps.push_back(node);
  }
  const bool may_draw = steps.empty() || rules().draw == DrawRule::kAnyTime;
  if (may_draw && stock_ > 0) steps.push_back(kDrawStep);
  return steps;
}

void GolfView::Play(int node) {
  covering_[node] = kPlayed;
  for (const int lower : covers(node)) --covering_[lower];
  --cards_left_;
  top_ = rank(node);
}

void GolfView::TurnUp(int node, Card card) {
  See(cards_[node] = card);
  --face_down_;
}

void GolfView::Draw(Card card) {
  See(card);
  --stock_;
  top_ = rules().RankOf(card);
}

void GolfView::See(Card card) {
  --unseen_[rules().RankOf(card)];
  --unseen_count_;
}

}  // namespace dealproof
