#include "solver/odds/golf/stages.h"

#include <array>
#include <map>
#include <numeric>

namespace dealproof::odds {
namespace {

float ChanceOf(int cards, int of) { return static_cast<float>(static_cast<double>(cards) / of); }

}  // namespace

Stages ExactStages(const GolfView& view, Effort& effort) {
  using Drawn = std::array<int, Tableaux::kTops>;
  constexpr size_t kBytesPerStage = 400;
  Stages stages = {{Stage()}};
  std::map<Drawn, Stage> layer = {{}};
  size_t count = 0;
  for (int draws = 0; draws < view.stock(); ++draws) {
    std::map<Drawn, Stage> next;
    int from = 0;
    for (const auto& [drawn, stage] : layer) {
      effort.Spend(4 * view.table().ranks());
      effort.RequireMemory(kBytesPerStage * (count + next.size()));
      for (int rank = 1; rank <= view.table().ranks(); ++rank) {
        const int left = view.unseen()[rank] - drawn[rank];
        if (left == 0) continue;
        Drawn after = drawn;
        ++after[rank];
        next[after].draws.push_back({from, rank, ChanceOf(left, view.unseen_count() - draws)});
      }
      ++from;
    }
    stages.emplace_back();
    for (auto& [drawn, stage] : next) stages.back().push_back(std::move(stage));
    count += next.size();
    layer = std::move(next);
  }
  return stages;
}

double CountExactStages(const GolfView& view) {
  std::vector<double> of_size(view.stock() + 1);
  of_size[0] = 1;
  for (const int copies : view.unseen()) {
    std::partial_sum(of_size.begin(), of_size.end(), of_size.begin());
    for (int size = view.stock(); size > copies; --size)
      of_size[size] -= of_size[size - copies - 1];
  }
  return std::accumulate(of_size.begin(), of_size.end(), 0.0);
}

Stages IndependentStages(const GolfView& view) {
  Stage stage;
  for (int rank = 1; rank <= view.table().ranks(); ++rank) {
    const int cards = view.unseen()[rank];
    if (cards > 0) stage.draws.push_back({0, rank, ChanceOf(cards, view.unseen_count())});
  }
  Stages stages(view.stock() + 1, {stage});
  stages[0][0].draws.clear();
  return stages;
}

}  // namespace dealproof::odds
