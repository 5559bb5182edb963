#include "solver/search/the_game/stranded.h"

#include <algorithm>

namespace dealproof::the_game {
namespace {

constexpr int kUnreached = -1;

}  // namespace

int StrandedCards::Count(State state, EffortMeter& meter) {
  // The monotone piles reach every card but those in first..last.
  int first = 1;
  int last = graph_.cards();
  const auto cover_from = [&](const Twins& twins, int height) {
    if (twins.kind == PileKind::kAscending) last = std::min(last, height - 1);
    if (twins.kind == PileKind::kDescending) {
      first = std::max(first, graph_.Height(twins, height) + 1);
    }
  };
  const std::span<const int32_t> heights = graph_.Heights(state);
  for (const Twins& twins : graph_.twins()) cover_from(twins, heights[twins.begin]);
  for (const Twins& twins : graph_.twins()) {
    if (first > last) return 0;
    if (twins.jump == 0) continue;
    // The lowest twin can get to any higher card that is unplayed, but not to another's top.
    for (int slot = twins.begin; slot < twins.end; ++slot) {
      const int height = heights[slot];
      if (height - twins.jump >= heights[twins.begin]) break;
      cover_from(twins, LowestReach(state, twins, height));
      meter.Exert(graph_.cards());
    }
  }

  if (graph_.has_graph_pile()) reached_by_.assign(graph_.cards() + 1, kUnreached);
  for (const Twins& twins : graph_.twins()) {
    if (twins.kind != PileKind::kGraph) continue;
    MarkReachable(state, twins);
    meter.Exert(std::ssize(twins.pile->edges));
  }
  int stranded = 0;
  for (int card = first; card <= last; ++card) {
    stranded +=
        graph_.Unplayed(state, card) && (reached_by_.empty() || reached_by_[card] == kUnreached);
  }
  meter.Exert(graph_.cards());
  return stranded;
}

int StrandedCards::LowestReach(State state, const Twins& twins, int height) const {
  int lowest = height;
  for (int from = std::min(graph_.cards(), height + twins.jump);
       from >= lowest && from > twins.jump; --from) {
    const bool can_show = from == height || graph_.Unplayed(state, graph_.Height(twins, from));
    if (can_show && graph_.CanJump(state, twins, from)) lowest = from - twins.jump;
  }
  return lowest;
}

void StrandedCards::MarkReachable(State state, const Twins& twins) {
  const std::span<const int32_t> tops = graph_.Heights(state).subspan(twins.begin, twins.size());
  open_.assign(tops.begin(), tops.end());
  open_.erase(std::unique(open_.begin(), open_.end()), open_.end());
  while (!open_.empty()) {
    const int top = open_.back();
    open_.pop_back();
    for (const Edge edge : twins.pile->EdgesFrom(graph_.Number(top))) {
      const int card = graph_.CardOf(edge.to);
      if (reached_by_[card] == twins.begin || !graph_.Unplayed(state, card)) continue;
      reached_by_[card] = twins.begin;
      open_.push_back(card);
    }
  }
}

}  // namespace dealproof::the_game
