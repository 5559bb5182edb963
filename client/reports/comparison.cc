#include "client/reports/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

namespace dealproof {
namespace {

std::optional<double> MedianOf(std::vector<double> values) {
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  const double median = (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
  return std::isfinite(median) ? std::optional(median) : std::nullopt;
}

TrialSummary SumUpTrials(const std::vector<const Trial*>& trials, double time_limit) {
  TrialSummary summary = {.method = trials.front()->method,
                          .runs = static_cast<int>(trials.size())};
  std::vector<double> variables, clauses, encode, solve, total;
  for (const Trial* trial : trials) {
    summary.winnable += trial->verdict == Verdict::kWinnable ? 1 : 0;
    summary.unwinnable += trial->verdict == Verdict::kUnwinnable ? 1 : 0;
    summary.refused += trial->refusal.empty() ? 0 : 1;
    summary.par2_seconds += (trial->decided() ? trial->seconds() : 2 * time_limit) / summary.runs;
    total.push_back(trial->decided() ? trial->seconds() : std::numeric_limits<double>::infinity());
    if (trial->refusal.empty()) solve.push_back(trial->solve_seconds);
    if (trial->clauses == 0) continue;
    variables.push_back(static_cast<double>(trial->variables));
    clauses.push_back(static_cast<double>(trial->clauses));
    encode.push_back(trial->encode_seconds);
  }
  summary.variables = MedianOf(std::move(variables));
  summary.clauses = MedianOf(std::move(clauses));
  summary.encode_seconds = MedianOf(std::move(encode));
  summary.solve_seconds = MedianOf(std::move(solve));
  summary.median_seconds = MedianOf(std::move(total));
  return summary;
}

std::vector<TrialSummary> SumUpGroups(const Comparison& comparison, bool by_size) {
  std::map<std::pair<int, int>, std::vector<const Trial*>> groups;
  for (const Trial& trial : comparison.trials) {
    groups[{by_size ? comparison.instances[trial.instance].size : 0, trial.method}].push_back(
        &trial);
  }
  std::vector<TrialSummary> summaries;
  for (const auto& [group, trials] : groups) {
    summaries.push_back(SumUpTrials(trials, comparison.time_limit));
    if (by_size) summaries.back().size = group.first;
  }
  return summaries;
}

}  // namespace

std::vector<TrialSummary> SummariesByMethod(const Comparison& comparison) {
  std::vector<TrialSummary> summaries = SumUpGroups(comparison, false);
  std::ranges::sort(summaries, {}, [](const TrialSummary& summary) {
    return std::pair(summary.par2_seconds, summary.method);
  });
  return summaries;
}

std::vector<TrialSummary> SummariesBySize(const Comparison& comparison) {
  std::vector<TrialSummary> summaries = SumUpGroups(comparison, true);
  if (summaries.size() <= comparison.methods.size()) summaries.clear();
  return summaries;
}

std::vector<std::string> ComparisonNotes(const Comparison& comparison) {
  std::vector<std::string> notes = {
      "Variables, clauses, encode and solve are medians, as is the total time under 'median'.",
      fmt::format("PAR-2 is the mean total time, with {:g} s for each undecided run.",
                  2 * comparison.time_limit)};
  std::vector<bool> named(comparison.methods.size());
  for (const Trial& trial : comparison.trials) {
    if (trial.refusal.empty() || named[trial.method]) continue;
    named[trial.method] = true;
    notes.push_back(fmt::format("{} refused {}: {}", comparison.methods[trial.method],
                                comparison.instances[trial.instance].name, trial.refusal));
  }
  return notes;
}

}  // namespace dealproof
