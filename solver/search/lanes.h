// Bytes handled sixteen at a time. The compiler's vector types need only the instructions that
// every x86-64 and ARM64 processor has.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace dealproof {

inline constexpr int kVectorBytes = 16;

using Vector = uint8_t __attribute__((vector_size(kVectorBytes)));

#ifdef __SSE2__

inline Vector Excess(Vector a, Vector b) { return Vector(_mm_subs_epu8(__m128i(a), __m128i(b))); }
inline uint64_t NonZero(Vector a) {
  return static_cast<unsigned>(_mm_movemask_epi8(_mm_adds_epu8(__m128i(a), _mm_set1_epi8(127))));
}
inline int Sum(Vector a) {
  const __m128i halves = _mm_sad_epu8(__m128i(a), _mm_setzero_si128());
  return _mm_cvtsi128_si32(_mm_add_epi32(halves, _mm_unpackhi_epi64(halves, halves)));
}

#else

inline Vector Excess(Vector a, Vector b) { return (a > b ? a : b) - b; }
inline uint64_t NonZero(Vector a) {
  const auto words = std::bit_cast<std::array<uint64_t, 2> >(a);
  return words[0] | words[1];
}
inline int Sum(Vector a) {
  int sum = 0;
  for (int lane = 0; lane < kVectorBytes; ++lane) sum += a[lane];
  return sum;
}

#endif

// Unsigned bytes. Sums and differences wrap around.
template <int kCount>
class Lanes {
 public:
  static Lanes All(int value) {
    Lanes lanes;
    lanes.vectors_.fill(Vector{} + static_cast<uint8_t>(value));
    return lanes;
  }

  uint8_t operator[](size_t lane) const { return reinterpret_cast<const uint8_t*>(this)[lane]; }
  uint8_t& operator[](size_t lane) { return reinterpret_cast<uint8_t*>(this)[lane]; }

  friend Lanes operator+(const Lanes& a, const Lanes& b) {
    return Zip(a, b, [](Vector x, Vector y) { return x + y; });
  }
  friend Lanes operator-(const Lanes& a, const Lanes& b) {
    return Zip(a, b, [](Vector x, Vector y) { return x - y; });
  }
  friend Lanes Min(const Lanes& a, const Lanes& b) {
    return Zip(a, b, [](Vector x, Vector y) { return x < y ? x : y; });
  }
  friend Lanes Max(const Lanes& a, const Lanes& b) {
    return Zip(a, b, [](Vector x, Vector y) { return x > y ? x : y; });
  }
  // How far each lane of `a` is above that of `b`, or 0.
  friend Lanes Excess(const Lanes& a, const Lanes& b) {
    return Zip(a, b, [](Vector x, Vector y) { return Excess(x, y); });
  }

  // 0 if every lane is.
  uint64_t Any() const {
    Vector any = {};
#pragma GCC unroll 4
    for (const Vector vector : vectors_) any |= vector;
    return NonZero(any);
  }

  int CountZeros() const {
    Vector zeros = {};
#pragma GCC unroll 4
    for (const Vector vector : vectors_) zeros -= Vector(vector == 0);
    return Sum(zeros);
  }

 private:
  static constexpr size_t kVectors = kCount / kVectorBytes;

  template <typename Operation>
  [[gnu::always_inline]] static Lanes Zip(const Lanes& a, const Lanes& b, Operation operation) {
    Lanes result;
#pragma GCC unroll 4
    for (size_t i = 0; i < kVectors; ++i) {
      result.vectors_[i] = operation(a.vectors_[i], b.vectors_[i]);
    }
    return result;
  }

  std::array<Vector, kVectors> vectors_;
};

}  // namespace dealproof
