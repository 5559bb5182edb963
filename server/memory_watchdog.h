// Stops a task that outgrows the memory of one instance, and the largest task when the process
// nears the server's budget.
#pragma once

#include <list>
#include <mutex>

#include "api/limits.h"
#include "server/memory_meter.h"
#include "solver/budget.h"

namespace dealproof {

class MemoryWatchdog {
 public:
  // While it lives, this thread's allocations count as one task's.
  class Watched {
   public:
    Watched(MemoryWatchdog& watchdog, StopSignal& stop);
    ~Watched();

   private:
    friend class MemoryWatchdog;

    MemoryWatchdog& watchdog_;
    StopSignal& stop_;
    MemoryMeter meter_;
    MeteredScope metered_;
  };

  explicit MemoryWatchdog(const api::Limits& limits);

  // To be called every few milliseconds.
  void Look();

 private:
  const api::Limits& limits_;
  MemoryAccount account_;
  std::mutex mutex_;
  std::list<Watched*> tasks_;
};

}  // namespace dealproof
