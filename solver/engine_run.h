// One engine's work on one instance, which can pause and carry on where it stopped.
#pragma once

#include <cstdint>

#include "solver/answer.h"

namespace dealproof {

struct Progress {
  Answer answer;        // So far. Its work is that of the whole run.
  bool paused = false;  // With Limit::kWork. Otherwise the run is over.
};

// A run is started with an instance and a Budget, which must outlive it. Between turns the owner
// may change Budget::work, to no less than the run has spent.
//
// One thread starts, continues and destroys a run: a SAT worker dies with the thread that started
// it, and its memory is counted there.
class EngineRun {
 public:
  virtual ~EngineRun() = default;

  // Goes on until the run is over, or until the first point, with `pause_at` work spent in all, at
  // which it can pause and lose nothing.
  virtual Progress Continue(uint64_t pause_at) = 0;

  Answer Finish() { return Continue(kNoWorkLimit).answer; }
};

}  // namespace dealproof
