#include "server/memory_watchdog.h"

#include <malloc.h>

#include <algorithm>

#include "server/machine.h"

namespace dealproof {
namespace {

// A task is stopped at this share of the server's budget, which leaves it room to wind down.
constexpr double kWatchedShare = 0.85;
// Engines size their own tables and CNF by the instance's limit. This much more is left for what
// they cannot count.
constexpr double kInstanceSlack = 1.25;
constexpr int64_t kSmallTask = 8 * kMebibyte;
constexpr int64_t kWorthTrimming = 64 * kMebibyte;

}  // namespace

MemoryWatchdog::Watched::Watched(MemoryWatchdog& watchdog, StopSignal& stop)
    : watchdog_(watchdog), stop_(stop), meter_(watchdog.account_), metered_(&meter_) {
  const std::lock_guard lock(watchdog_.mutex_);
  watchdog_.tasks_.push_back(this);
}

MemoryWatchdog::Watched::~Watched() {
  if (meter_.peak() > kWorthTrimming) malloc_trim(0);
  const std::lock_guard lock(watchdog_.mutex_);
  watchdog_.tasks_.remove(this);
}

MemoryWatchdog::MemoryWatchdog(const api::Limits& limits)
    : limits_(limits),
      account_{.ceiling = static_cast<int64_t>(kWatchedShare * limits.server_memory_bytes)} {}

void MemoryWatchdog::Look() {
  const auto held = [](const Watched* task) { return task->meter_.held(); };
  const std::lock_guard lock(mutex_);
  for (Watched* task : tasks_) {
    if (held(task) > kSmallTask + kInstanceSlack * limits_.instance_memory_bytes) {
      task->stop_.Raise(Limit::kMemory);
    }
  }
  const auto largest = std::ranges::max_element(tasks_, {}, held);
  if (largest != tasks_.end() && held(*largest) > kSmallTask &&
      ResidentMemory() > account_.ceiling) {
    (*largest)->stop_.Raise(Limit::kMemory);
  }
}

}  // namespace dealproof
