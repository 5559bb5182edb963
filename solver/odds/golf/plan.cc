// A plan is the best play if each drawn card were shuffled back. That takes one stage for each
// draw, where the real game has thousands. Its own chances are far too low, since a real stock does
// not repeat itself, so the plan is then played against real stocks.
//
// Those games are scored with less noise than by counting wins. A game starts at the plan's chance,
// and at each draw gains what the real odds of that draw make of the plan's chances, less what the
// plan had expected. In the mean, these gains add up to exactly the real chance of following the
// plan.

#include <algorithm>
#include <cmath>

#include "solver/odds/golf/methods.h"
#include "solver/odds/golf/sweep.h"
#include "solver/odds/golf/table.h"

namespace dealproof::odds {
namespace {

class Plan {
 public:
  Plan(const GolfView& view, const Tableaux& tableaux, const Stages& stages, Effort& effort)
      : view_(view), tableaux_(tableaux), stages_(stages), effort_(effort) {
    rows_.resize(stages.size() * tableaux.rows());
    for (size_t draws = 0; draws < stages.size(); ++draws) {
      int first = 0;
      for (const RowLanes some : stages[draws][0].tableaux) {
        rows_[draws * tableaux.rows() + some.row()] = {some.lanes(), first};
        first += CountLanes(some.lanes());
      }
    }
  }

  // The score of one game that starts by drawing at this tableau.
  double Score(Tableau at, const GolfWorld& world) {
    std::array<int, Tableaux::kTops> unseen = {};
    std::ranges::copy(view_.unseen(), unseen.begin());
    double score = 0;
    for (int draws = 1; draws <= view_.stock(); ++draws) {
      const Way drawing = {ByDrawing(draws, at), at};
      std::array<Way, Tableaux::kTops> ways;
      ways.fill({kNoWay});
      tableaux_.ForEachMove(at, [&](Tableaux::Move move, Tableau after) {
        const Way way = BestWay(draws, after, move.rank);
        for (const int top : view_.table().TopsFor(move.rank)) {
          if (way.chance > ways[top].chance) ways[top] = way;
        }
      });
      double sum = 0;
      for (int top = 1; top <= view_.rules().ranks; ++top) {
        sum += unseen[top] * static_cast<double>((ways[top] = Better(ways[top], drawing)).chance);
      }
      score += sum / (view_.unseen_count() - draws + 1);
      const int drawn = world.stock[view_.stock() - draws].rank;
      --unseen[drawn];
      at = ways[drawn].end;
      if (ways[drawn].chance == 0 || at == tableaux_.empty()) break;
      score -= ways[drawn].chance;
    }
    return score;
  }

 private:
  static constexpr float kNoWay = -1;

  struct Row {
    Lanes lanes = 0;
    int first = 0;
  };
  struct Way {
    float chance = 0;
    Tableau end;
  };

  const Row& RowOf(int draws, Tableau at) const { return rows_[draws * tableaux_.rows() + at.row]; }
  bool Matters(int draws, Tableau at) const { return (RowOf(draws, at).lanes >> at.lane & 1) != 0; }

  float ByDrawing(int draws, Tableau at) const {
    if (at == tableaux_.empty()) return 1;
    if (!Matters(draws, at)) return 0;
    const Row& row = RowOf(draws, at);
    return stages_[draws][0]
        .chances[row.first + CountLanes(row.lanes & ((Lanes{1} << at.lane) - 1))];
  }

  Way Better(const Way& playing, const Way& drawing) const {
    const bool may_draw = playing.chance == kNoWay || view_.rules().draw == DrawRule::kAnyTime;
    return may_draw && drawing.chance > playing.chance ? drawing : playing;
  }

  Way BestWay(int draws, Tableau at, int top) {
    effort_.Spend(1);
    if (!Matters(draws, at)) return {0, at};
    Way playing = {kNoWay};
    tableaux_.ForEachMove(at, [&](Tableaux::Move move, Tableau after) {
      if (!view_.table().Fits(move.rank, top)) return;
      if (const Way way = BestWay(draws, after, move.rank); way.chance > playing.chance)
        playing = way;
    });
    return Better(playing, {ByDrawing(draws, at), at});
  }

  const GolfView& view_;
  const Tableaux& tableaux_;
  const Stages& stages_;
  Effort& effort_;
  std::vector<Row> rows_;  // For each number of draws and each row.
};

}  // namespace

void JudgeByPlan(const GolfView& view, int games, Effort& effort, GolfJudgment& judgment) {
  constexpr int kWorkPerRowAndDraw = 12;
  const Tableaux tableaux(view, effort.left() / (kWorkPerRowAndDraw * (view.stock() + 1)), effort);
  effort.RequireMemory(size_t{32} * tableaux.rows() * view.stock());
  Stages stages = IndependentStages(view);
  const Sweep sweep(view, tableaux, stages, Sweep::Keep::kAllStages, effort);
  Plan plan(view, tableaux, stages, effort);
  GolfJudgment judged = judgment;
  for (JudgedStep<int>& one : judged.steps) {
    const Sweep::Run run = sweep.BestRun(one.step);
    if (run.chance == 0 || run.end == tableaux.empty()) {
      one.chance = Chance::Exact(run.chance);
      continue;
    }
    GolfGuesser guesser(view);
    Random random(effort.budget().seed);
    double sum = 0;
    double squares = 0;
    for (int game = 0; game < games; ++game) {
      const double score = plan.Score(run.end, guesser.Next(random));
      sum += score;
      squares += score * score;
    }
    const double mean = sum / games;
    const double error =
        kErrors95 * std::sqrt(std::max(0.0, squares / games - mean * mean) / (games - 1));
    one.chance = Chance::Estimate(mean, {mean - error, mean + error});
  }
  judged.line = sweep.BestRun(judged.steps[judged.Best()].step).steps;
  judged.method = "games by a plan";
  judged.player = "a player who keeps to the plan of this moment";
  judgment = std::move(judged);
}

}  // namespace dealproof::odds
