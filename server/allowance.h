#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <utility>

#include "api/failure.h"

namespace dealproof {

// Something of which the whole server has only so much: memory for requests, disk.
class Allowance {
 public:
  // What one holder has taken. It is given back on destruction.
  class Share {
   public:
    explicit Share(Allowance& allowance) : allowance_(allowance) {}
    Share(const Share&) = delete;
    ~Share() { allowance_.taken_ -= amount_; }

    // Throws CallError when there is not that much left.
    void Take(int64_t amount) {
      if (allowance_.taken_.fetch_add(amount) + amount > allowance_.total_) {
        allowance_.taken_ -= amount;
        throw api::Overloaded(allowance_.reason_, allowance_.cause_);
      }
      amount_ += amount;
    }

   private:
    Allowance& allowance_;
    int64_t amount_ = 0;
  };

  Allowance(int64_t total, const char* reason, std::string cause)
      : total_(total), reason_(reason), cause_(std::move(cause)) {}

 private:
  int64_t total_;
  const char* reason_;
  std::string cause_;
  std::atomic<int64_t> taken_ = 0;
};

}  // namespace dealproof
