// Sixteen small numbers handled at once. The compiler's vector types need only the instructions
// that every x86-64 and ARM64 processor has.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace dealproof::golf {

inline constexpr int kLanes = 16;

using Lanes = uint8_t __attribute__((vector_size(kLanes)));

inline Lanes Splat(int value) { return Lanes{} + static_cast<uint8_t>(value); }
inline Lanes Min(Lanes a, Lanes b) { return a < b ? a : b; }
inline Lanes Max(Lanes a, Lanes b) { return a > b ? a : b; }

#ifdef __SSE2__

// How far each lane of `a` is above that of `b`, or 0.
inline Lanes Excess(Lanes a, Lanes b) { return Lanes(_mm_subs_epu8(__m128i(a), __m128i(b))); }
// 0 if every lane is.
inline uint64_t NonZero(Lanes a) {
  return static_cast<unsigned>(_mm_movemask_epi8(_mm_adds_epu8(__m128i(a), _mm_set1_epi8(127))));
}
inline int Sum(Lanes a) {
  const __m128i halves = _mm_sad_epu8(__m128i(a), _mm_setzero_si128());
  return _mm_cvtsi128_si32(_mm_add_epi32(halves, _mm_unpackhi_epi64(halves, halves)));
}

#else

inline Lanes Excess(Lanes a, Lanes b) { return Max(a, b) - b; }
inline uint64_t NonZero(Lanes a) {
  const auto words = std::bit_cast<std::array<uint64_t, 2> >(a);
  return words[0] | words[1];
}
inline int Sum(Lanes a) {
  int sum = 0;
  for (int lane = 0; lane < kLanes; ++lane) sum += a[lane];
  return sum;
}

#endif

// Twice as many lanes. Sums and differences wrap around.
struct WideLanes {
  Lanes low;
  Lanes high;

  static WideLanes All(int value) { return {Splat(value), Splat(value)}; }

  friend WideLanes operator+(WideLanes a, WideLanes b) { return {a.low + b.low, a.high + b.high}; }
  friend WideLanes operator-(WideLanes a, WideLanes b) { return {a.low - b.low, a.high - b.high}; }
};

inline WideLanes Max(WideLanes a, WideLanes b) { return {Max(a.low, b.low), Max(a.high, b.high)}; }
inline WideLanes Excess(WideLanes a, WideLanes b) {
  return {Excess(a.low, b.low), Excess(a.high, b.high)};
}
inline uint64_t NonZero(WideLanes a) { return NonZero(a.low | a.high); }

}  // namespace dealproof::golf
