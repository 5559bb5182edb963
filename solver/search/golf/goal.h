// What the two Golf searches are asked, what they answer, and how their work is counted.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/budget.h"

namespace dealproof::golf {

// Asks for the line that leaves the fewest cards. The default counts ask for a win.
struct Goal {
  int draws = 0;        // The stock ends after this many cards.
  int most_left = 0;    // Lines that leave more are of no interest.
  int enough_left = 0;  // A line that leaves no more ends the search.
};

struct Line {
  std::vector<int> steps;  // As GolfPosition takes them.
  int cards_left = 0;
};

struct Finding {
  std::optional<Line> line;    // The best one found that the goal has an interest in.
  Limit limit = Limit::kNone;  // With kNone, the line is enough or no better one exists.
};

class Meter {
 public:
  explicit Meter(const Budget& budget) : budget_(budget) {}

  const Budget& budget() const { return budget_; }
  uint64_t spent() const { return spent_; }
  Limit limit() const { return limit_; }

  // Whether the budget covers this many more nodes.
  bool Spend(uint64_t nodes) {
    if (spent_ + nodes > next_check_ && !Check(nodes)) return false;
    spent_ += nodes;
    return true;
  }

  // Whether to go on, for long stretches of work that count no nodes.
  bool Poll() { return Check(0); }

 private:
  static constexpr uint64_t kNodesBetweenChecks = 1024;

  bool Check(uint64_t nodes) {
    if (limit_ == Limit::kNone) limit_ = budget_.Check();
    if (limit_ == Limit::kNone && spent_ + nodes > budget_.work) limit_ = Limit::kWork;
    next_check_ = limit_ == Limit::kNone ? std::min(budget_.work, spent_ + kNodesBetweenChecks) : 0;
    return limit_ == Limit::kNone;
  }

  Budget budget_;
  uint64_t spent_ = 0;
  uint64_t next_check_ = 0;
  Limit limit_ = Limit::kNone;
};

}  // namespace dealproof::golf
