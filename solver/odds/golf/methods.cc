#include "solver/odds/golf/methods.h"

#include <algorithm>

#include "solver/odds/golf/sweep.h"
#include "solver/odds/golf/table.h"
#include "solver/odds/known.h"

namespace dealproof::odds {
namespace {

// At the usual work.
constexpr int kPlanGames = 200;
constexpr int kQuickGames = 500;
constexpr int kMostCardsForExpectimax = 16;  // In the tableau and the stock.

// In proportion to the work, which may be unbounded.
int Scaled(int usual, uint64_t work) {
  return static_cast<int>(std::clamp(static_cast<double>(work) / kUsualWork * usual, 16.0, 1e7));
}

void JudgeKnown(const GolfView& view, Effort& effort, GolfJudgment& judgment) {
  Random unused(0);
  const GolfInstance deal = AsDeal(view, GolfGuesser(view).Next(unused));
  KnownPosition known = DecideKnown(deal, effort);
  std::ranges::sort(known.moves, {}, [](auto& one) { return std::get<GolfMove>(one.move).from; });
  TakeVerdicts(known, judgment);
  if (const auto* line = std::get_if<GolfPlayOrder>(&known.line)) {
    for (const GolfMove& move : *line) judgment.line.push_back(move.from - 1);
  }
}

// A rank can be played only on a card of the foundation, the tableau or the stock, each used once.
bool LacksBases(const GolfView& view) {
  if (view.top() == kEmptyFoundation) return false;
  std::vector<int> shown(view.unseen().size());
  for (int node = 0; node < view.size(); ++node) {
    if (!view.played(node)) ++shown[view.rank(node)];
  }
  for (int rank = 1; rank <= view.table().ranks(); ++rank) {
    int64_t bases = 0;
    int64_t unseen = 0;
    for (const int top : view.table().TopsFor(rank).subspan(1)) {
      bases += shown[top] + (top == view.top() ? 1 : 0);
      unseen += view.unseen()[top];
    }
    if (shown[rank] > bases + std::min<int64_t>(unseen, view.hidden())) return true;
  }
  return false;
}

Limit TryExact(const GolfView& view, const Care& care, Effort& effort, GolfJudgment& judgment) {
  if (view.hidden() == 0) {
    const Limit limit = effort.Try(care.work, [&] { JudgeKnown(view, effort, judgment); });
    return limit != Limit::kNone || judgment.exact() ? limit : Limit::kWork;
  }
  if (LacksBases(view)) {
    for (JudgedStep<int>& one : judgment.steps) one.chance = Chance::Exact(0);
    judgment.method = "a count of bases";
    return Limit::kNone;
  }
  const uint64_t work = care.exact_only ? care.work : care.work / 4 * 3;
  if (Tableaux::Suits(view)) return effort.Try(work, [&] { JudgeBySweep(view, effort, judgment); });
  const bool small = view.cards_left() + view.stock() <= kMostCardsForExpectimax;
  return effort.Try(care.exact_only ? work : work / (small ? 4 : 256),
                    [&] { JudgeByExpectimax(view, effort, judgment); });
}

}  // namespace

void JudgeBySweep(const GolfView& view, Effort& effort, GolfJudgment& judgment) {
  constexpr double kWorkPerRowAndStage = 2;
  const double most_rows =
      static_cast<double>(effort.left()) / (kWorkPerRowAndStage * CountExactStages(view));
  const Tableaux tableaux(
      view, most_rows > 0 ? static_cast<uint64_t>(std::min(most_rows, 1e18)) : 0, effort);
  Stages stages = ExactStages(view, effort);
  const Sweep sweep(view, tableaux, stages, Sweep::Keep::kPresent, effort);
  for (JudgedStep<int>& one : judgment.steps) {
    // The sums are of floats, so the seventh digit is noise, which must not pass 1.
    one.chance = Chance::Exact(std::min(1.0F, sweep.BestRun(one.step).chance));
  }
  judgment.line = sweep.BestRun(judgment.steps[judgment.Best()].step).steps;
  judgment.method = "a sweep over the stock";
}

GolfJudgment JudgePosition(const GolfView& view, const Care& care, Effort& effort) {
  GolfJudgment judgment(view.LegalSteps());
  if (judgment.steps.empty()) return judgment;
  if (care.choice_only && judgment.steps.size() == 1) {
    judgment.line = {judgment.steps[0].step};
    return judgment;
  }
  const uint64_t start = effort.spent();
  // Work beyond the usual is for the chances, and not for the cards left in a lost game.
  const auto capped = [&](uint64_t work) {
    return judgment.exact() ? std::min(work, kUsualWork) : work;
  };
  const auto left = [&] { return capped(care.work - std::min(care.work, effort.spent() - start)); };
  judgment.limit = TryExact(view, care, effort, judgment);
  if (care.exact_only && !judgment.exact()) return judgment;
  bool judged = judgment.exact();
  if (!judged && view.hidden() > 0 && Tableaux::Suits(view)) {
    judged = Limit::kNone == effort.Try(left() / 4 * 3, [&] {
      JudgeByPlan(view, Scaled(kPlanGames, care.work), effort, judgment);
    });
  }
  if (judgment.hopeless() && view.hidden() > 0 && !judgment.steps[0].cards_left) {
    const bool small = view.cards_left() + view.stock() <= kMostCardsForExpectimax;
    judged = small && Limit::kNone == effort.Try(left() / 8, [&] {
      JudgeByExpectimax(view, effort, judgment);
    });
  }
  if (!judged || judgment.line.empty()) {
    const int games = view.hidden() == 0 ? 1 : Scaled(kQuickGames, capped(care.work));
    effort.Try(left() / (judgment.hopeless() ? 16 : 1),
               [&] { JudgeByGames(view, games, effort, judgment); });
  }
  if (judgment.line.empty()) judgment.line = {judgment.steps[judgment.Best()].step};
  return judgment;
}

}  // namespace dealproof::odds
