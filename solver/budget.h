// What an engine may spend, and how it is told to stop.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>

namespace dealproof {

using Clock = std::chrono::steady_clock;

inline double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// A time too far off for the clock is never.
inline Clock::time_point SecondsFromNow(double seconds) {
  if (seconds > 1e9) return Clock::time_point::max();
  const std::chrono::duration<double> wait(seconds);
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(wait);
}

// Why an answer is undecided, or a best score unproved.
enum class Limit {
  kNone,
  kTime,
  kWork,
  kMemory,
  kCancelled,
  kRestrictedEncoding,  // The encoding that was asked for holds no win, which proves nothing.
  kHiddenHands,         // Players who cannot see each other's cards have no one best play.
};

std::string_view ToString(Limit limit);

// Raised from any thread, by its deadline, or by its parent, which must outlive it.
class StopSignal {
 public:
  StopSignal() = default;
  explicit StopSignal(const StopSignal* parent,
                      Clock::time_point deadline = Clock::time_point::max())
      : parent_(parent), deadline_(deadline) {}

  // The first reason stays.
  void Raise(Limit reason);

  // kNone while work may go on. It reads the clock, so an inner loop asks about once a millisecond.
  Limit Check() const;

 private:
  const StopSignal* parent_ = nullptr;
  Clock::time_point deadline_ = Clock::time_point::max();
  std::atomic<Limit> reason_ = Limit::kNone;
};

inline constexpr uint64_t kNoWorkLimit = std::numeric_limits<uint64_t>::max();

// An engine's answer depends on `work`, `memory` and `seed` alone unless `stop` is raised: never on
// the clock, the machine, or what the thread solved before.
struct Budget {
  const StopSignal* stop = nullptr;
  uint64_t work = kNoWorkLimit;     // Search nodes, or SAT conflicts.
  size_t memory = size_t{1} << 30;  // Bytes of CNF or search tables.
  uint64_t seed = 0;

  Limit Check() const { return stop ? stop->Check() : Limit::kNone; }
};

}  // namespace dealproof
