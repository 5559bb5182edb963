// The stock as a graph. A stage is what the player knows of it after some draws, and a draw leads
// from a stage to one of the next layer.
#pragma once

#include <vector>

#include "solver/odds/golf/tableaux.h"

namespace dealproof::odds {

// Some tableaux of one row, in one word.
class RowLanes {
 public:
  RowLanes(int row, Lanes lanes)
      : word_(static_cast<uint64_t>(row) << Tableaux::kMostLanes | lanes) {}

  int row() const { return static_cast<int>(word_ >> Tableaux::kMostLanes); }
  Lanes lanes() const { return word_ & ((Lanes{1} << Tableaux::kMostLanes) - 1); }

 private:
  uint64_t word_;
};

struct Stage {
  struct Draw {
    int from;  // In the layer before.
    int rank;
    float chance;
  };

  std::vector<Draw> draws;  // That lead here, by ascending `from`.
  // The tableaux that matter at this stage, by ascending row. Until `narrowed`, all of them may.
  std::vector<RowLanes> tableaux;
  bool narrowed = false;
  // For each of those in order: the chance of a player who draws now.
  std::vector<float> chances;
};

// One layer more than the stock has cards. The first is the present.
using Stages = std::vector<std::vector<Stage>>;

// A stage for each multiset of ranks that can have been drawn, and how many those are.
Stages ExactStages(const GolfView& view, Effort& effort);
double CountExactStages(const GolfView& view);

// One stage in a layer, as if each drawn card were shuffled back. Whatever can be drawn in the real
// game can be drawn in this one.
Stages IndependentStages(const GolfView& view);

}  // namespace dealproof::odds
