// A plan is the best play if each drawn card were shuffled back. That takes one stage for each
// draw, where the real game has thousands. Its own chances are far too low, since a real stock does
// not repeat itself, so the plan is then played against real stocks.
//
// Those games are scored with less noise than by counting wins. A game starts at the plan's chance,
// and at each draw gains what the real odds of that draw make of the plan's chances, less what the
// plan had expected. In the mean, these gains add up to exactly the real chance of following the
// plan.
//
// The plan often misjudges where a run should end, so its next best runs are played too.

#include <algorithm>
#include <cmath>
#include <ranges>

#include "solver/odds/golf/methods.h"
#include "solver/odds/golf/sweep.h"
#include "solver/odds/golf/table.h"

namespace dealproof::odds {
namespace {

constexpr int kMostRivals = 6;
constexpr float kLeastShareOfRivals = 0.5;  // Of the best run's chance, by the plan.
constexpr double kLeadThatMatters = 0.002;
constexpr uint64_t kRaceWorkPerGame = 3000;  // For the heats after the first.
constexpr int kLeastGames = 16;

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
      for (int top = 1; top <= view_.table().ranks(); ++top) {
        sum += unseen[top] * static_cast<double>((ways[top] = Better(ways[top], drawing)).chance);
      }
      score += sum / (view_.unseen_count() - draws + 1);
      const int drawn = view_.rules().RankOf(world.stock[view_.stock() - draws]);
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

// A run up to the next draw, and its scores in games by the plan.
struct Entrant {
  size_t step;
  Sweep::Run run;
  std::vector<double> scores;
  double sum = 0;
  double chance = 0;

  double mean() const { return sum / static_cast<double>(scores.size()); }
};

void AddRivals(const Sweep& sweep, std::vector<Entrant>& entrants) {
  float most = 0;
  for (const Entrant& one : entrants) most = std::max(most, one.run.chance);
  std::vector<Entrant> rivals;
  for (const Entrant& one : entrants) {
    for (Sweep::Run& run : sweep.RivalsOf(one.run, kLeastShareOfRivals * most)) {
      rivals.push_back({one.step, std::move(run)});
    }
  }
  std::ranges::stable_sort(rivals, std::greater(),
                           [](const Entrant& one) { return one.run.chance; });
  std::ranges::move(rivals | std::views::take(kMostRivals), std::back_inserter(entrants));
}

// The 95% interval of the mean of value(0) to value(count - 1).
Interval IntervalOfMean(size_t count, const auto& value) {
  double sum = 0;
  double squares = 0;
  for (size_t i = 0; i < count; ++i) {
    sum += value(i);
    squares += value(i) * value(i);
  }
  const auto n = static_cast<double>(count);
  const double mean = sum / n;
  const double error = kErrors95 * std::sqrt(std::max(0.0, squares / n - mean * mean) / (n - 1));
  return {mean - error, mean + error};
}

// All play the same stocks. Those that may still beat the leader by enough to matter play on.
void Race(std::vector<Entrant>& entrants, int games, const GolfView& view, Plan& plan,
          Effort& effort) {
  if (entrants.empty()) return;
  std::vector<Entrant*> racing;
  racing.reserve(entrants.size());
  for (Entrant& entrant : entrants) racing.push_back(&entrant);
  GolfGuesser guesser(view);
  Random random(effort.budget().seed);
  const auto play = [&](int count) {
    for (int game = 0; game < count; ++game) {
      const GolfWorld& guess = guesser.Next(random);
      for (Entrant* one : racing) {
        one->sum += one->scores.emplace_back(plan.Score(one->run.end, guess));
      }
    }
  };
  const auto thin_out = [&] {
    const Entrant& leader = **std::ranges::max_element(racing, {}, &Entrant::mean);
    std::erase_if(racing, [&](const Entrant* one) {
      const auto lead = [&](size_t game) { return one->scores[game] - leader.scores[game]; };
      return one != &leader && IntervalOfMean(one->scores.size(), lead).high < kLeadThatMatters;
    });
    return racing.size() > 1;
  };
  play(kLeastGames);
  if (effort.Try(effort.left(), [&] { play(games - kLeastGames); }) == Limit::kNone) {
    effort.Try(kRaceWorkPerGame * games, [&] {
      while (thin_out()) play(games);
    });
  }
  // Each is compared with the winner on the stocks that both have played.
  const Entrant& winner = **std::ranges::max_element(racing, {}, &Entrant::mean);
  for (Entrant& one : entrants) {
    const size_t both = std::min(one.scores.size(), winner.scores.size());
    double lead = 0;
    for (size_t game = 0; game < both; ++game) lead += one.scores[game] - winner.scores[game];
    one.chance = winner.mean() + lead / static_cast<double>(both);
  }
}

}  // namespace

void JudgeByPlan(const GolfView& view, int games, Effort& effort, GolfJudgment& judgment) {
  constexpr int kWorkPerRowAndDraw = 12;
  const Tableaux tableaux(view, effort.left() / (kWorkPerRowAndDraw * (view.stock() + 1)), effort);
  effort.RequireMemory(size_t{32} * tableaux.rows() * view.stock());
  Stages stages = IndependentStages(view);
  const Sweep sweep(view, tableaux, stages, Sweep::Keep::kAllStages, effort);
  GolfJudgment judged = judgment;
  std::vector<std::vector<int>> lines;
  std::vector<Entrant> entrants;
  for (size_t step = 0; step < judged.steps.size(); ++step) {
    Sweep::Run run = sweep.BestRun(judged.steps[step].step);
    lines.push_back(run.steps);
    if (run.chance == 0 || run.end == tableaux.empty()) {
      judged.steps[step].chance = Chance::Exact(run.chance);
    } else {
      entrants.push_back({step, std::move(run)});
    }
  }
  AddRivals(sweep, entrants);
  Plan plan(view, tableaux, stages, effort);
  Race(entrants, games, view, plan, effort);
  std::ranges::stable_sort(entrants, {}, &Entrant::chance);
  for (const Entrant& one : entrants) {  // The last for a step is its best.
    const auto score = [&](size_t game) { return one.scores[game]; };
    const double error = IntervalOfMean(one.scores.size(), score).high - one.mean();
    judged.steps[one.step].chance =
        Chance::Estimate(one.chance, {one.chance - error, one.chance + error});
    lines[one.step] = one.run.steps;
  }
  judged.line = lines[judged.Best()];
  judged.method = "games by a plan";
  judged.player = "a player who keeps to the plan of this moment";
  judgment = std::move(judged);
}

}  // namespace dealproof::odds
