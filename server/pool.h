// The threads that solve.
//
// The main workers take tasks in order of arrival and run them to their end. When all of them are
// busy, as many express workers give each new request a short trial, so that quick requests pass
// long solves. A task that outlasts its trial waits for a main worker and starts again there.
//
// A watchdog stops a task that outgrows the memory of one instance, and the largest task when the
// process nears the server's budget.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "server/memory_meter.h"
#include "server/settings.h"
#include "solver/budget.h"

namespace dealproof {

struct Task {
  enum class Kind {
    kRequest,    // Refused when the queue is full. May get a trial.
    kBatchItem,  // Bounded by its stream, so never refused. May get a trial.
    kSlice,      // Part of a range of deals: never refused, and run only once.
  };

  Kind kind = Kind::kRequest;
  std::function<void(const StopSignal&)> work;  // Must be fit to run again after a trial.
  std::function<void()> done;  // Optional: after the last run, or instead of it if withdrawn.
};

class TaskGroup;

class Pool {
 public:
  // `settings` has its defaults filled in, and outlives the pool.
  explicit Pool(const ServerSettings& settings);
  ~Pool();

  // For a running task: starts the work on a thread of its own if a main worker is idle. Otherwise
  // the future is not valid.
  std::future<void> OnSpareCore(std::function<void()> work);

  int waiting() const;
  int running() const;

 private:
  friend class TaskGroup;

  struct Queued {
    Task task;
    TaskGroup* group;
    bool wants_trial;
  };
  struct Running {
    StopSignal* stop;
    const MemoryMeter* meter;
  };
  using Lock = std::unique_lock<std::mutex>;

  void Work(bool express);
  std::list<Queued>::iterator NextFor(bool express);
  // Runs the one entry of `taken`, and then retires it or puts it back in the queue.
  void Run(std::list<Queued>& taken, bool express, Lock& lock);
  void Retire(std::list<Queued>& taken, Lock& lock);
  void WakeWorker();
  void Watch();

  const ServerSettings& settings_;
  MemoryAccount account_;
  mutable std::mutex mutex_;
  std::condition_variable main_wake_;
  std::condition_variable express_wake_;
  std::condition_variable watchdog_wake_;
  std::list<Queued> queue_;
  std::list<Running> running_;
  int waiting_requests_ = 0;
  int idle_main_;
  int lent_ = 0;
  bool closing_ = false;
  std::vector<std::jthread> threads_;
};

// The tasks of one call. Destroying it stops them and waits for them, so they may refer to anything
// that is declared before it.
class TaskGroup {
 public:
  TaskGroup(Pool& pool, const StopSignal& stop) : pool_(pool), stop_(&stop) {}
  ~TaskGroup();

  // From any thread. Throws CallError if the queue is full.
  void Submit(Task task);

  // Waits until a task has ended or Wake was called since the last Wait, at most until `until`, and
  // returns how many tasks are left. Once the signal is raised, it withdraws those still queued.
  // Rethrows the first exception of a task.
  int Wait(Clock::time_point until);
  void Wake();

 private:
  friend class Pool;

  void WithdrawQueued(Pool::Lock& lock);

  Pool& pool_;
  StopSignal stop_;
  // Guarded by the pool's mutex.
  std::condition_variable changed_;
  bool woken_ = false;
  int pending_ = 0;
  std::exception_ptr error_;
};

}  // namespace dealproof
