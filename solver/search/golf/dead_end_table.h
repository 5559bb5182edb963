// The depth-first search's transposition table: positions from which the goal cannot be reached,
// each with the fewest draws at which that was shown. Keys are stored whole, so there are no false
// hits. The table starts small and doubles while memory allows; after that, a new entry replaces
// the nearby one with the fewest cards left, which costs time and nothing else.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/budget.h"

namespace dealproof::golf {

class DeadEndTable {
 public:
  using Key = std::span<const uint64_t>;

  // Stays within `memory` bytes, also while it grows. It stops growing once `budget` is stopped.
  DeadEndTable(size_t key_words, size_t memory, const Budget& budget);

  bool Contains(Key key, int drawn) const;
  void Insert(Key key, int drawn, int cards_left);

 private:
  // An entry is one word that holds the cards left above drawn + 1, or 0 when it is free, and then
  // the key.
  size_t stride() const { return key_words_ + 1; }
  // The offset of the key's entry, of a free one, or of the one to replace.
  size_t Find(Key key) const;
  bool Holds(size_t entry, Key key) const;
  void Store(Key key, uint64_t value);
  void Grow();

  size_t key_words_;
  size_t most_entries_;  // Of the old and the new table together.
  Budget budget_;
  size_t capacity_ = 0;
  size_t used_ = 0;
  std::vector<uint64_t> words_;
};

}  // namespace dealproof::golf
