// The exact sweep for a few monotone piles. It gives a verdict, and no score.
//
// It goes through the states that a Sweep of unlimited width would, family by family, which is
// about ten times as fast, and needs no merits. Families are made apart from each other, on every
// free core, and put together in one order, so nothing depends on the number of threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/search/the_game/family.h"
#include "solver/search/the_game/meter.h"
#include "solver/spare_core.h"

namespace dealproof::the_game {

class FamilySweep {
 public:
  enum class Status { kGoing, kWon, kLost, kOutOfMemory };

  // FamilyMaker suits the graph's instance. The graph and the meter must outlive the sweep.
  FamilySweep(const StateGraph& graph, size_t memory, EffortMeter& meter,
              SpareCore spare_core = {});

  Status status() const { return status_; }
  Path PathToWin() const { return trail_.PathToBest(); }

  uint64_t NextWork() const;
  // Whether the last few layers have grown so little that the end is probably within reach.
  bool LevelsOff() const;

  // Makes the next layer. If the meter stops it, the sweep stays as it was.
  void Advance();

 private:
  // Some families in a row.
  struct Families {
    std::vector<int32_t> rows;   // A state of each.
    std::vector<uint32_t> ends;  // Of its members.
    std::vector<Member> members;
    std::vector<Link> links;

    size_t Bytes() const;
    void Append(const Families& more);
  };

  // The families of the next layer, and the ways into each.
  struct Ways {
    std::vector<int32_t> rows;
    std::vector<uint32_t> ends;  // Of its arrivals.
    std::vector<Arrival> arrivals;
  };

  size_t MostWays() const;
  Ways FindWays();
  Families MakeBatch(const Ways& ways, size_t batch, FamilyMaker& maker) const;
  void Take(Families next);

  const StateGraph& graph_;
  size_t memory_;  // But for the trail.
  EffortMeter& meter_;
  SpareCore spare_core_;
  Trail trail_;
  Families layer_;
  std::vector<size_t> sizes_;  // Of every layer.
  Status status_ = Status::kGoing;
};

}  // namespace dealproof::the_game
