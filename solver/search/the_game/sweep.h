// One pass over the state graph, a card at a time, keeping at most `width` states in each layer.
//
// While layers overflow this is a beam, which can only find a play order. When none overflows it
// has left out only dominated and hopeless states, so it is the exact search, and finding nothing
// is a proof.
#pragma once

#include <cstddef>
#include <memory>

#include "solver/search/the_game/guide.h"
#include "solver/search/the_game/meter.h"
#include "solver/search/the_game/state_graph.h"

namespace dealproof::the_game {

struct SweepPlan {
  int width = 1;
  int most_left = 0;  // States that must leave more cards than this are hopeless.
  size_t memory = 0;  // The width is at most WidestSweep of this.
};

struct SweepResult {
  Path longest;           // Of those met, even at a limit.
  bool exact = false;     // No play order that leaves at most `most_left` cards is longer.
  bool had_room = false;  // Of a packed beam: its width left no state out.
};

class Sweep {
 public:
  virtual ~Sweep() = default;

  // It pauses between layers, and may be called again only if the meter has paused.
  virtual SweepResult Continue() = 0;
};

// All but the plan must outlive the sweep.
std::unique_ptr<Sweep> StartSweep(const StateGraph& graph, const SweepPlan& plan, Guide& guide,
                                  EffortMeter& meter);

// The greatest width at which a sweep fits in so many bytes. It may be 0.
int WidestSweep(const StateGraph& graph, size_t memory);

}  // namespace dealproof::the_game
