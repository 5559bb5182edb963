// The trials run on loopback, in a short form unless DEALPROOF_FULL_TRIALS is set. They print
// timings and assert none.
#pragma once

#include <atomic>
#include <cstdlib>
#include <functional>
#include <thread>
#include <vector>

namespace dealproof::testing {

// A sanitizer's own memory would be all that the memory checks measure.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool kMeasuresMemory = false;
#else
inline constexpr bool kMeasuresMemory = true;
#endif

inline int Sized(int short_form, int full) {
  return std::getenv("DEALPROOF_FULL_TRIALS") ? full : short_form;
}

// Calls work(i) for each i in [from, to), on several threads.
inline void InParallel(int threads, int from, int to, const std::function<void(int)>& work) {
  std::atomic<int> next = from;
  std::vector<std::jthread> running(threads);
  for (std::jthread& thread : running) {
    thread = std::jthread([&] {
      for (int i = next++; i < to; i = next++) work(i);
    });
  }
}

}  // namespace dealproof::testing
