// Counts a search's work against its budget.
#pragma once

#include <cstdint>
#include <utility>

#include "solver/budget.h"

namespace dealproof::the_game {

// Work is counted in nodes. A node of a large instance can take long, so the stop signal is polled
// by effort instead: roughly, by the number of cards, piles and edges looked at.
class EffortMeter {
 public:
  explicit EffortMeter(const Budget& budget) : budget_(budget), limit_(budget.Check()) {}

  uint64_t work() const { return work_; }
  Limit limit() const { return limit_; }
  bool stopped() const { return limit_ != Limit::kNone; }
  bool paused() const { return paused_; }

  // Ends a pause, and sets the total of work at which the next is due.
  void PauseAt(uint64_t work) {
    pause_at_ = work;
    if (std::exchange(paused_, false)) limit_ = budget_.Check();
  }

  // These four return whether the search may go on. The first is for points where it can pause,
  // which shows as Limit::kWork.
  bool PassesPausePoint() {
    if (work_ >= pause_at_ && !stopped()) {
      paused_ = true;
      limit_ = Limit::kWork;
    }
    return !stopped();
  }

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
    return effort_ < kEffortBetweenPolls ? !stopped() : Poll();
  }

  bool Poll() {
    effort_ = 0;
    if (!stopped()) limit_ = budget_.Check();
    return !stopped();
  }

  // For other threads. What stops them stops the next Poll too.
  bool MayGoOn() const { return budget_.Check() == Limit::kNone; }

 private:
  static constexpr int64_t kEffortBetweenPolls = 50'000;

  const Budget& budget_;
  Limit limit_;
  uint64_t work_ = 0;
  uint64_t pause_at_ = kNoWorkLimit;
  bool paused_ = false;
  int64_t effort_ = 0;
};

}  // namespace dealproof::the_game
