#include "server/pool.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "api/failure.h"

namespace dealproof {
namespace {

using std::chrono::milliseconds;

struct TrialLane {
  // While main seats come free more often than this, waiting for one wastes less than a trial.
  milliseconds opens_after;
  milliseconds trial;
};

constexpr std::array<TrialLane, kMainLane> kTrialLanes = {{{milliseconds(2), milliseconds(5)},
                                                           {milliseconds(50), milliseconds(40)},
                                                           {milliseconds(250), milliseconds(250)}}};
constexpr milliseconds kTickInTrials(1);
constexpr milliseconds kTick(10);

}  // namespace

Pool::Pool(const api::Limits& limits) : limits_(limits), watchdog_(limits), idle_threads_(1) {
  try {
    workers_.emplace_back([this] { Work(); });
    timekeeper_ = std::jthread([this] { KeepTime(); });
  } catch (const std::system_error&) {
    Close();
    throw;
  }
}

Pool::~Pool() { Close(); }

void Pool::Close() {
  const Lock lock(mutex_);
  closing_ = true;
  work_waits_.notify_all();
  trials_begin_.notify_all();
}

void Pool::Submit(Task task) {
  const auto full = [&] {
    return api::Overloaded(
        "QUEUE_FULL", fmt::format("the queue of {} requests is full", limits_.waiting_requests));
  };
  Lock lock(mutex_);
  FairQueue::Tickets displaced;
  const int free_seats = limits_.threads - seated_in_[kMainLane];
  if (task.refusable && queue_.refusable() >= limits_.waiting_requests + free_seats) {
    displaced = queue_.TakeToMakeRoomFor(task.caller);
    if (displaced.empty()) throw full();
  }
  queue_.Add(std::move(task));
  Dispatch();
  if (!displaced.empty()) Retire(std::move(displaced), std::make_exception_ptr(full()), lock);
}

std::future<void> Pool::OnSpareCore(std::function<void()> work) {
  const Lock lock(mutex_);
  if (seated_in_[kMainLane] + lent_ >= limits_.threads || queue_.size() > 0) return {};
  const auto give_back = [this](Pool*) {
    const Lock again(mutex_);
    --lent_;
  };
  try {
    auto started = std::async(std::launch::async, [this, give_back, work = std::move(work),
                                                   meter = MeteredScope::Current()] {
      const std::unique_ptr<Pool, decltype(give_back)> loan(this, give_back);
      const MeteredScope metered(meter);
      work();
    });
    ++lent_;
    return started;
  } catch (const std::system_error&) {
    return {};
  }
}

int Pool::waiting() const {
  const Lock lock(mutex_);
  return queue_.size();
}

int Pool::running() const {
  const Lock lock(mutex_);
  return static_cast<int>(seated_.size());
}

bool Pool::WaitsForTrial(int before_lane) const {
  for (int lane = 0; lane < before_lane; ++lane) {
    if (queue_.HasTaskFor(lane)) return true;
  }
  return false;
}

// A longer trial never begins while a shorter one waits, since it would slow that one down.
std::optional<int> Pool::OpenLane() const {
  if (queue_.HasTaskFor(kMainLane) && HasSeat(kMainLane)) return kMainLane;
  for (int lane = 0; lane < kMainLane; ++lane) {
    if (!queue_.HasTaskFor(lane)) continue;
    if (HasSeat(lane) && Clock::now() >= main_last_seated_ + kTrialLanes[lane].opens_after) {
      return lane;
    }
    break;
  }
  return std::nullopt;
}

void Pool::Seat(Seated& seated, int lane) {
  seated.lane = lane;
  ++seated_in_[lane];
  if (lane == kMainLane) main_last_seated_ = Clock::now();
}

// Wakes one thread, which calls this again once it has its task.
void Pool::Dispatch() {
  const bool trials = std::ssize(seated_) > seated_in_[kMainLane] ||
                      (!HasSeat(kMainLane) && WaitsForTrial(kMainLane));
  if (trials && !std::exchange(timing_trials_, true)) trials_begin_.notify_one();
  if (!OpenLane()) return;
  if (idle_threads_ > 0) {
    work_waits_.notify_one();
  } else if (std::ssize(workers_) < kLanes * limits_.threads) {
    try {
      workers_.emplace_back([this] { Work(); });
      ++idle_threads_;
    } catch (const std::system_error&) {
      return;  // The threads that there are will come to it.
    }
  }
}

void Pool::Work() {
  Lock lock(mutex_);
  while (!closing_) {
    if (const std::optional<int> lane = OpenLane()) {
      --idle_threads_;
      Run(*lane, lock);
      ++idle_threads_;
    } else {
      work_waits_.wait(lock);
    }
  }
}

void Pool::Run(int lane, Lock& lock) {
  FairQueue::Tickets taken = queue_.Take(lane);
  Task& task = taken.front().task;
  StopSignal stop(task.stop);
  const Clock::time_point now = Clock::now();
  const auto seated = seated_.insert(seated_.end(), {lane, now, &stop, task.due > now});
  Seat(*seated, lane);
  Dispatch();
  lock.unlock();

  Task::Progress progress = Task::Progress::kFinished;
  std::exception_ptr error;
  bool cut = false;
  try {
    api::ThrowIfCancelled(stop);
    const MemoryWatchdog::Watched watched(watchdog_, stop);
    progress = task.work(stop);
  } catch (const api::Cancelled&) {
    error = std::current_exception();
    cut = task.stop->Check() != Limit::kCancelled;
  } catch (...) {
    error = std::current_exception();
  }

  lock.lock();
  --seated_in_[seated->lane];
  task.lane = cut ? std::min(seated->lane + 1, kMainLane) : 0;
  seated_.erase(seated);
  if (cut || progress == Task::Progress::kMore) {
    queue_.PutBack(std::move(taken), !cut);
  } else {
    Retire(std::move(taken), error, lock);
  }
}

void Pool::Retire(FairQueue::Tickets tickets, const std::exception_ptr& error, Lock& lock) {
  for (const FairQueue::Ticket& ticket : tickets) queue_.Retire(ticket);
  lock.unlock();
  for (const FairQueue::Ticket& ticket : tickets) ticket.task.done(error);
  tickets.clear();
  lock.lock();
}

void Pool::KeepTime() {
  Clock::time_point next_sweep;
  Lock lock(mutex_);
  while (!closing_) {
    trials_begin_.wait_for(lock, timing_trials_ ? kTickInTrials : kTick);
    EndTrials();
    if (Clock::now() >= next_sweep) {
      next_sweep = Clock::now() + kTick;
      Retire(queue_.Sweep(), std::make_exception_ptr(api::Cancelled()), lock);
      watchdog_.Look();
    }
    timing_trials_ = false;
    Dispatch();
  }
}

void Pool::EndTrials() {
  const Clock::time_point now = Clock::now();
  for (Seated& seated : seated_) {
    if (seated.lane == kMainLane || !seated.may_be_cut ||
        now < seated.since + kTrialLanes[seated.lane].trial) {
      continue;
    }
    const int next = HasSeat(kMainLane) && queue_.size() == 0 ? kMainLane : seated.lane + 1;
    if (HasSeat(next) && !WaitsForTrial(next) && (next != kMainLane || queue_.size() == 0)) {
      --seated_in_[seated.lane];
      Seat(seated, next);
    } else {
      seated.may_be_cut = false;
      seated.stop->Raise(Limit::kCancelled);
    }
  }
}

}  // namespace dealproof
