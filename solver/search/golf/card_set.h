#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace dealproof::golf {

// A bit for each node of a cover graph.
template <int kWords>
class CardSet {
 public:
  static constexpr int kMostCards = 64 * kWords;

  void Add(int card) { words_[card / 64] |= uint64_t{1} << card % 64; }
  bool Has(int card) const { return (words_[card / 64] >> card % 64 & 1) != 0; }
  // The bits of eight cards.
  size_t Byte(size_t index) const { return words_[index / 8] >> index % 8 * 8 & 255; }

  friend CardSet operator&(CardSet a, const CardSet& b) {
    for (int i = 0; i < kWords; ++i) a.words_[i] &= b.words_[i];
    return a;
  }
  friend CardSet operator|(CardSet a, const CardSet& b) {
    for (int i = 0; i < kWords; ++i) a.words_[i] |= b.words_[i];
    return a;
  }
  friend CardSet operator^(CardSet a, const CardSet& b) {
    for (int i = 0; i < kWords; ++i) a.words_[i] ^= b.words_[i];
    return a;
  }
  friend CardSet operator~(CardSet a) {
    for (uint64_t& word : a.words_) word = ~word;
    return a;
  }
  friend bool operator==(const CardSet& a, const CardSet& b) { return (a ^ b).Any() == 0; }

  // The set, or else the empty one.
  CardSet If(bool condition) const {
    CardSet set = *this;
    for (uint64_t& word : set.words_) word &= -static_cast<uint64_t>(condition);
    return set;
  }

  // 0 if the set is empty.
  uint64_t Any() const {
    uint64_t any = 0;
    for (const uint64_t word : words_) any |= word;
    return any;
  }

  // Every card becomes the one `distance` after it, modulo kMostCards.
  CardSet Rotated(int distance) const {
    CardSet rotated = {};
    if constexpr (kWords == 1) {
      rotated.words_[0] = std::rotl(words_[0], distance);
    } else {
      const int bits = distance % 64;
      for (int i = 0; i < kWords; ++i) {
        rotated.words_[(i + distance / 64) % kWords] =
            words_[i] << bits | words_[(i + kWords - 1) % kWords] >> 1 >> (63 - bits);
      }
    }
    return rotated;
  }

  template <typename Visit>
  [[gnu::always_inline]] void ForEach(const Visit& visit) const {
    for (size_t i = 0; i < kWords; ++i) {
      for (uint64_t word = words_[i]; word != 0; word &= word - 1) {
        visit(64 * i + static_cast<unsigned>(std::countr_zero(word)));
      }
    }
  }

  static constexpr int kRound = 5;

  // Calls write(*out++, card) for each card, and returns the end. A loop of one turn for each card
  // would end where the processor cannot foresee, so this goes in rounds, and may write up to
  // kRound more.
  template <typename T, typename Write>
  T* List(T* out, const Write& write) const {
#pragma GCC unroll 2
    for (int w = 0; w < kWords; ++w) {
      uint64_t word = words_[w];
      T* next = std::exchange(out, out + std::popcount(word));
      do {
#pragma GCC unroll 8
        for (int i = 0; i < kRound; ++i) {
          write(*next++, 64 * w + std::countr_zero(word));
          word &= word - 1;
          asm("" : "+r"(word));  // Or the compiler adds a jump for when it is empty.
        }
      } while (word != 0);
    }
    return out;
  }

  // Its high bits are the well mixed ones.
  uint64_t Hash() const {
    uint64_t hash = 0;
    for (const uint64_t word : words_) hash = (std::rotl(hash, 32) ^ word) * 0x9E3779B97F4A7C15;
    return hash;
  }

 private:
  std::array<uint64_t, kWords> words_;
};

}  // namespace dealproof::golf
