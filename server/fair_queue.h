// The tasks that wait for the pool, and whose turn it is.
//
// Callers take turns in each lane, however many tasks each has. In the trial lanes every other turn
// goes to the newest caller that has had none there, so that one quick request need not wait for a
// whole burst of callers, and nobody waits for ever either.
#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <functional>
#include <list>
#include <map>
#include <string>

#include "solver/budget.h"

namespace dealproof {

// Lanes 0 to kMainLane - 1 give ever longer trials.
inline constexpr int kMainLane = 3;
inline constexpr int kLanes = kMainLane + 1;

struct Task {
  enum class Progress { kFinished, kMore };

  std::string caller;
  const StopSignal* stop = nullptr;  // Cancelling it withdraws the task.
  // From then on the work answers at once, so it goes first.
  Clock::time_point due = Clock::time_point::max();
  bool refusable = false;  // False for work that its stream bounds.
  int lane = 0;            // The first that it may use. The main lane takes any task.
  // Throws api::Cancelled if its trial is cut, and is then begun again in the next lane.
  std::function<Progress(const StopSignal&)> work;
  // Once, after the last work. Given what that threw, or why there is no more.
  std::function<void(std::exception_ptr)> done;
};

// Not thread-safe.
class FairQueue {
 private:
  struct Caller {
    int tasks = 0;                                // Waiting or running.
    int refusable = 0;                            // Waiting.
    std::array<uint64_t, kLanes> last_turn = {};  // Or its arrival.
    std::array<bool, kLanes> had_turn = {};
  };

 public:
  struct Ticket {
    Task task;
    Caller* caller = nullptr;
    uint64_t number = 0;
  };
  using Tickets = std::list<Ticket>;

  int size() const { return static_cast<int>(waiting_.size()); }
  int refusable() const { return refusable_; }
  bool HasTaskFor(int lane) const { return lane == kMainLane ? size() > 0 : in_lane_[lane] > 0; }

  void Add(Task task);
  // There must be a task for the lane. Every ticket that leaves is put back or retired.
  Tickets Take(int lane);
  // `renumber` puts it behind its caller's other tasks.
  void PutBack(Tickets tickets, bool renumber);
  void Retire(const Ticket& ticket);

  // The newest refusable task of the caller with the most, if that is fairer than to refuse this
  // caller's next.
  Tickets TakeToMakeRoomFor(const std::string& caller);
  // Takes the cancelled tasks, and moves those that are due to the first lane.
  Tickets Sweep();

 private:
  void Count(const Ticket& ticket, int change);
  void Move(Tickets::iterator ticket, Tickets& to);

  Tickets waiting_;
  std::map<std::string, Caller> callers_;
  std::array<int, kLanes> in_lane_ = {};
  std::array<bool, kLanes> newest_first_ = {};
  int refusable_ = 0;
  uint64_t clock_ = 0;  // Orders arrivals and turns.
};

}  // namespace dealproof
