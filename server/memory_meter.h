// Counts the heap that each solve holds. CaDiCaL has no memory limit and reports no size, so in
// this process the only place to see its growth is operator new, which memory_meter.cc replaces.
#pragma once

#include <atomic>
#include <cstdint>

namespace dealproof {

// What all the meters of one server hold together, and the most they may.
struct MemoryAccount {
  int64_t ceiling = 0;
  std::atomic<int64_t> held = 0;
};

class MemoryMeter {
 public:
  explicit MemoryMeter(MemoryAccount& account) : account_(account) {}
  ~MemoryMeter() { account_.held -= held_; }

  // Both lag by at most 256 KiB a thread.
  int64_t held() const { return held_; }
  int64_t peak() const { return peak_; }

  bool HasRoomFor(int64_t bytes) const { return bytes <= account_.ceiling - account_.held; }
  void Add(int64_t bytes);

 private:
  MemoryAccount& account_;
  std::atomic<int64_t> held_ = 0;
  std::atomic<int64_t> peak_ = 0;
};

// While it lives, this thread's allocations go on the meter, and one of 4 MiB or more that
// would pass the account's ceiling throws std::bad_alloc.
class MeteredScope {
 public:
  explicit MeteredScope(MemoryMeter* meter);
  MeteredScope(const MeteredScope&) = delete;
  ~MeteredScope();

  // The meter of this thread, or null.
  static MemoryMeter* Current();
};

// Puts a change in the memory of a SAT worker on this thread's meter, and in the total of all
// workers.
void CountWorkerMemory(int64_t bytes);
int64_t WorkerMemory();

}  // namespace dealproof
