// Memory for the layered search, counted against the budget before it is spent.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace dealproof::golf {

// An array whose items start uninitialized, and which takes its bytes from a shared allowance.
template <typename T>
class Scratch {
 public:
  explicit Scratch(size_t& allowance) : allowance_(&allowance) {}
  Scratch(Scratch&& other) noexcept : allowance_(other.allowance_) { Swap(other); }
  Scratch& operator=(Scratch&&) = delete;
  ~Scratch() { Release(); }

  T* data() const { return items_.get(); }
  size_t capacity() const { return capacity_; }

  // Makes room for `count` items, dropping the present ones if it must grow. False if the allowance
  // is too small.
  bool Reserve(size_t count) {
    if (count <= capacity_) return true;
    Release();
    count += std::min(count, kMostSpareBytes / sizeof(T));
    if (count > *allowance_ / sizeof(T)) return false;
    items_ = std::make_unique_for_overwrite<T[]>(count);
    capacity_ = count;
    *allowance_ -= count * sizeof(T);
    return true;
  }

  void Swap(Scratch& other) {
    std::swap(items_, other.items_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  static constexpr size_t kMostSpareBytes = size_t{1} << 18;

  void Release() {
    *allowance_ += capacity_ * sizeof(T);
    capacity_ = 0;
    items_.reset();
  }

  size_t* allowance_;
  std::unique_ptr<T[]> items_;
  size_t capacity_ = 0;
};

}  // namespace dealproof::golf
