// `auto`: a list of engines on one instance.
//
// They take turns in the order listed, and each carries on where it paused. The first has a short
// turn that settles most deals. After that, each of the others moves to a spare core if there is
// one, and races. Turns are measured in work and never in time, which makes the answer on one
// thread reproducible; a work limit asks for that, so it rules out the race.
//
// Each engine has an equal share of the memory. If that is too little for one, every turn from then
// on has all of it, and ends the run before it. Turns grow geometrically, so that starting afresh
// costs only a constant factor.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "solver/engine_run.h"
#include "solver/solve.h"

namespace dealproof {

// The counts are in the engine's own unit of work.
struct Contender {
  std::function<std::unique_ptr<EngineRun>(const Budget&)> start;  // Called on any thread.
  uint64_t first_turn = 1;
  uint64_t nodes_per_unit = 1;
  uint64_t least_work = 0;  // With less left, it is not worth starting. 0 for the first engine.
};

// Budget::work and the answer's work count all the engines together, in nodes. Unsettled scores are
// merged into the best line and bound. Throws EngineFault if two engines disagree.
Answer RunPortfolio(std::span<const Contender> contenders, const SpareCore& spare_core,
                    const Budget& budget);

}  // namespace dealproof
