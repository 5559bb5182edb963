#pragma once

#include <numeric>
#include <span>
#include <vector>

namespace dealproof {

// A list of numbers for each of the keys from 0, in one array.
class Lists {
 public:
  Lists() = default;

  // for_each(add) calls add(key, item) for each of so many items, the same way each time.
  template <typename ForEach>
  Lists(int keys, size_t items, const ForEach& for_each) : begins_(keys + 2), items_(items) {
    for_each([&](int key, int /*item*/) { ++begins_[key + 2]; });
    std::partial_sum(begins_.begin(), begins_.end(), begins_.begin());
    for_each([&](int key, int item) { items_[begins_[key + 1]++] = item; });
  }

  std::span<const int> operator[](int key) const {
    return {items_.data() + begins_[key], items_.data() + begins_[key + 1]};
  }

 private:
  std::vector<int> begins_;
  std::vector<int> items_;
};

}  // namespace dealproof
