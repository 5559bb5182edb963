#include "client/reports/comparison_plots.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "client/reports/plot.h"

namespace dealproof {
namespace {

// A plot with an empty series for each method.
Plot PlotOfMethods(const Comparison& comparison, std::string_view what, PlotAxis x, PlotAxis y) {
  Plot plot = {.title = fmt::format("{}: {}", what, comparison.subject),
               .x = std::move(x),
               .y = std::move(y),
               .time_limit = comparison.conditions.time_limit};
  for (int m = 0; m < std::ssize(comparison.methods); ++m) {
    plot.series.push_back({comparison.methods[m].name, m});
  }
  return plot;
}

void AddPlot(std::string name, std::string caption, Plot plot, std::vector<NamedPlot>& plots) {
  std::erase_if(plot.series, [](const PlotSeries& series) { return series.points.empty(); });
  if (!plot.series.empty()) plots.push_back({std::move(name), std::move(caption), DrawPlot(plot)});
}

double SecondsOrLimit(const Trial& trial, const Comparison& comparison) {
  return trial.answered() ? trial.seconds() : comparison.conditions.time_limit;
}

Plot CactusPlot(const Comparison& comparison) {
  Plot plot =
      PlotOfMethods(comparison, "Cactus",
                    {HasOutsideSolver(comparison) ? "runs decided or claimed" : "runs decided",
                     AxisScale::kCount},
                    {"time for each", AxisScale::kSeconds});
  for (const Trial& trial : comparison.trials) {
    if (trial.answered()) plot.series[trial.method].points.push_back({.y = trial.seconds()});
  }
  for (PlotSeries& series : plot.series) {
    std::ranges::sort(series.points, {}, &PlotPoint::y);
    for (int i = 0; i < std::ssize(series.points); ++i) series.points[i].x = i + 1;
  }
  return plot;
}

Plot TimeGrowthPlot(const Comparison& comparison) {
  Plot plot = PlotOfMethods(comparison, "Growth", {comparison.size_unit, AxisScale::kSize},
                            {"median time", AxisScale::kSeconds});
  for (const TrialSummary& summary : SummariesBySize(comparison)) {
    if (summary.refused == summary.runs) continue;
    plot.series[summary.method].points.push_back(
        {static_cast<double>(*summary.size),
         summary.median_seconds.value_or(comparison.conditions.time_limit),
         !summary.median_seconds});
  }
  return plot;
}

Plot ClauseGrowthPlot(const Comparison& comparison) {
  Plot plot = PlotOfMethods(comparison, "Clauses", {comparison.size_unit, AxisScale::kSize},
                            {"median clauses", AxisScale::kNumber});
  for (const TrialSummary& summary : SummariesBySize(comparison)) {
    if (!summary.clauses) continue;
    plot.series[summary.method].points.push_back(
        {static_cast<double>(*summary.size), *summary.clauses});
  }
  return plot;
}

Plot TimeByClausesPlot(const Comparison& comparison) {
  Plot plot = PlotOfMethods(comparison, "Growth with the CNF", {"clauses", AxisScale::kNumber},
                            {"time", AxisScale::kSeconds});
  plot.lines = false;
  for (const Trial& trial : comparison.trials) {
    if (trial.clauses == 0) continue;
    plot.series[trial.method].points.push_back(
        {static_cast<double>(trial.clauses), SecondsOrLimit(trial, comparison), !trial.answered()});
  }
  return plot;
}

// Its place among the series of ScatterPlot.
int ScatterSeries(const Trial& x, const Trial& y) {
  const Verdict verdict = x.decided() ? x.verdict : y.verdict;
  if (verdict != Verdict::kUndecided) return verdict == Verdict::kWinnable ? 0 : 1;
  return x.claimed() || y.claimed() ? 2 : 3;
}

Plot ScatterPlot(const Comparison& comparison, int across, int up) {
  const std::string& x_name = comparison.methods[across].name;
  const std::string& y_name = comparison.methods[up].name;
  Plot plot = {
      .title = fmt::format("Scatter: {} against {}", y_name, x_name),
      .x = {x_name, AxisScale::kSeconds},
      .y = {y_name, AxisScale::kSeconds},
      .series = {{"winnable", 2}, {"unwinnable", 1}, {"claimed lost", 3}, {"undecided", 6}},
      .time_limit = comparison.conditions.time_limit,
      .lines = false};
  std::map<std::pair<int, uint64_t>, const Trial*> partners;
  for (const Trial& x : comparison.trials) {
    if (x.method == across && !x.refused()) partners[{x.instance, x.seed}] = &x;
  }
  for (const Trial& y : comparison.trials) {
    const auto partner = partners.find({y.instance, y.seed});
    if (y.method != up || y.refused() || partner == partners.end()) continue;
    const Trial& x = *partner->second;
    plot.series[ScatterSeries(x, y)].points.push_back({SecondsOrLimit(x, comparison),
                                                       SecondsOrLimit(y, comparison),
                                                       !x.answered() || !y.answered()});
  }
  return plot;
}

}  // namespace

std::vector<NamedPlot> ComparisonPlots(const Comparison& comparison) {
  std::vector<NamedPlot> plots;
  AddPlot("cactus", "Each method's runs with an answer, fastest first. Lower and longer is better.",
          CactusPlot(comparison), plots);
  AddPlot("growth", "The median run at each size. A hollow mark on the limit is undecided.",
          TimeGrowthPlot(comparison), plots);
  AddPlot("clauses", "The size of each CNF.", ClauseGrowthPlot(comparison), plots);
  AddPlot("time-by-clauses", "Every run that built a CNF. A hollow mark on the limit is undecided.",
          TimeByClausesPlot(comparison), plots);
  const std::vector<TrialSummary> ranking = SummariesByMethod(comparison);
  for (size_t rank = 1; rank < ranking.size(); ++rank) {
    AddPlot(fmt::format("scatter-{}", rank),
            fmt::format("A mark for each instance and seed. Above the diagonal, {} was faster.",
                        comparison.methods[ranking[0].method].name),
            ScatterPlot(comparison, ranking[0].method, ranking[rank].method), plots);
  }
  return plots;
}

}  // namespace dealproof
