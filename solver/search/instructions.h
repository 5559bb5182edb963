// The choice, at run time, between the instructions that every processor has and AVX2. Both must
// give the same answers and work.
//
//   const int sum = WithBestInstructions([&](auto /*instructions*/) { return Sum(items); });
#pragma once

#include <atomic>

namespace dealproof {

struct Portable {};
struct Avx2 {};

// For tests, which compare the two.
inline std::atomic<bool> portable_instructions_only = false;

// For the functions that the work calls. clang flattens only one level, and g++ flattens nothing
// that it reaches through an always_inline function.
#ifdef __clang__
#define DEALPROOF_INNER [[gnu::always_inline]] inline
#else
#define DEALPROOF_INNER
#endif

#ifdef __x86_64__

// For a function that only work with Avx2 calls. No vector of 32 bytes may pass by value between it
// and a function without this attribute, since the two would look for it in different places.
#define DEALPROOF_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")

template <typename Work>
[[DEALPROOF_AVX2, gnu::flatten]] auto WithAvx2(const Work& work) {
  return work(Avx2());
}

#endif

template <typename Work>
[[gnu::flatten, gnu::noinline]] auto WithPortable(const Work& work) {
  return work(Portable());
}

// Calls work(Avx2()) or work(Portable()). All that the work calls inline is compiled for both, so
// it should be a few inner loops.
template <typename Work>
auto WithBestInstructions(const Work& work) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") &&
      !portable_instructions_only.load(std::memory_order_relaxed)) {
    return WithAvx2(work);
  }
#endif
  return WithPortable(work);
}

}  // namespace dealproof
