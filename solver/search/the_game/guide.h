// What tells a beam which states to keep. A guide only orders states, so it cannot change a
// verdict.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/search/the_game/meter.h"
#include "solver/search/the_game/state_graph.h"

namespace dealproof::the_game {

// One card on one pile, and the merit of the state after it.
struct Option {
  int32_t card = 0;
  int32_t slot = 0;
  float merit = 0;
};

class Guide {
 public:
  virtual ~Guide() = default;

  // Turns to a state that was reached after `move` cards and given `merit`.
  virtual void Visit(State state, int move, float merit, Meter& meter) = 0;
  // Fills in the merits of some options in that state.
  virtual void Rate(std::span<Option> options) const = 0;
};

// Serves any piles and any size, and looks at no card before it is drawn. A monotone pile should
// advance little, and a graph pile should take the card with the fewest other ways to be played.
class ThriftyGuide final : public Guide {
 public:
  explicit ThriftyGuide(const StateGraph& graph) : graph_(graph) {}

  void Visit(State state, int move, float merit, Meter& meter) override;
  void Rate(std::span<Option> options) const override;

 private:
  const StateGraph& graph_;
  State state_ = nullptr;
  float merit_ = 0;
  std::vector<int> ways_in_;  // For each card, the graph edges to it from unplayed cards.
};

}  // namespace dealproof::the_game
