// The threads that solve.
//
// Each lane has as many seats as Limits::threads. The main lane runs a task to its end. While its
// seats are held, the other lanes give waiting tasks ever longer trials, so that quick requests
// pass long solves. A task that outlasts its trial carries on in a later lane if it can have a seat
// there at once. Otherwise it is cut, and waits to begin again in the next.
#pragma once

#include <array>
#include <condition_variable>
#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "api/limits.h"
#include "server/fair_queue.h"
#include "server/memory_watchdog.h"

namespace dealproof {

class Pool {
 public:
  // `limits` has its defaults filled in, and outlives the pool.
  explicit Pool(const api::Limits& limits);
  // Every task must be done.
  ~Pool();

  // Throws CallError if the task is refusable and the queue is full.
  void Submit(Task task);

  // For a running task: starts the work on a thread of its own if a main seat is free. Otherwise
  // the future is not valid.
  std::future<void> OnSpareCore(std::function<void()> work);

  int waiting() const;
  int running() const;

 private:
  struct Seated {
    int lane;
    Clock::time_point since;
    StopSignal* stop;
    bool may_be_cut;
  };
  using Lock = std::unique_lock<std::mutex>;

  bool HasSeat(int lane) const { return seated_in_[lane] < limits_.threads; }
  bool WaitsForTrial(int before_lane) const;
  // A lane in which a waiting task may begin now.
  std::optional<int> OpenLane() const;
  void Seat(Seated& seated, int lane);
  void Dispatch();

  void Close();
  void Work();
  void Run(int lane, Lock& lock);
  void Retire(FairQueue::Tickets tickets, const std::exception_ptr& error, Lock& lock);

  void KeepTime();
  void EndTrials();

  const api::Limits& limits_;
  MemoryWatchdog watchdog_;
  mutable std::mutex mutex_;
  std::condition_variable work_waits_;
  std::condition_variable trials_begin_;
  FairQueue queue_;
  std::list<Seated> seated_;
  std::array<int, kLanes> seated_in_ = {};
  Clock::time_point main_last_seated_;
  int lent_ = 0;
  int idle_threads_ = 0;
  bool timing_trials_ = false;
  bool closing_ = false;
  std::vector<std::jthread> workers_;
  std::jthread timekeeper_;
};

}  // namespace dealproof
