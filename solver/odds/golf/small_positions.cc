// Golf for the expectimax.

#include <algorithm>

#include "solver/odds/expectimax.h"
#include "solver/odds/golf/methods.h"

namespace dealproof::odds {
namespace {

// A position is the top, the size of the stock, the unseen cards of each rank, and each card's
// rank.
class SmallGolf {
 public:
  using Step = int;

  explicit SmallGolf(const GolfView& view)
      : view_(view), first_card_(kStock + 1 + view.table().ranks()) {
    if (view.cards_left() > 64 || view.table().ranks() >= kNone || view.stock() > kNone ||
        std::ranges::max(view.unseen()) > kNone) {
      throw OutOfEffort(Limit::kMemory);
    }
    std::vector<uint64_t> above(view.size());
    for (int node = 0; node < view.size(); ++node) {
      if (view.played(node)) continue;
      for (const int lower : view.covers(node)) above[lower] |= uint64_t{1} << cards_.size();
      cards_.push_back({node, above[node]});
    }
  }

  static bool EndsLine(int step) { return step == kDrawStep; }

  Packed Start() const {
    Packed position = {static_cast<uint8_t>(view_.top()), static_cast<uint8_t>(view_.stock())};
    position.insert(position.end(), view_.unseen().begin() + 1, view_.unseen().end());
    for (const Place& card : cards_) position.push_back(view_.rank(card.node));
    return position;
  }

  int Expand(const Packed& position, std::vector<Branch<int>>& branches) const {
    uint64_t present = 0;
    int cards_left = 0;
    int to_turn = position[kTop] == kNone ? kTop : -1;
    for (int c = 0; c < std::ssize(cards_); ++c) {
      const int rank = position[first_card_ + c];
      if (rank == kNone) continue;
      if (rank == 0 && (cards_[c].above & present) == 0) to_turn = first_card_ + c;
      present |= uint64_t{1} << c;
      ++cards_left;
    }
    for (int rank = 1; to_turn >= 0 && rank <= view_.table().ranks(); ++rank) {
      if (position[kStock + rank] == 0) continue;
      Packed& after =
          branches.emplace_back(Branch<int>{position, 0, position[kStock + rank]}).after;
      after[to_turn] = rank;
      --after[kStock + rank];
    }
    if (to_turn >= 0 || cards_left == 0) return cards_left;
    for (int c = 0; c < std::ssize(cards_); ++c) {
      const int rank = position[first_card_ + c];
      if (rank == kNone || (cards_[c].above & present) != 0 ||
          !view_.table().Fits(rank, position[kTop])) {
        continue;
      }
      Packed& after = branches.emplace_back(Branch<int>{position, cards_[c].node}).after;
      after[kTop] = rank;
      after[first_card_ + c] = kNone;
    }
    if (position[kStock] > 0 && (branches.empty() || view_.rules().draw == DrawRule::kAnyTime)) {
      Packed& after = branches.emplace_back(Branch<int>{position, kDrawStep}).after;
      after[kTop] = kNone;
      --after[kStock];
    }
    return cards_left;
  }

 private:
  static constexpr int kTop = 0;
  static constexpr int kStock = 1;
  static constexpr int kNone = 255;  // A played card, or a top that is being drawn.

  struct Place {
    int node;
    uint64_t above;
  };

  const GolfView& view_;
  int first_card_;
  std::vector<Place> cards_;
};

}  // namespace

void JudgeByExpectimax(const GolfView& view, Effort& effort, GolfJudgment& judgment) {
  const SmallGolf model(view);
  Expectimax(model, effort).Judge(judgment);
}

}  // namespace dealproof::odds
