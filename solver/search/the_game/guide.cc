#include "solver/search/the_game/guide.h"

namespace dealproof::the_game {

void ThriftyGuide::Visit(State state, int /*move*/, float merit, Meter& meter) {
  state_ = state;
  merit_ = merit;
  if (!graph_.has_graph_pile()) return;
  ways_in_.assign(graph_.cards() + 1, 0);
  for (const Twins& twins : graph_.twins()) {
    for (const Edge edge : twins.pile->edges) {
      ways_in_[graph_.CardOf(edge.to)] += graph_.Unplayed(state, graph_.CardOf(edge.from));
    }
    meter.Exert(std::ssize(twins.pile->edges));
  }
}

void ThriftyGuide::Rate(std::span<Option> options) const {
  const std::span<const int32_t> heights = graph_.Heights(state_);
  for (Option& option : options) {
    const Twins& twins = graph_.TwinsOf(option.slot);
    const int cost = twins.kind == PileKind::kGraph
                         ? ways_in_[option.card]
                         : graph_.Height(twins, option.card) - heights[option.slot];
    option.merit = merit_ - static_cast<float>(cost);
  }
}

}  // namespace dealproof::the_game
