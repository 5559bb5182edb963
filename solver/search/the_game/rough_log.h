#pragma once

#include <bit>
#include <cstdint>
#include <numbers>

namespace dealproof::the_game {

// Reads the logarithm off the bits, to within 0.06. Unlike std::log it is the same on every
// machine.
inline float RoughLog(double value) {
  constexpr auto kOne = std::bit_cast<int64_t>(1.0);
  constexpr auto kDoubling = static_cast<float>(std::bit_cast<int64_t>(2.0) - kOne);
  return static_cast<float>(std::bit_cast<int64_t>(value) - kOne) *
         (std::numbers::ln2_v<float> / kDoubling);
}

}  // namespace dealproof::the_game
