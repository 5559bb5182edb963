// What a front lends to a call.
#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <memory>

#include "api/limits.h"
#include "api/spool.h"
#include "solver/budget.h"
#include "solver/sat/sat_solver.h"

namespace dealproof::api {

// The heavy work of a call that streams: items 0, 1, 2, ..., computed in any order on any threads,
// and consumed in order on the call's own.
struct Series {
  uint64_t count = 1;
  int threads = 1;    // The most items to compute at once.
  size_t window = 1;  // Item i + window is not begun until item i is consumed.
  // From then on the items answer at once, so they should not be kept waiting.
  Clock::time_point due = Clock::time_point::max();
  // If it throws Cancelled, it may be called again with another signal.
  std::function<void(uint64_t item, const StopSignal&)> compute;
  // Takes the items from `first` to before `end`. False: no more are wanted.
  std::function<bool(uint64_t first, uint64_t end)> consume = [](auto...) { return true; };
};

// As it stands, it does everything on the calling thread and counts nothing. One host serves one
// call.
class Host {
 public:
  virtual ~Host() = default;

  // Rethrows what the series throws. Its signals are children of `stop`.
  virtual void Run(const Series& series, const StopSignal& stop);

  // The call will hold this much more memory until it ends. May refuse by throwing CallError.
  virtual void Hold(int64_t /*bytes*/) {}

  // These three are called from any thread that solves.
  virtual std::unique_ptr<SatSolver> NewSolver(const SatSolver::Setup& setup);
  virtual std::future<void> OnSpareCore(const std::function<void()>& /*work*/) { return {}; }
  virtual Spool NewSpool() { return Spool(std::tmpfile()); }
};

// What one call may spend.
struct CallBudget {
  const Limits& limits;
  Host& host;
  const StopSignal& stop;
  // A call on one instance cuts its time limit to end by then, and answers "undecided".
  Clock::time_point answer_by = Clock::time_point::max();
  // Statistics.queued_seconds counts from then.
  Clock::time_point arrived = Clock::now();
};

}  // namespace dealproof::api
