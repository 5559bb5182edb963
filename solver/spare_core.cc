#include "solver/spare_core.h"

#include <exception>
#include <utility>
#include <vector>

namespace dealproof {

void OnFreeCores(const SpareCore& spare_core, size_t most, const std::function<void()>& work) {
  std::vector<std::future<void>> others;
  std::exception_ptr failure;
  try {
    while (spare_core && others.size() + 1 < most) {
      others.emplace_back();  // So that no failure comes between starting work and keeping it.
      others.back() = spare_core(work);
      if (!others.back().valid()) break;
    }
    work();
  } catch (...) {
    failure = std::current_exception();
  }
  std::erase_if(others, [](const std::future<void>& other) { return !other.valid(); });
  for (const std::future<void>& other : others) other.wait();
  if (failure) std::rethrow_exception(failure);
  for (std::future<void>& other : others) other.get();
}

}  // namespace dealproof
