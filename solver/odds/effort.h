// The work that advice spends, counted so that it does not depend on the machine.
#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <utility>

#include "solver/budget.h"

namespace dealproof::odds {

class OutOfEffort : public std::exception {
 public:
  explicit OutOfEffort(Limit limit) : limit_(limit) {}
  Limit limit() const { return limit_; }

 private:
  Limit limit_;
};

// A unit is a glance at one Golf position, some 25 ns. Dearer steps count as several.
class Effort {
 public:
  explicit Effort(const Budget& budget) : budget_(budget) {}

  const Budget& budget() const { return budget_; }
  uint64_t spent() const { return spent_; }
  uint64_t left() const { return end_ - std::min(spent_, end_); }

  void Count(uint64_t work) { spent_ += work; }  // That has been done under a limit of its own.

  // These two throw OutOfEffort.
  void Spend(uint64_t work) {
    spent_ += work;
    if (spent_ >= next_look_) Look();
  }
  void RequireMemory(size_t bytes) const {
    if (bytes > budget_.memory) throw OutOfEffort(Limit::kMemory);
  }

  // Lets `attempt` spend up to `most`, and returns the limit that ended it early, if any.
  template <typename Attempt>
  Limit Try(uint64_t most, const Attempt& attempt) {
    const uint64_t outer_end = std::exchange(end_, spent_ + std::min(most, left()));
    Limit limit = Limit::kNone;
    try {
      Look();
      attempt();
    } catch (const OutOfEffort& out) {
      limit = out.limit();
    }
    end_ = outer_end;
    return limit;
  }

 private:
  static constexpr uint64_t kBetweenLooks = 20'000;

  void Look() {
    if (const Limit limit = budget_.Check(); limit != Limit::kNone) throw OutOfEffort(limit);
    if (spent_ >= end_) throw OutOfEffort(Limit::kWork);
    next_look_ = spent_ + std::min(kBetweenLooks, end_ - spent_);
  }

  Budget budget_;
  uint64_t spent_ = 0;
  uint64_t end_ = kNoWorkLimit;
  uint64_t next_look_ = 0;
};

}  // namespace dealproof::odds
