// Cards that no pile can ever take again.
//
// A pile only ever shows its top and then unplayed cards, so whatever it takes is reachable from
// its top through unplayed cards. On a monotone pile that is every card above the lowest height
// that a chain of jumps can reach.
#pragma once

#include <vector>

#include "solver/search/the_game/meter.h"
#include "solver/search/the_game/state_graph.h"

namespace dealproof::the_game {

class StrandedCards {
 public:
  explicit StrandedCards(const StateGraph& graph) : graph_(graph) {}

  // No play order from the state leaves fewer cards.
  int Count(State state, EffortMeter& meter);

 private:
  int LowestReach(State state, const Twins& twins, int height) const;
  void MarkReachable(State state, const Twins& twins);

  const StateGraph& graph_;
  std::vector<int> reached_by_;  // For each card, the first slot of the last twins to reach it.
  std::vector<int> open_;
};

}  // namespace dealproof::the_game
