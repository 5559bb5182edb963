#include "client/reports/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <set>
#include <utility>

namespace dealproof {
namespace {

std::optional<double> MedianOf(std::vector<double> values) {
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  const double median = (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
  return std::isfinite(median) ? std::optional(median) : std::nullopt;
}

TrialSummary SumUpTrials(const std::vector<const Trial*>& trials, const Comparison& comparison) {
  TrialSummary summary = {.method = trials.front()->method,
                          .runs = static_cast<int>(trials.size())};
  std::vector<double> variables, clauses, encode, solve, total;
  for (const Trial* trial : trials) {
    summary.winnable += trial->verdict == Verdict::kWinnable ? 1 : 0;
    summary.unwinnable += trial->verdict == Verdict::kUnwinnable ? 1 : 0;
    summary.claimed += trial->claimed() ? 1 : 0;
    summary.refused += trial->refused() ? 1 : 0;
    summary.faults += trial->faulty() ? 1 : 0;
    const double penalty = 2 * comparison.conditions.time_limit;
    summary.par2_seconds += (trial->answered() ? trial->seconds() : penalty) / summary.runs;
    total.push_back(trial->answered() ? trial->seconds() : std::numeric_limits<double>::infinity());
    if (!trial->refused()) solve.push_back(trial->solve_seconds);
    if (trial->clauses == 0) continue;
    variables.push_back(static_cast<double>(trial->variables));
    clauses.push_back(static_cast<double>(trial->clauses));
    if (!comparison.methods[trial->method].is_outside()) encode.push_back(trial->encode_seconds);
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
    summaries.push_back(SumUpTrials(trials, comparison));
    if (by_size) summaries.back().size = group.first;
  }
  return summaries;
}

// For each answer that the runs or the generator give, the first to give it.
std::map<Verdict, std::string> Witnesses(const ComparedInstance& instance,
                                         const std::vector<ComparedMethod>& methods,
                                         const std::vector<Trial>& trials) {
  std::map<Verdict, std::string> witnesses;
  for (const Trial& trial : trials) {
    if (!trial.decided()) continue;
    witnesses.emplace(trial.verdict,
                      fmt::format("{} (seed {})", methods[trial.method].name, trial.seed));
  }
  if (instance.planted != Verdict::kUndecided) witnesses.emplace(instance.planted, "its generator");
  return witnesses;
}

void NoteOutsideSolvers(const Comparison& comparison, std::vector<std::string>& notes) {
  notes.emplace_back(
      "'claimed' counts the losses that an outside solver claims, which nothing proves. They are "
      "timed as answers, but are not among the decided.");
  notes.emplace_back("An outside solver's time is that of its process, given the CNF as a file.");
  for (const ComparedMethod& method : comparison.methods) {
    const std::string note = fmt::format("{} is the command '{}': {}.", method.solver_name(),
                                         method.command, method.solver);
    if (method.is_outside() && std::ranges::count(notes, note) == 0) notes.push_back(note);
  }
}

void NoteRefusalsAndFaults(const Comparison& comparison, std::vector<std::string>& notes) {
  std::set<std::pair<int, std::string>> named;
  for (const Trial& trial : comparison.trials) {
    if (!trial.refused() && !trial.faulty()) continue;
    if (!named.emplace(trial.method, trial.limit).second) continue;
    notes.push_back(fmt::format("{} {} {}{}{}", comparison.methods[trial.method].name,
                                trial.refused() ? "refused" : "is at FAULT on",
                                comparison.instances[trial.instance].name,
                                trial.reason.empty() ? "" : ": ", trial.reason));
  }
}

}  // namespace

void RefuteClaims(const ComparedInstance& instance, const std::vector<ComparedMethod>& methods,
                  std::vector<Trial>& trials) {
  const std::map<Verdict, std::string> witnesses = Witnesses(instance, methods, trials);
  const auto win = witnesses.find(Verdict::kWinnable);
  for (Trial& trial : trials) {
    if (!trial.claimed() || win == witnesses.end()) continue;
    trial.limit = kSolverFault;
    trial.reason = fmt::format("it says unsatisfiable, but {} has a win", win->second);
  }
}

std::optional<std::string> Disagreement(const ComparedInstance& instance,
                                        const std::vector<ComparedMethod>& methods,
                                        const std::vector<Trial>& trials) {
  std::map<Verdict, std::string> witnesses = Witnesses(instance, methods, trials);
  if (witnesses.size() < 2) return std::nullopt;
  return fmt::format("on {}, {} says winnable, but {} says unwinnable", instance.name,
                     witnesses[Verdict::kWinnable], witnesses[Verdict::kUnwinnable]);
}

std::vector<TrialSummary> SummariesByMethod(const Comparison& comparison) {
  std::vector<TrialSummary> summaries = SumUpGroups(comparison, false);
  std::ranges::sort(summaries, {}, [](const TrialSummary& summary) {
    return std::pair(summary.par2_seconds, summary.method);
  });
  return summaries;
}

std::vector<TrialSummary> SummariesBySize(const Comparison& comparison) {
  std::vector<TrialSummary> summaries = SumUpGroups(comparison, true);
  if (!summaries.empty() && summaries.front().size == summaries.back().size) summaries.clear();
  return summaries;
}

bool HasOutsideSolver(const Comparison& comparison) {
  return std::ranges::any_of(comparison.methods, &ComparedMethod::is_outside);
}

std::string ConditionsText(const Comparison& comparison) {
  const RunConditions& conditions = comparison.conditions;
  std::string text = fmt::format(
      "Instances: {}. Runs: {}. Time limit: {}{:g} s.", comparison.instances.size(),
      comparison.trials.size(),
      comparison.knows_time_limit ? "" : "not in the rows, so taken as the longest run, ",
      conditions.time_limit);
  if (conditions.version.empty()) return text;
  if (conditions.work_limit > 0) text += fmt::format(" Work limit: {}.", conditions.work_limit);
  text += fmt::format(" Memory limit: {} MiB. {} time. dealproof {}", conditions.memory_mib,
                      conditions.cpu_time ? "CPU" : "Elapsed", conditions.version);
  for (const ComparedMethod& method : comparison.methods) {
    if (!method.is_outside() && !method.solver.empty()) return text + ", " + method.solver + ".";
  }
  return text + ".";
}

std::vector<std::string> ComparisonNotes(const Comparison& comparison) {
  std::vector<std::string> notes = {
      "Variables, clauses, encode and solve are medians, as is the total time under 'median'.",
      fmt::format("PAR-2 is the mean total time, with {:g} s for each run without an answer.",
                  2 * comparison.conditions.time_limit)};
  const std::vector<TrialSummary> summaries = SummariesByMethod(comparison);
  if (std::ranges::adjacent_find(summaries, std::not_equal_to(), &TrialSummary::runs) !=
      summaries.end()) {
    notes.emplace_back("The methods did not all make the same runs.");
  }
  if (HasOutsideSolver(comparison)) NoteOutsideSolvers(comparison, notes);
  NoteRefusalsAndFaults(comparison, notes);
  return notes;
}

}  // namespace dealproof
