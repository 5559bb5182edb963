#include "server/pool.h"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <utility>

#include "server/errors.h"
#include "server/machine.h"

namespace dealproof {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kTrial(250);
constexpr milliseconds kWatchEvery(10);
// A task is stopped at this share of the server's budget, which leaves it room to wind down.
constexpr double kWatchedShare = 0.85;
// Engines size their own tables and CNF by the instance's limit. This much more is left for what
// they cannot count.
constexpr double kInstanceSlack = 1.25;
constexpr int64_t kSmallTask = 8 * kMebibyte;
constexpr int64_t kWorthTrimming = 64 * kMebibyte;

}  // namespace

Pool::Pool(const ServerSettings& settings)
    : settings_(settings),
      account_{.ceiling = static_cast<int64_t>(kWatchedShare * settings.server_memory_bytes)},
      idle_main_(settings.threads) {
  for (int i = 0; i < settings.threads; ++i) {
    threads_.emplace_back([this] { Work(false); });
    threads_.emplace_back([this] { Work(true); });
  }
  threads_.emplace_back([this] { Watch(); });
}

Pool::~Pool() {
  const Lock lock(mutex_);
  closing_ = true;
  for (auto* wake : {&main_wake_, &express_wake_, &watchdog_wake_}) wake->notify_all();
}

std::future<void> Pool::OnSpareCore(std::function<void()> work) {
  const Lock lock(mutex_);
  if (idle_main_ <= lent_ || !queue_.empty()) return {};
  const auto give_back = [this](Pool*) {
    const Lock again(mutex_);
    --lent_;
  };
  auto started = std::async(std::launch::async, [this, give_back, work = std::move(work),
                                                 meter = MeteredScope::Current()] {
    const std::unique_ptr<Pool, decltype(give_back)> loan(this, give_back);
    const MeteredScope metered(meter);
    work();
  });
  ++lent_;
  return started;
}

int Pool::waiting() const {
  const Lock lock(mutex_);
  return static_cast<int>(queue_.size());
}

int Pool::running() const {
  const Lock lock(mutex_);
  return static_cast<int>(running_.size());
}

void Pool::Work(bool express) {
  Lock lock(mutex_);
  while (!closing_) {
    const auto next = NextFor(express);
    if (next == queue_.end()) {
      (express ? express_wake_ : main_wake_).wait(lock);
      continue;
    }
    if (next->task.kind == Task::Kind::kRequest) --waiting_requests_;
    std::list<Queued> taken;
    taken.splice(taken.end(), queue_, next);
    if (!express) --idle_main_;
    WakeWorker();
    Run(taken, express, lock);
  }
}

std::list<Pool::Queued>::iterator Pool::NextFor(bool express) {
  if (!express) return queue_.begin();
  return idle_main_ > 0 ? queue_.end() : std::ranges::find(queue_, true, &Queued::wants_trial);
}

void Pool::WakeWorker() {
  if (!queue_.empty()) (idle_main_ > 0 ? main_wake_ : express_wake_).notify_one();
}

void Pool::Run(std::list<Queued>& taken, bool express, Lock& lock) {
  Queued& entry = taken.front();
  const Clock::time_point trial_end = express ? Clock::now() + kTrial : Clock::time_point::max();
  StopSignal stop(&entry.group->stop_, trial_end);
  MemoryMeter meter(account_);
  const auto running = running_.insert(running_.end(), {&stop, &meter});
  lock.unlock();
  std::exception_ptr error;
  try {
    const MeteredScope metered(&meter);
    entry.task.work(stop);
  } catch (...) {
    error = std::current_exception();
  }
  if (meter.peak() > kWorthTrimming) malloc_trim(0);
  lock.lock();
  running_.erase(running);
  if (!express) ++idle_main_;
  if (error && !entry.group->error_) entry.group->error_ = error;
  if (!express || error || Clock::now() < trial_end || entry.group->stop_.Check() != Limit::kNone) {
    Retire(taken, lock);
    return;
  }
  entry.wants_trial = false;
  if (entry.task.kind == Task::Kind::kRequest) ++waiting_requests_;
  // It arrived before every task that has had no trial yet.
  queue_.splice(std::ranges::find(queue_, true, &Queued::wants_trial), taken);
  WakeWorker();
}

void Pool::Retire(std::list<Queued>& taken, Lock& lock) {
  for (Queued& entry : taken) {
    if (entry.task.done) {
      lock.unlock();
      entry.task.done();
      entry.task = {};
      lock.lock();
    }
    --entry.group->pending_;
    entry.group->woken_ = true;
    entry.group->changed_.notify_all();
  }
}

void Pool::Watch() {
  const auto held = [](const Running& task) { return task.meter->held(); };
  Lock lock(mutex_);
  while (!watchdog_wake_.wait_for(lock, kWatchEvery, [&] { return closing_; })) {
    for (const Running& task : running_) {
      if (held(task) > kSmallTask + kInstanceSlack * settings_.instance_memory_bytes) {
        task.stop->Raise(Limit::kMemory);
      }
    }
    const auto largest = std::ranges::max_element(running_, {}, held);
    if (largest != running_.end() && held(*largest) > kSmallTask &&
        ResidentMemory() > account_.ceiling) {
      largest->stop->Raise(Limit::kMemory);
    }
  }
}

TaskGroup::~TaskGroup() {
  stop_.Raise(Limit::kCancelled);
  Pool::Lock lock(pool_.mutex_);
  while (pending_ > 0) {
    WithdrawQueued(lock);
    changed_.wait(lock, [&] { return std::exchange(woken_, false) || pending_ == 0; });
  }
}

void TaskGroup::Submit(Task task) {
  const Pool::Lock lock(pool_.mutex_);
  const Task::Kind kind = task.kind;
  if (kind == Task::Kind::kRequest) {
    const int limit = pool_.settings_.waiting_requests;
    if (pool_.waiting_requests_ >= limit + pool_.idle_main_) {
      throw Overloaded("QUEUE_FULL", fmt::format("the queue of {} requests is full", limit));
    }
    ++pool_.waiting_requests_;
  }
  pool_.queue_.push_back({std::move(task), this, kind != Task::Kind::kSlice});
  ++pending_;
  pool_.WakeWorker();
}

int TaskGroup::Wait(Clock::time_point until) {
  Pool::Lock lock(pool_.mutex_);
  changed_.wait_until(lock, until, [&] { return woken_; });
  if (stop_.Check() != Limit::kNone) WithdrawQueued(lock);
  woken_ = false;
  if (error_) std::rethrow_exception(error_);
  return pending_;
}

void TaskGroup::Wake() {
  const Pool::Lock lock(pool_.mutex_);
  woken_ = true;
  changed_.notify_all();
}

void TaskGroup::WithdrawQueued(Pool::Lock& lock) {
  std::list<Pool::Queued> withdrawn;
  for (auto next = pool_.queue_.begin(); next != pool_.queue_.end();) {
    const auto entry = next++;
    if (entry->group != this) continue;
    if (entry->task.kind == Task::Kind::kRequest) --pool_.waiting_requests_;
    withdrawn.splice(withdrawn.end(), pool_.queue_, entry);
  }
  pool_.Retire(withdrawn, lock);
}

}  // namespace dealproof
