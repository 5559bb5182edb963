#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace dealproof {

// SplitMix64. Unlike the standard distributions, it gives the same numbers on every platform, which
// seeded generators, players and searches promise.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t Next() {
    uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  // From 0 to bound - 1.
  int Below(int bound) { return static_cast<int>(((Next() >> 32) * bound) >> 32); }
  // From low to high, both included.
  int Between(int low, int high) { return low + Below(high - low + 1); }
  bool OneIn(int chances) { return Below(chances) == 0; }

  template <typename T>
  void Shuffle(std::vector<T>& items) {
    for (int size = static_cast<int>(items.size()); size > 1; --size) {
      std::swap(items[Below(size)], items[size - 1]);
    }
  }

 private:
  uint64_t state_;
};

}  // namespace dealproof
