// Verdicts and best scores of Golf, as goals for the searches.
#include "solver/search/search.h"

#include <algorithm>
#include <utility>

#include "games/rules/golf_position.h"
#include "solver/search/golf/depth_first.h"
#include "solver/search/golf/layered.h"
#include "solver/search/golf/matching_bound.h"
#include "solver/search/golf/packed_deal.h"

namespace dealproof {
namespace {

using golf::Finding;
using golf::Goal;
using golf::Line;

int Draws(const Line& line) { return static_cast<int>(std::ranges::count(line.steps, kDrawStep)); }

// Pursues goals within one budget, and keeps the best line found.
class GolfSearch {
 public:
  GolfSearch(const GolfInstance& instance, const Budget& budget)
      : instance_(instance), budget_(budget), line_{.cards_left = instance.size()} {}

  Answer Decide() {
    Pursue({.draws = stock()});
    if (won()) limit_ = Limit::kNone;
    if (won()) return Report(Verdict::kWinnable);
    return Report(limit_ == Limit::kNone ? Verdict::kUnwinnable : Verdict::kUndecided);
  }

  // Looking for a win prunes far more than looking for the best line does, so the win is settled
  // first, after a glance that leaves a fair line to show at a limit.
  Answer FindBest() {
    if (!won()) Pursue({stock(), line_.cards_left - 1}, glance());
    Score score = {.cards_left_bound = golf::MatchingBound(instance_, stock()).CardsLeft()};
    if (!won() && score.cards_left_bound == 0) {
      Pursue({.draws = stock()});
      if (!won() && limit_ == Limit::kNone) score.cards_left_bound = 1;
    }
    if (won()) {
      MinimizeDraws(score);
    } else if (score.cards_left_bound > 0) {
      MinimizeCardsLeft(score);
    }
    score.cards_left = line_.cards_left;
    if (score.optimal()) limit_ = Limit::kNone;
    const Verdict otherwise =
        score.cards_left_bound > 0 ? Verdict::kUnwinnable : Verdict::kUndecided;
    Answer answer = Report(won() ? Verdict::kWinnable : otherwise);
    answer.score = score;
    return answer;
  }

 private:
  int stock() const { return static_cast<int>(instance_.stock().size()); }
  uint64_t glance() const { return 20 * static_cast<uint64_t>(instance_.card_count()); }
  bool won() const { return line_.cards_left == 0; }

  void MinimizeCardsLeft(Score& score) {
    if (line_.cards_left == score.cards_left_bound) return;
    Pursue({stock(), line_.cards_left - 1, score.cards_left_bound});
    if (limit_ == Limit::kNone) score.cards_left_bound = line_.cards_left;
  }

  // Glances bisect the draws, which on a long stock saves many steps. The proof then comes down
  // from the best win, so that a limit never finds it far below with nothing to show.
  void MinimizeDraws(Score& score) {
    golf::MatchingBound bound(instance_, 0);
    while (bound.CardsLeft() > 0) bound.AddBases(instance_.stock()[score.draws_bound++].rank, 1);
    for (int low = score.draws_bound; low + 1 < Draws(line_);) {
      const int middle = (low + Draws(line_)) / 2;
      if (Pursue({.draws = middle}, glance())) continue;
      low = middle + 1;
      if (limit_ == Limit::kNone) score.draws_bound = low;
    }
    for (score.draws = Draws(line_); score.draws > score.draws_bound; score.draws = Draws(line_)) {
      if (Pursue({.draws = score.draws - 1})) continue;
      if (limit_ == Limit::kNone) score.draws_bound = score.draws;
      return;
    }
  }

  // Whether a line was found.
  bool Pursue(const Goal& goal, uint64_t most_work = kNoWorkLimit) {
    Budget budget = budget_;
    budget.work = std::min(most_work, budget_.work - work_);
    golf::Meter meter(budget);
    Finding finding = SearchEitherWay(goal, meter);
    work_ += meter.spent();
    limit_ = finding.limit;
    if (finding.line) line_ = std::move(*finding.line);
    return finding.line.has_value();
  }

  // The layered search is much the faster, but only the depth-first one can forget.
  Finding SearchEitherWay(Goal goal, golf::Meter& meter) {
    Finding layered;
    if (const int words = golf::WordsToPack(instance_)) {
      method_ = "layered";
      layered = golf::SearchLayered(instance_, goal, meter, words);
      if (layered.limit != Limit::kMemory) return layered;
      if (layered.line) goal.most_left = layered.line->cards_left - 1;
    }
    method_ = "depth-first";
    Finding finding = golf::SearchDepthFirst(instance_, goal, meter);
    if (!finding.line) finding.line = std::move(layered.line);
    return finding;
  }

  Answer Report(Verdict verdict) const {
    return {.verdict = verdict,
            .limit = limit_,
            .moves = ToPlayOrder(instance_, line_.steps),
            .statistics = {.engine = Engine::kSearch,
                           .method = method_,
                           .work = work_,
                           .solve_seconds = SecondsSince(start_)}};
  }

  const GolfInstance& instance_;
  Budget budget_;
  Clock::time_point start_ = Clock::now();
  uint64_t work_ = 0;
  const char* method_ = "depth-first";
  Limit limit_ = Limit::kNone;  // Of the last goal.
  Line line_;
};

}  // namespace

Answer Search(const GolfInstance& instance, const Budget& budget) {
  return GolfSearch(instance, budget).Decide();
}

Answer SearchBest(const GolfInstance& instance, const Budget& budget) {
  return GolfSearch(instance, budget).FindBest();
}

}  // namespace dealproof
