// What the two Golf searches are asked, what they answer, and how their work is counted.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "games/rules/golf_position.h"
#include "solver/budget.h"

namespace dealproof::golf {

// Asks for the line that leaves the fewest cards. The default counts ask for a win.
struct Goal {
  int draws = 0;        // The stock ends after this many cards.
  int most_left = 0;    // Lines that leave more are of no interest.
  int enough_left = 0;  // A line that leaves no more ends the search.
};

struct ScoredLine {
  std::vector<int> steps;  // As GolfPosition takes them.
  int cards_left = 0;
};

// The cards in this order, with the draws that they need.
inline ScoredLine LineOf(const GolfInstance& instance, std::span<const int> cards) {
  ScoredLine line = {.cards_left = instance.size() - static_cast<int>(cards.size())};
  line.steps.reserve(instance.card_count());
  int top = instance.foundation_rank();
  int drawn = 0;
  for (const int card : cards) {
    for (; !instance.Fits(instance.rank(card), top); top = instance.stock_rank(drawn++)) {
      line.steps.push_back(kDrawStep);
    }
    line.steps.push_back(card);
    top = instance.rank(card);
  }
  return line;
}

struct Finding {
  std::optional<ScoredLine> line;  // The best one found that the goal has an interest in.
  Limit limit = Limit::kNone;      // With kNone, the line is enough or no better one exists.
};

// One search for one goal. Its instance and its meter must outlive it.
class Pursuit {
 public:
  virtual ~Pursuit() = default;

  // May be called again only if the meter has paused.
  virtual Finding Continue() = 0;
};

class NodeMeter {
 public:
  explicit NodeMeter(const Budget& budget) : budget_(budget) {}

  const Budget& budget() const { return budget_; }
  uint64_t spent() const { return spent_; }
  Limit limit() const { return limit_; }
  bool paused() const { return paused_; }

  // Forgets the limit met, and sets the two that apply from here on, as totals of nodes.
  void Allow(uint64_t most, uint64_t pause_at) {
    budget_.work = most;
    pause_at_ = pause_at;
    next_check_ = 0;
    limit_ = Limit::kNone;
    paused_ = false;
  }

  // For points where a search can pause: whether to go on. A pause shows as Limit::kWork.
  bool PassesPausePoint() {
    if (spent_ >= pause_at_ && limit_ == Limit::kNone) {
      paused_ = true;
      limit_ = Limit::kWork;
    }
    return limit_ == Limit::kNone;
  }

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
  uint64_t pause_at_ = kNoWorkLimit;
  Limit limit_ = Limit::kNone;
  bool paused_ = false;
};

}  // namespace dealproof::golf
