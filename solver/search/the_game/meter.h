// Counts a search's work against its budget.
#pragma once

#include <cstdint>

#include "solver/budget.h"

namespace dealproof::the_game {

// Work is counted in nodes. A node of a large instance can take long, so the stop signal is polled
// by effort instead: roughly, by the number of cards, piles and edges looked at.
class Meter {
 public:
  explicit Meter(const Budget& budget) : budget_(budget), limit_(budget.Check()) {}

  uint64_t work() const { return work_; }
  Limit limit() const { return limit_; }
  bool stopped() const { return limit_ != Limit::kNone; }

  // These two return whether the search may go on.
  bool Spend(uint64_t nodes) {
    if (stopped()) return false;
    if (nodes > budget_.work - work_) {
      limit_ = Limit::kWork;
      return false;
    }
    work_ += nodes;
    return true;
  }

  bool Exert(int64_t effort) {
    effort_ += effort;
    if (effort_ >= kEffortBetweenPolls && !stopped()) {
      effort_ = 0;
      limit_ = budget_.Check();
    }
    return !stopped();
  }

 private:
  static constexpr int64_t kEffortBetweenPolls = 50'000;

  const Budget& budget_;
  Limit limit_;
  uint64_t work_ = 0;
  int64_t effort_ = 0;
};

}  // namespace dealproof::the_game
