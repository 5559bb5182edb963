#include "client/laboratory/contest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <utility>

#include "client/laboratory/checksum.h"
#include "client/laboratory/cnf_file.h"
#include "client/laboratory/trial.h"
#include "proto/instance_json.h"

namespace dealproof {
namespace {

constexpr int kMebibyteBits = 20;

// Returns the name of a new file in the current folder.
std::string SaveDisputed(const LoadedDeal& deal) {
  std::string path;
  for (int number = 1; path.empty() || std::filesystem::exists(path); ++number) {
    path = fmt::format("disagreement-{}.json", number);
  }
  OutputFile(path).Commit(ToJson(ToProto(deal.instance(), deal.resolved.preset)));
  return path;
}

}  // namespace

Contest::Contest(const Arena& arena, const Entrants& entrants, std::vector<Method> methods)
    : arena_(arena),
      entrants_(entrants),
      methods_(std::move(methods)),
      comparison_{.subject = entrants.subject,
                  .family = entrants.family,
                  .size_unit = entrants.size_unit,
                  .conditions = {
                      .time_limit = arena.options.time_limit_seconds(),
                      .work_limit = arena.options.work_limit(),
                      .memory_mib = arena.offer.limits().instance_memory_bytes() >> kMebibyteBits,
                      .version = arena.offer.version(),
                      .cpu_time = arena.cpu_time}} {
  for (const Method& method : methods_) comparison_.methods.push_back(Described(method));
}

ComparedMethod Contest::Described(const Method& method) const {
  const v1::Options& options = method.options;
  if (options.engine() == v1::ENGINE_SEARCH) return {method.name};
  std::vector<std::string> words;
  if (options.at_most_one() != v1::AT_MOST_ONE_UNSPECIFIED) {
    words.push_back(AtMostOneName(options.at_most_one()));
  }
  if (options.has_symmetry_breaking() && !options.symmetry_breaking()) {
    words.emplace_back("no-symmetry");
  }
  if (options.engine() == v1::ENGINE_AUTO) {
    words.push_back(fmt::format("threads={}", arena_.offer.limits().threads()));
  }
  const std::string joined = fmt::format("{}", fmt::join(words, " "));
  if (!method.solver) return {method.name, joined, arena_.offer.sat_solver()};
  return {method.name, joined, arena_.versions.at(method.solver), method.solver->command()};
}

std::vector<SavedRun> Contest::PlannedRuns(const Entrant& entrant) const {
  const ComparedInstance instance = {entrant.deal.title, entrant.size,
                                     Checksum(ToProto(entrant.deal.instance()).SerializeAsString()),
                                     entrant.planted};
  std::vector<SavedRun> runs;
  for (int repeat = 0; repeat < arena_.repeats; ++repeat) {
    for (int method = 0; method < std::ssize(methods_); ++method) {
      runs.push_back({comparison_.family,
                      comparison_.size_unit,
                      comparison_.conditions,
                      instance,
                      comparison_.methods[method],
                      {.method = method, .seed = arena_.options.seed() + repeat}});
    }
  }
  return runs;
}

void Contest::Announce(ComparisonOutput& csv) const {
  for (int index = 0; index < entrants_.count && csv.awaits_runs(); ++index) {
    for (const SavedRun& run : PlannedRuns(entrants_.make(index))) csv.Expect(run);
  }
}

void Contest::Run(ComparisonOutput& csv, ProgressBar& progress) {
  for (int index = 0; index < entrants_.count && !DeferredInterrupt::Noted(); ++index) {
    const Entrant entrant = entrants_.make(index);
    RequireKnownRules(arena_.service_flags, entrant.deal.message);
    std::vector<SavedRun> runs = PlannedRuns(entrant);
    std::vector<Trial> trials;
    for (SavedRun& run : runs) {
      if (DeferredInterrupt::Noted()) return;
      const std::optional<Trial> earlier = csv.TakeEarlier(run);
      trials.push_back(earlier ? *earlier
                               : RunOne(entrant, methods_[run.trial.method], run.trial.seed));
      trials.back().instance = index;
      trials.back().method = run.trial.method;
      RefuteClaims(run.instance, comparison_.methods, trials);
      if (earlier) continue;
      run.trial = trials.back();
      csv.Append(run);
      progress.Show(csv.rows());
    }
    Record(entrant, runs[0].instance, trials);
  }
}

Trial Contest::RunOne(const Entrant& entrant, const Method& method, uint64_t seed) const {
  v1::SolveRequest request;
  v1::Options& options = *request.mutable_options() = method.options;
  options.set_seed(seed);
  if (method.solver) {
    const v1::Limits& limits = arena_.offer.limits();
    return RunOutsideTrial(
        arena_.service, entrant, CnfOptions(options, limits), *method.solver,
        {options.time_limit_seconds(), arena_.cpu_time, limits.instance_memory_bytes()});
  }
  *request.mutable_instance() = entrant.deal.message;
  return arena_.cpu_time ? RunTrialByCpuTime(arena_.service, request)
                         : RunTrial(arena_.service, request);
}

void Contest::Record(const Entrant& entrant, const ComparedInstance& instance,
                     const std::vector<Trial>& trials) {
  comparison_.instances.push_back(instance);
  comparison_.trials.insert(comparison_.trials.end(), trials.begin(), trials.end());
  for (const Trial& trial : trials) {
    if (!trial.faulty()) continue;
    Note(fmt::format("{} is at FAULT on {}: {}", methods_[trial.method].name, instance.name,
                     trial.reason));
  }
  const std::optional<std::string> what = Disagreement(instance, comparison_.methods, trials);
  if (!what) return;
  Note("DISAGREEMENT " + *what);
  const std::string saved = "the instance is saved as " + SaveDisputed(entrant.deal);
  Note(saved);
  comparison_.disagreements.push_back(*what + "; " + saved);
}

Comparison Contest::TakeComparison() {
  if (std::ssize(comparison_.instances) < entrants_.count) {
    comparison_.subject +=
        fmt::format(" (stopped after {} of {})", comparison_.instances.size(), entrants_.count);
  }
  return std::move(comparison_);
}

}  // namespace dealproof
