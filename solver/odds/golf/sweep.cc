#include "solver/odds/golf/sweep.h"

#include <algorithm>
#include <bit>
#include <ranges>

#include "solver/odds/golf/narrowing.h"

namespace dealproof::odds {
namespace {

// A chance above 0 is raised to this, so that it never rounds to "no chance".
constexpr float kLeastChance = 1e-24F;

}  // namespace

Sweep::Sweep(const GolfView& view, const Tableaux& tableaux, Stages& stages, Keep keep,
             Effort& effort)
    : view_(view),
      tableaux_(tableaux),
      present_(stages[0][0]),
      effort_(effort),
      lanes_(tableaux.lanes()),
      solved_(tableaux.rows()) {
  const size_t count = static_cast<size_t>(tableaux.rows()) * lanes_;
  effort.RequireMemory(count * sizeof(ByTop));
  held_ = Narrow(view, tableaux, stages, effort) + count * sizeof(ByTop);
  effort.RequireMemory(held_);
  uint64_t work = 0;
  for (const Stage& stage : stages | std::views::join) {
    for (const RowLanes some : stage.tableaux) work += CountLanes(some.lanes());
  }
  if (work > effort.left()) throw OutOfEffort(Limit::kWork);
  chances_ = std::make_unique_for_overwrite<ByTop[]>(count + 1);
  chances_[0] = {};
  for (int rank = 1; rank <= view.table().ranks(); ++rank) {
    for (const int top : view.table().TopsFor(rank)) fits_[rank][top] = 1;
  }
  for (int layer = static_cast<int>(stages.size()) - 1; layer >= 0; --layer) {
    for (Stage& stage : stages[layer]) {
      if (stage.tableaux.empty() && layer > 0) continue;
      Allot(stage);
      view.rules().draw == DrawRule::kAnyTime ? Solve<DrawRule::kAnyTime>(stage)
                                              : Solve<DrawRule::kWhenStuck>(stage);
      for (std::span<const Stage::Draw> rest = stage.draws; !rest.empty();) {
        const size_t alike = std::ranges::count(rest, rest[0].from, &Stage::Draw::from);
        PassBack(rest.first(alike), stages[layer - 1][rest[0].from]);
        rest = rest.subspan(alike);
      }
      if (keep == Keep::kAllStages || layer == 0) continue;
      held_ -= stage.chances.size() * sizeof(float) + stage.tableaux.size() * sizeof(RowLanes);
      stage = {};
    }
  }
}

void Sweep::Allot(Stage& stage) {
  if (!stage.chances.empty() || stage.tableaux.empty()) return;
  size_t count = 0;
  for (const RowLanes some : stage.tableaux) count += CountLanes(some.lanes());
  effort_.RequireMemory(held_ += count * sizeof(float));
  stage.chances.resize(count);
}

template <DrawRule kRule>
void Sweep::Solve(const Stage& stage) {
  std::ranges::fill(solved_, 0);
  const float* by_drawing = stage.chances.data() + stage.chances.size();
  const Tableau empty = tableaux_.empty();
  for (const RowLanes some : stage.tableaux | std::views::reverse) {
    const int row = some.row();
    solved_[row] = some.lanes();
    effort_.Spend(CountLanes(some.lanes()));
    for (Lanes rest = some.lanes(); rest != 0;) {
      const Tableau tableau = {row, 63 - std::countl_zero(rest)};
      rest ^= Lanes{1} << tableau.lane;
      float drawing = *--by_drawing;
      drawing = tableau == empty ? 1 : drawing > 0 ? std::max(drawing, kLeastChance) : 0;
      ByTop best;
      ByTop stuck;
      best.fill(kRule == DrawRule::kAnyTime ? drawing : 0);
      stuck.fill(drawing);
      tableaux_.ForEachMove(tableau, [&](Tableaux::Move move, Tableau after) {
        const ByTop& fits = fits_[move.rank];
        if constexpr (kRule == DrawRule::kWhenStuck) {
#pragma GCC unroll 4
          for (int top = 0; top < Tableaux::kTops; ++top) stuck[top] *= 1 - fits[top];
        }
        const float chance = At(after)[move.rank];
#pragma GCC unroll 4
        for (int top = 0; top < Tableaux::kTops; ++top) {
          const float by_playing = chance * fits[top];
          best[top] = best[top] > by_playing ? best[top] : by_playing;
        }
      });
      if constexpr (kRule == DrawRule::kWhenStuck) {
        for (int top = 0; top < Tableaux::kTops; ++top) best[top] += stuck[top];
      }
      chances_[IndexOf(tableau)] = best;
    }
  }
}

void Sweep::PassBack(std::span<const Stage::Draw> draws, Stage& before) {
  Allot(before);
  float* sum = before.chances.data();
  for (const RowLanes some : before.tableaux) {
    for (Lanes rest = some.lanes(); rest != 0; rest &= rest - 1, ++sum) {
      const ByTop& chances = At({some.row(), std::countr_zero(rest)});
      if (draws.size() == 1) {
        *sum += draws[0].chance * chances[draws[0].rank];
        continue;
      }
      float total = *sum;
      for (const Stage::Draw& draw : draws) total += draw.chance * chances[draw.rank];
      *sum = total;
    }
  }
}

float ChanceByDrawing(const Stage& stage, Tableau tableau) {
  size_t index = 0;
  for (const RowLanes some : stage.tableaux) {
    if (some.row() == tableau.row && (some.lanes() >> tableau.lane & 1) != 0) {
      return stage.chances[index + CountLanes(some.lanes() & ((Lanes{1} << tableau.lane) - 1))];
    }
    index += CountLanes(some.lanes());
  }
  return 0;
}

Sweep::Run Sweep::BestRun(int step) const {
  if (step == kDrawStep) return {{kDrawStep}, {}, ChanceByDrawing(present_, {})};
  Run run = {{step}};
  int top = view_.rank(step);
  tableaux_.ForEachMove({}, [&](Tableaux::Move move, Tableau after) {
    if (move.node == step) run.end = after;
  });
  run.chance = At(run.end)[top];
  while (run.chance > 0 && run.end != tableaux_.empty() && run.steps.back() != kDrawStep) {
    run.steps.push_back(kDrawStep);
    tableaux_.ForEachMove(run.end, [&, on = top](Tableaux::Move move, Tableau after) {
      if (run.steps.back() != kDrawStep || fits_[move.rank][on] == 0) return;
      if (At(after)[move.rank] != run.chance) return;
      run.steps.back() = move.node;
      run.end = after;
      top = move.rank;
    });
  }
  return run;
}

std::vector<Sweep::Run> Sweep::RivalsOf(const Run& best, float least) const {
  constexpr size_t kMostPartialRuns = 200;
  std::vector<Run> partial;
  const auto extend = [&](Run run, Tableaux::Move move, Tableau after) {
    const auto same = [&](const Run& other) {
      return other.end == after && view_.rank(other.steps.back()) == move.rank;
    };
    if (At(after)[move.rank] < least || partial.size() == kMostPartialRuns) return;
    if (std::ranges::any_of(partial, same)) return;
    run.steps.push_back(move.node);
    run.end = after;
    partial.push_back(std::move(run));
  };
  tableaux_.ForEachMove({}, [&](Tableaux::Move move, Tableau after) {
    if (move.node == best.steps[0]) extend({}, move, after);
  });
  std::vector<Run> rivals;
  // NOLINTNEXTLINE(modernize-loop-convert): it grows.
  for (size_t i = 0; i < partial.size(); ++i) {
    Run run = partial[i];
    bool may_draw = true;
    tableaux_.ForEachMove(run.end, [&](Tableaux::Move move, Tableau after) {
      if (fits_[move.rank][view_.rank(run.steps.back())] == 0) return;
      may_draw = view_.rules().draw == DrawRule::kAnyTime;
      extend(run, move, after);
    });
    run.chance = may_draw ? ChanceByDrawing(present_, run.end) : 0;
    run.steps.push_back(kDrawStep);
    if (run.chance >= least && run.end != best.end &&
        std::ranges::find(rivals, run.end, &Run::end) == rivals.end()) {
      rivals.push_back(std::move(run));
    }
  }
  return rivals;
}

}  // namespace dealproof::odds
