// Depth-first search with a stack of its own, the matching bound, and a table of dead ends.
//
// When drawing is allowed at any time, a card is taken at the first chance since the last one: on
// the top card, or else on the first stock card that it fits on. Then, of two positions that a
// tableau card has just led to, with the same tableau and top rank, the one with fewer draws can do
// all that the other can. Positions just after a draw lack some moves, so they stay out of the
// table.
//
// A poor early choice can hide a win for long, so the search restarts at growing intervals with the
// cards in a new order. Dead ends stay dead, so a proof loses little by that.
#include "solver/search/golf/depth_first.h"

#include <array>
#include <utility>

#include "games/rules/golf_position.h"
#include "solver/fault.h"
#include "solver/search/golf/dead_end_table.h"
#include "solver/search/golf/matching_bound.h"
#include "solver/search/golf/tableau.h"

namespace dealproof::golf {
namespace {

constexpr int kNoStep = -2;

// A node that handles more cards than this asks the stop signal itself.
constexpr size_t kLongStep = 1000;

class DepthFirst final : public Pursuit {
 public:
  DepthFirst(const GolfInstance& instance, const Goal& goal, NodeMeter& meter, size_t spared)
      : instance_(instance),
        table_(instance.table()),
        any_time_(instance.rules().draw == DrawRule::kAnyTime),
        goal_(goal),
        meter_(meter),
        tableau_(instance),
        bound_(instance, goal.draws),
        dead_ends_(tableau_.Key(0).size(), meter.budget().memory - spared, meter.budget()),
        random_(meter.budget().seed),
        round_nodes_(1000 + 8 * static_cast<uint64_t>(instance.card_count())) {
    std::vector<int> last_offer(instance.ranks() + 1);
    for (int drawn = 0; drawn < goal.draws; ++drawn) {
      first_offer_.push_back(earlier_offer_.size());
      for (const int rank : table_.RanksOn(instance.stock_rank(drawn))) {
        earlier_offer_.push_back(
            std::exchange(last_offer[rank], static_cast<int>(first_offer_.size())));
      }
    }
  }

  Finding Continue() override {
    while ((!stack_.empty() || BeginRound()) && !Descend()) {
    }
    return {best_, meter_.limit()};
  }

 private:
  struct Frame {
    int step;  // That led here.
    int top;
    int drawn;
    int run_top;  // The top and the draws just after the last tableau card.
    int run_drawn;
    std::array<Tableau::Range, 2> untried;  // The ranks on the top are tried two at a time.
    int ranks_opened;
    bool may_draw;
  };

  // False if the bound alone shows that no line is of interest.
  bool BeginRound() {
    if (bound_.CardsLeft() > goal_.most_left) return false;
    tableau_.Prioritize(random_, 1 + rounds_++ % 4);
    restart_at_ = meter_.spent() + round_nodes_;
    round_nodes_ += round_nodes_ / 8;
    const int top = instance_.foundation_rank();
    Push({kNoStep, top, 0, top, 0});
    return true;
  }

  // Whether the search is over or paused, rather than due for a restart.
  bool Descend() {
    while (!stack_.empty()) {
      if (!meter_.PassesPausePoint() && meter_.paused()) return true;
      const int step = NextStep(stack_.back());
      if (step == kNoStep) {
        if (RecordLine()) return true;
        const Frame& frame = stack_.back();
        if (frame.step >= 0) {
          dead_ends_.Insert(Key(frame.top, frame.drawn), frame.drawn, tableau_.cards_left());
        }
        Pop();
      } else if (meter_.spent() >= restart_at_ || !meter_.Spend(1)) {
        if (RecordLine() || meter_.limit() != Limit::kNone) return true;
        while (!stack_.empty()) Pop();
        return false;
      } else if (step == kDrawStep) {
        Draw();
      } else {
        Take(step);
      }
    }
    Ensure(tableau_.cards_left() == instance_.size() && bound_.CardsLeft() == first_bound_,
           "an exhausted search has taken back every move");
    return true;
  }

  int NextStep(Frame& frame) const {
    auto& [low, high] = frame.untried;
    if (low.empty() && high.empty() && !OpenRanks(frame)) {
      return std::exchange(frame.may_draw, false) ? kDrawStep : kNoStep;
    }
    const auto priority = [&](Tableau::Range range) {
      return range.empty() ? -1 : tableau_.priority(tableau_.First(range));
    };
    Tableau::Range& range = priority(low) >= priority(high) ? low : high;
    const int node = tableau_.First(range);
    range = tableau_.Advance({range.begin + 1, range.end});
    return node;
  }

  void Draw() {
    const Frame& from = stack_.back();
    bound_.AddBases(from.top, -1);
    if (bound_.CardsLeft() > goal_.most_left) return bound_.AddBases(from.top, 1);
    Push({kDrawStep, instance_.stock_rank(from.drawn), from.drawn + 1, from.run_top,
          from.run_drawn});
  }

  void Take(int node) {
    const Frame& from = stack_.back();
    const int rank = instance_.rank(node);
    tableau_.Take(node);
    if (instance_.covers(node).size() > kLongStep) meter_.Poll();
    if (dead_ends_.Contains(Key(rank, from.drawn), from.drawn)) return tableau_.PutBack(node);
    bound_.AddBases(from.top, -1);
    bound_.AddCards(rank, -1);
    if (bound_.CardsLeft() > goal_.most_left) return Undo(node, from.top);
    Push({node, rank, from.drawn, rank, from.drawn});
  }

  void Push(Frame frame) {
    const bool stuck = !OpenRanks(frame);
    frame.may_draw = frame.drawn < goal_.draws && tableau_.cards_left() > 0 && (any_time_ || stuck);
    stack_.push_back(frame);
  }

  // Fills the frame's empty ranges from the next ranks that fit. False if they have no card to try.
  bool OpenRanks(Frame& frame) const {
    const std::span<const int> ranks = table_.RanksOn(frame.top);
    size_t filled = 0;
    for (int& index = frame.ranks_opened; index < std::ssize(ranks) && filled < 2; ++index) {
      if (frame.step == kDrawStep && WasOffered(frame, ranks[index], index)) continue;
      frame.untried[filled] = tableau_.Advance(tableau_.OfRank(ranks[index]));
      filled += frame.untried[filled].empty() ? 0 : 1;
    }
    return filled > 0;
  }

  // Whether the rank, which has this index on the card just drawn, fitted on an earlier top since
  // the last tableau card.
  bool WasOffered(const Frame& frame, int rank, int index) const {
    return table_.Fits(rank, frame.run_top) ||
           earlier_offer_[first_offer_[frame.drawn - 1] + index] > frame.run_drawn;
  }

  void Pop() {
    const int step = stack_.back().step;
    stack_.pop_back();
    if (!stack_.empty()) Undo(step, stack_.back().top);
  }

  void Undo(int step, int top) {
    bound_.AddBases(top, 1);
    if (step == kDrawStep) return;
    bound_.AddCards(instance_.rank(step), 1);
    tableau_.PutBack(step);
  }

  std::span<const uint64_t> Key(int top, int drawn) {
    return tableau_.Key(static_cast<uint64_t>(any_time_ ? 0 : drawn) << 32 | top);
  }

  // Keeps the line on the stack if it is the best so far, and says whether it is enough.
  bool RecordLine() {
    if (tableau_.cards_left() > goal_.most_left) return false;
    best_ = {.cards_left = tableau_.cards_left()};
    for (const Frame& frame : std::span(stack_).subspan(1)) best_->steps.push_back(frame.step);
    while (!best_->steps.empty() && best_->steps.back() == kDrawStep) best_->steps.pop_back();
    if (stack_.size() > kLongStep) meter_.Poll();
    goal_.most_left = best_->cards_left - 1;
    return best_->cards_left <= goal_.enough_left;
  }

  const GolfInstance& instance_;
  const MoveTable& table_;
  bool any_time_;
  Goal goal_;
  NodeMeter& meter_;
  Tableau tableau_;
  MatchingBound bound_;
  int first_bound_ = bound_.CardsLeft();
  DeadEndTable dead_ends_;
  Random random_;
  int rounds_ = 0;
  uint64_t round_nodes_;
  uint64_t restart_at_ = 0;
  // Per stock card and rank on it: the last draw before, from 1, on which that rank fitted too.
  std::vector<int> earlier_offer_;
  std::vector<size_t> first_offer_;  // Per stock card: where its part of that begins.
  std::vector<Frame> stack_;
  std::optional<ScoredLine> best_;
};

}  // namespace

std::unique_ptr<Pursuit> StartDepthFirst(const GolfInstance& instance, const Goal& goal,
                                         NodeMeter& meter, size_t spared) {
  return std::make_unique<DepthFirst>(instance, goal, meter, spared);
}

}  // namespace dealproof::golf
