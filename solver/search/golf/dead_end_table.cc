#include "solver/search/golf/dead_end_table.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace dealproof::golf {
namespace {

constexpr size_t kFirstCapacity = 256;
constexpr size_t kProbes = 8;
constexpr size_t kWordsBetweenChecks = size_t{1} << 16;

uint64_t Hash(DeadEndTable::Key key) {
  uint64_t hash = 0;
  for (const uint64_t word : key) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }
  return hash * 0xBF58476D1CE4E5B9 >> 24;
}

}  // namespace

DeadEndTable::DeadEndTable(size_t key_words, size_t memory, const Budget& budget)
    : key_words_(key_words),
      most_entries_(memory / sizeof(uint64_t) / stride()),
      budget_(budget),
      capacity_(std::min(kFirstCapacity, std::bit_floor(most_entries_))),
      words_(capacity_ * stride()) {}

bool DeadEndTable::Contains(Key key, int drawn) const {
  if (capacity_ == 0) return false;
  const size_t entry = Find(key);
  return words_[entry] != 0 && static_cast<int>(words_[entry]) - 1 <= drawn && Holds(entry, key);
}

void DeadEndTable::Insert(Key key, int drawn, int cards_left) {
  if (capacity_ == 0) return;
  if (2 * used_ > capacity_ && 3 * capacity_ <= most_entries_) Grow();
  Store(key, static_cast<uint64_t>(cards_left) << 32 | (drawn + 1));
}

size_t DeadEndTable::Find(Key key) const {
  const uint64_t hash = Hash(key);
  size_t cheapest = (hash & (capacity_ - 1)) * stride();
  for (size_t probe = 0; probe < kProbes; ++probe) {
    const size_t entry = ((hash + probe) & (capacity_ - 1)) * stride();
    if (words_[entry] == 0 || Holds(entry, key)) return entry;
    if (words_[entry] < words_[cheapest]) cheapest = entry;
  }
  return cheapest;
}

bool DeadEndTable::Holds(size_t entry, Key key) const {
  for (const uint64_t word : key) {
    if (words_[++entry] != word) return false;
  }
  return true;
}

void DeadEndTable::Store(Key key, uint64_t value) {
  uint64_t* entry = &words_[Find(key)];
  used_ += *entry == 0 ? 1 : 0;
  *entry = value;
  std::ranges::copy(key, entry + 1);
}

// Clearing and filling a large table takes long enough that both must heed the stop signal.
void DeadEndTable::Grow() {
  const size_t size = 2 * words_.size();
  std::vector<uint64_t> larger;
  larger.reserve(size);
  while (larger.size() < size) {
    if (budget_.Check() != Limit::kNone) return;
    larger.resize(std::min(size, larger.size() + kWordsBetweenChecks));
  }
  const std::vector<uint64_t> old = std::exchange(words_, std::move(larger));
  capacity_ *= 2;
  used_ = 0;
  for (size_t entry = 0; entry < old.size(); entry += stride()) {
    if (entry % kWordsBetweenChecks < stride() && budget_.Check() != Limit::kNone) return;
    if (old[entry] != 0) Store({&old[entry + 1], key_words_}, old[entry]);
  }
}

}  // namespace dealproof::golf
