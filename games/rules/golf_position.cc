#include "games/rules/golf_position.h"

namespace dealproof {

GolfPosition::GolfPosition(const GolfInstance& instance)
    : instance_(&instance),
      covering_(instance.size()),
      cards_left_(instance.size()),
      top_(instance.foundation_rank()) {
  for (int node = 0; node < instance.size(); ++node) {
    covering_[node] = static_cast<int>(instance.covered_by(node).size());
  }
}

std::vector<int> GolfPosition::LegalSteps() const {
  std::vector<int> steps;
  if (cards_left_ == 0) return steps;
  for (int node = 0; node < instance_->size(); ++node) {
    if (exposed(node) && instance_->Fits(instance_->rank(node), top_)) steps.push_back(node);
  }
  const bool may_draw = steps.empty() || instance_->rules().draw == DrawRule::kAnyTime;
  if (may_draw && drawn_ < std::ssize(instance_->stock())) steps.push_back(kDrawStep);
  return steps;
}

GolfMove GolfPosition::Step(int step) {
  GolfMove move;
  if (step == kDrawStep) {
    move = {instance_->cards().stock.at(drawn_++), kFromStock};
  } else {
    move = {instance_->card(step), instance_->place(step)};
    covering_[step] = kPlayed;
    for (const int lower : instance_->covers(step)) --covering_[lower];
    --cards_left_;
  }
  top_ = instance_->rules().RankOf(move.card);
  return move;
}

GolfPlayOrder ToPlayOrder(const GolfInstance& instance, std::span<const int> steps) {
  GolfPosition position(instance);
  GolfPlayOrder moves;
  moves.reserve(steps.size());
  for (const int step : steps) {
    if (position.cards_left() == 0) break;
    moves.push_back(position.Step(step));
  }
  return moves;
}

}  // namespace dealproof
