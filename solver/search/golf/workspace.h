// Memory and cores for the layered search. Memory is counted against the budget before it is spent.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <new>
#include <utility>

#include "solver/search/golf/goal.h"
#include "solver/spare_core.h"

namespace dealproof::golf {

// Hands out memory up to a limit. Small requests are cut from one block: a search is often over in
// a tenth of a millisecond, and many growing arrays would spend a fifth of that on page faults.
class Arena {
 public:
  static constexpr size_t kAlignment = 64;
  // Larger requests are never cut from the block, so they can be given back.
  static constexpr size_t kMostSmallBytes = size_t{1} << 19;

  explicit Arena(size_t bytes)
      : block_size_(std::min(kMostBlockBytes, bytes / 4)),
        block_(new std::byte[block_size_]),
        block_used_(std::min(block_size_, -reinterpret_cast<uintptr_t>(block_.get()) % kAlignment)),
        block_left_(block_size_ - std::min(block_size_, kAlignment)),
        left_(bytes - block_size_) {}

  // Null if there is too little left. The size is a multiple of kAlignment.
  void* Take(size_t bytes) {
    if (bytes <= std::min(block_left_, kMostSmallBytes)) {
      block_left_ -= bytes;
      return block_.get() + std::exchange(block_used_, block_used_ + bytes);
    }
    if (bytes > left_) return nullptr;
    left_ -= bytes;
    void* const memory = ::operator new(bytes, std::align_val_t{kAlignment});
    PreferHugePages(static_cast<std::byte*>(memory), bytes);
    return memory;
  }

  void GiveBack(void* memory, size_t bytes) {
    const std::less<void*> before;
    if (!before(memory, block_.get()) && before(memory, block_.get() + block_size_)) return;
    left_ += bytes;
    ::operator delete(memory, std::align_val_t{kAlignment});
  }

 private:
  static constexpr size_t kMostBlockBytes = size_t{4} << 20;
  static constexpr size_t kHugePage = size_t{2} << 20;

  // Every layer is written to fresh memory and read out of order.
  static void PreferHugePages(std::byte* memory, size_t bytes) {
    const size_t skipped = -reinterpret_cast<uintptr_t>(memory) % kHugePage;
    if (bytes < skipped + kHugePage) return;
    madvise(memory + skipped, (bytes - skipped) / kHugePage * kHugePage, MADV_HUGEPAGE);
  }

  size_t block_size_;
  std::unique_ptr<std::byte[]> block_;
  size_t block_used_;
  size_t block_left_;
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

  // Makes room for `count` items, dropping the present ones if it must grow. False if the arena
  // is too small.
  bool Reserve(size_t count) {
    const size_t bytes = count * sizeof(T);
    return bytes <= bytes_ || Allocate(bytes + std::min(2 * bytes, kMostSpareBytes));
  }

  // The same, for an array that will not grow.
  bool ReserveOnly(size_t count) { return Allocate(count * sizeof(T)); }

  void Release() {
    if (items_) arena_->GiveBack(items_, bytes_);
    items_ = nullptr;
    bytes_ = 0;
  }

  void Swap(Scratch& other) {
    std::swap(items_, other.items_);
    std::swap(bytes_, other.bytes_);
  }

 private:
  static constexpr size_t kMostSpareBytes = size_t{1} << 17;

  [[gnu::noinline]] bool Allocate(size_t bytes) {
    Release();
    bytes += -bytes % Arena::kAlignment;
    items_ = static_cast<T*>(arena_->Take(bytes));
    if (items_) bytes_ = bytes;
    return items_ != nullptr;
  }

  Arena* arena_;
  T* items_ = nullptr;
  size_t bytes_ = 0;
};

// Cuts arrays one after another from a stretch of scratch memory.
class Cutter {
 public:
  explicit Cutter(std::byte* memory) : next_(memory) {}

  // Lengths are rounded up like this, so every array is aligned.
  static size_t Rounded(size_t count) { return count + -count % Arena::kAlignment; }

  template <typename T>
  T* Cut(size_t count) {
    return reinterpret_cast<T*>(std::exchange(next_, next_ + Rounded(count) * sizeof(T)));
  }

 private:
  std::byte* next_;
};

// What the frontiers of one search share.
class Workspace {
 public:
  Workspace(NodeMeter& work, size_t memory, SpareCore spare_core = {})
      : meter(work), arena(memory), spare_core_(std::move(spare_core)) {}

  Limit limit() const { return out_of_memory ? Limit::kMemory : meter.limit(); }

  template <typename T>
  bool Reserve(Scratch<T>& array, size_t count) {
    out_of_memory = out_of_memory || !array.Reserve(count);
    return !out_of_memory;
  }

  // Calls work(part, scratch) for each part, in any order and on any free cores, with so many
  // aligned bytes of scratch. False at a limit. The memory that is counted depends on the parts
  // alone, so a search runs out of it at the same point with any number of cores.
  template <typename Work>
  bool ForEachPart(size_t parts, size_t bytes, const Work& work) {
    if (parts > 1) return Share(parts, bytes, work);
    if (!Reserve(scratch, bytes)) return false;
    work(0, scratch.data());
    return true;
  }

  NodeMeter& meter;
  Arena arena;
  bool out_of_memory = false;
  Scratch<std::byte> scratch{arena};

 private:
  bool Share(size_t parts, size_t bytes, const std::function<void(size_t, std::byte*)>& work) {
    const auto threads = static_cast<size_t>(std::sqrt(parts));
    if (!Reserve(scratch, threads * bytes)) return false;
    std::atomic<size_t> seated = 0;
    std::atomic<size_t> begun = 0;
    OnFreeCores(spare_core_, threads, [&] {
      std::byte* const own = scratch.data() + seated++ * bytes;
      for (size_t part = begun++; part < parts; part = begun++) {
        if (meter.budget().Check() != Limit::kNone) return;
        work(part, own);
      }
    });
    return meter.Poll();
  }

  SpareCore spare_core_;
};

}  // namespace dealproof::golf
