// How each state of each layer was reached, so that a play order can be read back.
//
// Most states have no descendant a few layers on. Their links are dropped from time to time, so
// the trail stays within a small multiple of one layer, however many layers there are.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "solver/search/the_game/meter.h"
#include "solver/search/the_game/state_graph.h"

namespace dealproof::the_game {

// How a state is reached from one in the layer before.
struct Link {
  int parent;
  Step step;
};

class Trail {
 public:
  explicit Trail(size_t most_links) : most_links_(most_links) {}

  // Adds a layer, which is not empty. False, with nothing added, if there is no room for it.
  bool Add(std::span<const Link> layer, EffortMeter& meter);

  // To the first state of the newest layer. The first layer's steps have no card.
  Path PathToBest() const;

 private:
  void DropDeadEnds(EffortMeter& meter);

  size_t most_links_;
  size_t links_ = 0;
  size_t links_after_drop_ = 0;
  std::vector<std::vector<Link>> layers_;
};

}  // namespace dealproof::the_game
