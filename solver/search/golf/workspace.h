// Memory for the layered search, counted against the budget before it is spent.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

#include "solver/search/golf/goal.h"
#include "solver/search/golf/packed_deal.h"

namespace dealproof::golf {

// A card taken from a node.
class Branch {
 public:
  static constexpr size_t kCards = CardSet<kMostWords>::kMostCards;
  static constexpr size_t kMostNodes = UINT32_MAX / kCards;

  Branch() = default;
  Branch(size_t node, size_t card) : bits_(node * kCards + card) {}

  size_t node() const { return bits_ / kCards; }
  size_t card() const { return bits_ % kCards; }

 private:
  uint32_t bits_;
};

// Hands out memory up to a limit. Small requests are cut from one block: a search is often over in
// a tenth of a millisecond, and many growing arrays would spend a fifth of that on page faults.
class Arena {
 public:
  explicit Arena(size_t bytes)
      : block_size_(std::min(kMostBlockBytes, bytes / 4)),
        block_(new std::byte[block_size_]),
        left_(bytes - block_size_) {}

  // Null if there is too little left. The size is a multiple of kAlignment.
  void* Take(size_t bytes) {
    if (bytes <= block_size_ - block_used_) {
      return block_.get() + std::exchange(block_used_, block_used_ + bytes);
    }
    if (bytes > left_) return nullptr;
    left_ -= bytes;
    return ::operator new(bytes);
  }

  void GiveBack(void* memory, size_t bytes) {
    const std::less<void*> before;
    if (!before(memory, block_.get()) && before(memory, block_.get() + block_size_)) return;
    left_ += bytes;
    ::operator delete(memory);
  }

  static constexpr size_t kAlignment = alignof(Vector);

 private:
  static constexpr size_t kMostBlockBytes = size_t{4} << 20;

  size_t block_size_;
  size_t block_used_ = 0;
  std::unique_ptr<std::byte[]> block_;
  size_t left_;
};

// An array of plain data that starts uninitialized.
template <typename T>
class Scratch {
 public:
  explicit Scratch(Arena& arena) : arena_(&arena) {}
  Scratch(Scratch&& other) noexcept : arena_(other.arena_) { Swap(other); }
  Scratch& operator=(Scratch&&) = delete;
  ~Scratch() { Release(); }

  T* data() const { return items_; }
  size_t capacity() const { return capacity_; }

  // Makes room for `count` items, dropping the present ones if it must grow. False if the arena
  // is too small.
  bool Reserve(size_t count) {
    if (count <= capacity_) return true;
    Release();
    count += std::min(count, kMostSpareBytes / sizeof(T));
    count += -count % Arena::kAlignment;
    items_ = static_cast<T*>(arena_->Take(count * sizeof(T)));
    if (items_) capacity_ = count;
    return items_ != nullptr;
  }

  void Swap(Scratch& other) {
    std::swap(items_, other.items_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  static constexpr size_t kMostSpareBytes = size_t{1} << 18;

  void Release() {
    if (items_) arena_->GiveBack(items_, capacity_ * sizeof(T));
    items_ = nullptr;
    capacity_ = 0;
  }

  Arena* arena_;
  T* items_ = nullptr;
  size_t capacity_ = 0;
};

// What the frontiers of one search share.
struct Workspace {
  Workspace(NodeMeter& work, size_t memory) : meter(work), arena(memory) {}

  Limit limit() const { return out_of_memory ? Limit::kMemory : meter.limit(); }

  template <typename T>
  bool Reserve(Scratch<T>& scratch, size_t count) {
    out_of_memory = out_of_memory || !scratch.Reserve(count);
    return !out_of_memory;
  }

  NodeMeter& meter;
  Arena arena;
  bool out_of_memory = false;
  Scratch<Branch> branches{arena};
  Scratch<int> scores{arena};
  Scratch<uint32_t> slots{arena};
};

}  // namespace dealproof::golf
