// `auto`: both engines on one instance.
//
// Search goes first, for a short budget that settles most deals. Then, with a spare core, the two
// race. On one thread they take turns with budgets that grow geometrically, so that restarting
// costs a constant factor. Turns are measured in work and never in time, which makes the answer on
// one thread reproducible; a work limit asks for that, so it rules out the race.
#pragma once

#include <cstdint>
#include <functional>

#include "solver/solve.h"

namespace dealproof {

struct Schedule {
  uint64_t opening_nodes;  // Search's first budget.
  uint64_t conflicts;      // SAT's budget in the first round,
  uint64_t nodes;          // and search's after it.
};

// Gives most of the time to the engine that usually wins on instances of this shape.
Schedule ScheduleFor(const Instance& instance);

using RunOneEngine = std::function<Answer(Engine, const Budget&)>;

// Budget::work caps the nodes of each attempt, and a hundredth of it the conflicts. Unsettled
// scores are merged into the best line and bound.
Answer RunPortfolio(Schedule schedule, const RunOneEngine& attempt, const SpareCore& spare_core,
                    const Budget& budget);

}  // namespace dealproof
