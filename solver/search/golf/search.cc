// Verdicts and best scores of Golf, as goals for the searches.
#include "solver/search/search.h"

#include <algorithm>
#include <string>
#include <utility>

#include "games/rules/golf_position.h"
#include "solver/search/golf/depth_first.h"
#include "solver/search/golf/layered.h"
#include "solver/search/golf/long_beam.h"
#include "solver/search/golf/matching_bound.h"
#include "solver/search/golf/packed_deal.h"
#include "solver/search/golf/repair.h"

namespace dealproof {
namespace {

using golf::Finding;
using golf::Goal;
using golf::ScoredLine;

constexpr uint64_t kFirstTurnPerCard = 32;
constexpr uint64_t kEvenTurnsUntil = 1'000'000;

int Draws(const ScoredLine& line) {
  return static_cast<int>(std::ranges::count(line.steps, kDrawStep));
}

// Pursues goals within one budget, and keeps the best line found. Which goal is next follows from
// the line and the bounds, so after a pause the same steps lead back to the paused pursuit.
class GolfSearch final : public EngineRun {
 public:
  GolfSearch(const GolfInstance& instance, bool best, const Budget& budget, SpareCore spare_core)
      : instance_(instance),
        best_(best),
        budget_(budget),
        spare_core_(std::move(spare_core)),
        meter_(budget),
        line_{.cards_left = instance.size()} {}

  Progress Continue(uint64_t pause_at) override {
    pause_at_ = pause_at;
    if (best_) {
      FindBest();
    } else {
      SettleWin();
    }
    Answer answer = {
        .moves = ToPlayOrder(instance_, line_.steps),
        .statistics = {.engine = Engine::kSearch, .method = method_, .work = meter_.spent()}};
    if (won()) answer.verdict = Verdict::kWinnable;
    if (score_.cards_left_bound > 0) answer.verdict = Verdict::kUnwinnable;
    score_.cards_left = line_.cards_left;
    if (best_) answer.score = score_;
    const bool settled = best_ ? score_.optimal() : answer.verdict != Verdict::kUndecided;
    if (!settled) answer.limit = limit_;
    return {std::move(answer), !settled && meter_.paused()};
  }

 private:
  int stock() const { return static_cast<int>(instance_.stock().size()); }
  bool won() const { return line_.cards_left == 0; }

  // On a large deal the exact search takes turns with a finder of wins: long beams, or repair.
  void SettleWin() {
    const bool tall = golf::SuitsLongBeams(instance_);
    spared_ = tall ? budget_.memory / 2 : 0;
    if (!tall && !golf::SuitsRepair(instance_)) turn_end_ = kNoWorkLimit;
    while (true) {
      if (meter_.spent() >= turn_end_) PassTurn();
      meter_.Allow(budget_.work, std::min(pause_at_, turn_end_));
      if (!finders_turn_) {
        SearchEitherWay({.draws = stock()});
        if (!won() && limit_ == Limit::kNone) score_.cards_left_bound = 1;
      } else if (!FollowFinder(tall)) {
        continue;
      }
      if (won() || !meter_.paused()) return finder_.reset();
      if (meter_.spent() >= pause_at_) return;
    }
  }

  // Depth-first search rarely settles what it does not settle soon, so beside it the finder gets
  // most of the work. Beside the layered search it gets half at first, and then a ninth.
  void PassTurn() {
    finders_turn_ = !finders_turn_;
    const uint64_t spent = meter_.spent();
    uint64_t turn = spent / 8;
    if (finders_turn_ && method_ != "layered") {
      turn *= 4;
    } else if (finders_turn_ && spent > kEvenTurnsUntil) {
      turn /= 8;
    }
    turn_end_ = spent + 1 + turn;
  }

  // False if it has no more to try, which leaves all further turns to the exact search.
  bool FollowFinder(bool tall) {
    if (!finder_) {
      finder_ = tall ? golf::StartLongBeams(instance_, meter_, spared_)
                     : golf::StartRepair(instance_, meter_);
    }
    Finding finding = finder_->Continue();
    limit_ = finding.limit;
    if (finding.line) {
      line_ = std::move(*finding.line);
      method_ = tall ? "long beam" : "repair";
      pursuit_.reset();
    }
    if (limit_ != Limit::kMemory) return true;
    finder_.reset();
    finders_turn_ = false;
    turn_end_ = kNoWorkLimit;
    return false;
  }

  // Looking for a win prunes far more than looking for the best line does, so the win is settled
  // first, after a glance that leaves a fair line to show at a limit.
  void FindBest() {
    if (!std::exchange(glanced_, true)) {
      if (!won()) Glance({stock(), line_.cards_left - 1});
      score_.cards_left_bound = golf::MatchingBound(instance_, stock()).CardsLeft();
    }
    if (!won() && score_.cards_left_bound == 0) SettleWin();
    if (won()) {
      MinimizeDraws();
    } else if (score_.cards_left_bound > 0) {
      MinimizeCardsLeft();
    }
  }

  void MinimizeCardsLeft() {
    if (line_.cards_left == score_.cards_left_bound) return;
    Pursue({stock(), line_.cards_left - 1, score_.cards_left_bound});
    if (limit_ == Limit::kNone) score_.cards_left_bound = line_.cards_left;
  }

  // The proof comes down from the best win, so that a limit never finds it far below with nothing
  // to show.
  void MinimizeDraws() {
    if (!std::exchange(bisected_, true)) BisectDraws();
    for (score_.draws = Draws(line_); score_.draws > score_.draws_bound;
         score_.draws = Draws(line_)) {
      if (Pursue({.draws = score_.draws - 1})) continue;
      if (limit_ == Limit::kNone) score_.draws_bound = score_.draws;
      return;
    }
  }

  // On a long stock this saves many steps.
  void BisectDraws() {
    golf::MatchingBound bound(instance_, 0);
    while (bound.CardsLeft() > 0) bound.AddBases(instance_.stock_rank(score_.draws_bound++), 1);
    for (int low = score_.draws_bound; low + 1 < Draws(line_);) {
      const int middle = (low + Draws(line_)) / 2;
      if (Glance({.draws = middle})) continue;
      low = middle + 1;
      if (limit_ == Limit::kNone) score_.draws_bound = low;
    }
  }

  // These three say whether a line was found.
  bool Glance(const Goal& goal) {
    const uint64_t nodes = 20 * static_cast<uint64_t>(instance_.card_count());
    meter_.Allow(std::min(budget_.work, meter_.spent() + nodes), kNoWorkLimit);
    return SearchEitherWay(goal);
  }

  bool Pursue(const Goal& goal) {
    meter_.Allow(budget_.work, pause_at_);
    return SearchEitherWay(goal);
  }

  // The layered search is much the faster, but only the depth-first one can forget.
  bool SearchEitherWay(Goal goal) {
    if (const int words = golf::WordsToPack(instance_); words > 0 && !pursuit_) {
      method_ = "layered";
      pursuit_ = golf::StartLayered(instance_, goal, meter_, words, golf::Beams::kOn, spare_core_);
    }
    bool found = false;
    if (pursuit_) {
      found = FollowPursuit();
      if (limit_ != Limit::kMemory || method_ != "layered") return found;
      if (found) goal.most_left = line_.cards_left - 1;
    }
    method_ = "depth-first";
    pursuit_ = golf::StartDepthFirst(instance_, goal, meter_, spared_);
    return FollowPursuit() || found;
  }

  bool FollowPursuit() {
    Finding finding = pursuit_->Continue();
    if (!meter_.paused()) pursuit_.reset();
    limit_ = finding.limit;
    if (finding.line) line_ = std::move(*finding.line);
    return finding.line.has_value();
  }

  const GolfInstance& instance_;
  bool best_;
  const Budget& budget_;
  SpareCore spare_core_;
  uint64_t pause_at_ = kNoWorkLimit;
  golf::NodeMeter meter_;
  std::unique_ptr<golf::Pursuit> pursuit_;
  std::unique_ptr<golf::Pursuit> finder_;
  size_t spared_ = 0;  // Memory, for the long beams.
  bool finders_turn_ = false;
  uint64_t turn_end_ = kFirstTurnPerCard * instance_.card_count();
  std::string method_ = "depth-first";
  Limit limit_ = Limit::kNone;  // Of the last goal.
  ScoredLine line_;
  Score score_;
  bool glanced_ = false;
  bool bisected_ = false;
};

}  // namespace

std::unique_ptr<EngineRun> StartSearch(const GolfInstance& instance, bool best,
                                       const Budget& budget, const SpareCore& spare_core) {
  return std::make_unique<GolfSearch>(instance, best, budget, spare_core);
}

}  // namespace dealproof
