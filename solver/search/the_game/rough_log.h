#pragma once

#include <bit>
#include <cstdint>
#include <numbers>

namespace dealproof::the_game {

// Reads the logarithm off the bits, to within 0.06. Unlike std::log it is the same on every
// machine.
inline float RoughLog(double value) {
  constexpr int kUnread =
      40;  // What is left fits the 32-bit lanes that every vector unit converts.
  constexpr auto kOne = static_cast<int32_t>(std::bit_cast<uint64_t>(1.0) >> kUnread);
  constexpr auto kTwo = static_cast<int32_t>(std::bit_cast<uint64_t>(2.0) >> kUnread);
  const auto read = static_cast<int32_t>(std::bit_cast<uint64_t>(value) >> kUnread);
  return static_cast<float>(read - kOne) * (std::numbers::ln2_v<float> / (kTwo - kOne));
}

}  // namespace dealproof::the_game
