// Bytes handled sixteen at a time, which every x86-64 and ARM64 processor can do, or thirty-two.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "solver/search/instructions.h"

#ifdef __SSE2__
#include <immintrin.h>
#endif

namespace dealproof {

inline constexpr int kVectorBytes = 16;

using Vector = uint8_t __attribute__((vector_size(kVectorBytes)));
using DoubleVector = uint8_t __attribute__((vector_size(2 * kVectorBytes)));

#ifdef __SSE2__

inline Vector Excess(Vector a, Vector b) { return Vector(_mm_subs_epu8(__m128i(a), __m128i(b))); }
inline uint64_t NonZero(Vector a) {
  return static_cast<unsigned>(_mm_movemask_epi8(_mm_adds_epu8(__m128i(a), _mm_set1_epi8(127))));
}
inline uint32_t ZeroBits(Vector a) { return _mm_movemask_epi8(__m128i(a == 0)); }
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
inline uint32_t ZeroBits(Vector a) {
  constexpr auto kOwnBit =
      std::bit_cast<uint64_t>(std::array<uint8_t, 8>{1, 2, 4, 8, 16, 32, 64, 128});
  constexpr uint64_t kAddBytes = 0x0101010101010101;
  const auto words = std::bit_cast<std::array<uint64_t, 2> >(a == 0);
  return (words[0] & kOwnBit) * kAddBytes >> 56 | (words[1] & kOwnBit) * kAddBytes >> 56 << 8;
}
inline int Sum(Vector a) {
  int sum = 0;
  for (int lane = 0; lane < kVectorBytes; ++lane) sum += a[lane];
  return sum;
}

#endif

inline void LessSaturated(Vector& a, const Vector& b) { a = Excess(a, b); }
inline void KeepWhereZero(Vector& a, const Vector& b) { a &= Vector(b == 0); }
inline void Fill(Vector& a, uint8_t value) { a = Vector{} + value; }

#ifdef __x86_64__

[[DEALPROOF_AVX2]] inline void LessSaturated(DoubleVector& a, const DoubleVector& b) {
  a = DoubleVector(_mm256_subs_epu8(__m256i(a), __m256i(b)));
}
[[DEALPROOF_AVX2]] inline void KeepWhereZero(DoubleVector& a, const DoubleVector& b) {
  a &= DoubleVector(b == 0);
}
[[DEALPROOF_AVX2]] inline void Fill(DoubleVector& a, uint8_t value) { a = DoubleVector{} + value; }
[[DEALPROOF_AVX2]] inline uint32_t ZeroBits(const DoubleVector& a) {
  return _mm256_movemask_epi8(__m256i(a == 0));
}
[[DEALPROOF_AVX2]] inline int Sum(const DoubleVector& a) {
  const __m256i quarters = _mm256_sad_epu8(__m256i(a), _mm256_setzero_si256());
  const __m128i halves = _mm256_castsi256_si128(quarters) + _mm256_extracti128_si256(quarters, 1);
  return _mm_cvtsi128_si32(halves + _mm_unpackhi_epi64(halves, halves));
}

#endif

// Unsigned bytes. Sums and differences wrap around.
//
// Lanes are stored in their portable form. An inner loop loads them into the form of its
// instructions. The methods are always inlined, so that no wide vector is passed by value.
template <int kCount, typename Instructions = Portable>
class Lanes {
 public:
  [[gnu::always_inline]] static Lanes All(int value) {
    Lanes lanes;
#pragma GCC unroll 4
    for (Part& part : lanes.parts_) Fill(part, value);
    return lanes;
  }

  [[gnu::always_inline]] static Lanes Load(const void* bytes) {
    Lanes lanes;
#pragma GCC unroll 4
    for (size_t i = 0; i < kParts; ++i) {
      Part part;
      std::memcpy(&part, static_cast<const std::byte*>(bytes) + i * sizeof(Part), sizeof(Part));
      lanes.parts_[i] = part;
    }
    return lanes;
  }

  [[gnu::always_inline]] void Store(void* bytes) const {
#pragma GCC unroll 4
    for (size_t i = 0; i < kParts; ++i) {
      const Part part = parts_[i];
      std::memcpy(static_cast<std::byte*>(bytes) + i * sizeof(Part), &part, sizeof(Part));
    }
  }

  uint8_t operator[](size_t lane) const { return reinterpret_cast<const uint8_t*>(this)[lane]; }
  uint8_t& operator[](size_t lane) { return reinterpret_cast<uint8_t*>(this)[lane]; }

  [[gnu::always_inline]] friend Lanes operator+(const Lanes& a, const Lanes& b) {
    return Zip(a, b, [](Part& x, const Part& y) { x += y; });
  }
  [[gnu::always_inline]] friend Lanes operator-(const Lanes& a, const Lanes& b) {
    return Zip(a, b, [](Part& x, const Part& y) { x -= y; });
  }
  [[gnu::always_inline]] friend Lanes Min(const Lanes& a, const Lanes& b) {
    return Zip(a, b, [](Part& x, const Part& y) { x = x < y ? x : y; });
  }
  [[gnu::always_inline]] friend Lanes Max(const Lanes& a, const Lanes& b) {
    return Zip(a, b, [](Part& x, const Part& y) { x = x > y ? x : y; });
  }
  // How far each lane of `a` is above that of `b`, or 0.
  [[gnu::always_inline]] friend Lanes Excess(const Lanes& a, const Lanes& b) {
    return Zip(a, b, [](Part& x, const Part& y) { LessSaturated(x, y); });
  }

  // These lanes where those of `other` are 0, and 0 elsewhere.
  [[gnu::always_inline]] Lanes WhereZero(const Lanes& other) const {
    return Zip(*this, other, [](Part& x, const Part& y) { KeepWhereZero(x, y); });
  }

  // For lanes so small that the sum of any four fits one.
  [[gnu::always_inline]] int SmallSum() const {
    Part sum = {};
#pragma GCC unroll 4
    for (const Part& part : parts_) sum += part;
    return Sum(sum);
  }

  // A bit for each lane that is 0.
  [[gnu::always_inline]] uint32_t Zeros() const {
    uint32_t bits = 0;
#pragma GCC unroll 2
    for (size_t i = 0; i < kParts; ++i) bits |= ZeroBits(parts_[i]) << i * sizeof(Part);
    return bits;
  }

 private:
  using Part = std::conditional_t<std::is_same_v<Instructions, Avx2> && (kCount > kVectorBytes),
                                  DoubleVector, Vector>;
  static constexpr size_t kParts = kCount / sizeof(Part);

  template <typename Operation>
  [[gnu::always_inline]] static Lanes Zip(const Lanes& a, const Lanes& b, Operation operation) {
    Lanes result;
#pragma GCC unroll 4
    for (size_t i = 0; i < kParts; ++i) {
      Part part = a.parts_[i];
      operation(part, b.parts_[i]);
      result.parts_[i] = part;
    }
    return result;
  }

  std::array<Part, kParts> parts_;
};

}  // namespace dealproof
