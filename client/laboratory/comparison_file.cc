#include "client/laboratory/comparison_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "client/input.h"
#include "games/formats/lines.h"

namespace dealproof {
namespace {

// The first column in which a row has other settings than it should, in words.
std::optional<std::string> OtherSetting(const SavedRun& row, const SavedRun& wanted) {
  const auto settings =
      [](const SavedRun& run) -> std::vector<std::pair<const char*, std::string>> {
    const RunConditions& conditions = run.conditions;
    return {{"checksum of cards and rules", run.instance.checksum},
            {"time limit", fmt::to_string(conditions.time_limit)},
            {"work limit", conditions.work_limit > 0 ? fmt::to_string(conditions.work_limit) : ""},
            {"memory limit", fmt::to_string(conditions.memory_mib)},
            {"clock", conditions.cpu_time ? "cpu" : "elapsed"},
            {"version", conditions.version},
            {"options", run.method.options},
            {"command", AsSaved(run.method.command)},
            {"solver", AsSaved(run.method.solver)}};
  };
  const auto has = settings(row);
  const auto needs = settings(wanted);
  const auto [found, needed] = std::ranges::mismatch(has, needs);
  if (found == has.end()) return std::nullopt;
  return fmt::format("has the {} '{}', not '{}'", found->first, found->second, needed->second);
}

// The runs of one family under the same conditions, in the order in which they are met.
class GatheredFamily {
 public:
  explicit GatheredFamily(const SavedRun& first)
      : comparison_{.subject = first.family,
                    .family = first.family,
                    .size_unit = first.size_unit,
                    .conditions = first.conditions} {}

  bool Takes(const SavedRun& run) const {
    return run.family == comparison_.family && run.size_unit == comparison_.size_unit &&
           run.conditions == comparison_.conditions;
  }

  void Add(SavedRun run) {
    std::vector<ComparedMethod>& methods = comparison_.methods;
    const auto known = std::ranges::find(methods, run.method.name, &ComparedMethod::name);
    run.trial.method = static_cast<int>(known - methods.begin());
    if (known == methods.end()) {
      methods.push_back(run.method);
    } else if (*known != run.method) {
      SavedRun earlier = run;
      earlier.method = *known;
      throw LineError(run.line, fmt::format("{} {} as in earlier rows; give it another name",
                                            run.method.name, OtherSetting(run, earlier).value()));
    }
    const auto [place, is_new] = places_.emplace(run.instance, trials_.size());
    if (is_new) {
      comparison_.instances.push_back(run.instance);
      trials_.emplace_back();
    }
    run.trial.instance = place->second;
    trials_[place->second].push_back(std::move(run.trial));
  }

  Comparison Finish() && {
    double longest = 0;
    for (size_t index = 0; index < trials_.size(); ++index) {
      const ComparedInstance& instance = comparison_.instances[index];
      RefuteClaims(instance, comparison_.methods, trials_[index]);
      if (const auto what = Disagreement(instance, comparison_.methods, trials_[index])) {
        comparison_.disagreements.push_back(*what);
      }
      for (Trial& trial : trials_[index]) {
        longest = std::max(longest, trial.seconds());
        comparison_.trials.push_back(std::move(trial));
      }
    }
    comparison_.knows_time_limit = comparison_.conditions.time_limit > 0;
    if (!comparison_.knows_time_limit) comparison_.conditions.time_limit = longest;
    return std::move(comparison_);
  }

 private:
  Comparison comparison_;
  std::map<ComparedInstance, int> places_;
  std::vector<std::vector<Trial>> trials_;  // By instance.
};

// A file of release 1 held one family, and did not name it or its limits.
void FillInOldRun(const std::string& path, std::optional<double> time_limit, SavedRun& run) {
  if (run.family.empty()) {
    run.family = InputName(path);
    run.size_unit = "size";
    run.conditions.time_limit = time_limit.value_or(0);
  }
  if (run.conditions.time_limit == time_limit.value_or(run.conditions.time_limit)) return;
  throw LineError(run.line, fmt::format("this run had a time limit of {} s, not {} s",
                                        run.conditions.time_limit, *time_limit));
}

}  // namespace

ComparisonOutput::ComparisonOutput(std::string path)
    : file_(std::move(path), OutputFile::Kind::kGrowing) {}

void ComparisonOutput::ReadEarlier() {
  if (!can_resume()) throw InputError("--resume", "needs --csv FILE");
  if (std::filesystem::is_empty(file_.path())) return;
  SavedRuns saved = ReadSavedRuns(file_.path());
  if (!saved.other_columns.empty()) {
    throw FileError(file_.path(), fmt::format("cannot resume: its column {} would be lost",
                                              Quoted(saved.other_columns[0])));
  }
  earlier_ = std::move(saved.runs);
  for (const SavedRun& row : earlier_) {
    if (row.family.empty()) Refuse(row, "does not state its limits; --report still reads it");
    unexpected_.emplace(KeyOf(row), &row);
  }
}

void ComparisonOutput::Expect(const SavedRun& planned) {
  auto row = unexpected_.extract(KeyOf(planned));
  if (row.empty()) return;
  if (const auto other = OtherSetting(*row.mapped(), planned)) Refuse(*row.mapped(), *other);
  expected_.insert(std::move(row));
}

void ComparisonOutput::KeepEarlier() {
  if (awaits_runs()) {
    const auto line = [](const auto& entry) { return entry.second->line; };
    const SavedRun& row = *std::ranges::min_element(unexpected_, {}, line)->second;
    Refuse(row, fmt::format("is not among this command's runs: {} with seed {} on {}, of '{}'",
                            row.method.name, row.trial.seed, row.instance.name, row.family));
  }
  if (earlier_.empty()) return;
  // It is written again, since it may end in a torn line or have been through a spreadsheet.
  file_.Write(SavedRunHeader());
  for (const SavedRun& row : earlier_) file_.Write(SavedRunLine(row));
  file_.Commit();
  rows_ = earlier_.size();
}

std::optional<Trial> ComparisonOutput::TakeEarlier(const SavedRun& planned) {
  if (expected_.empty()) return std::nullopt;
  const auto row = expected_.extract(KeyOf(planned));
  return row.empty() ? std::nullopt : std::optional(row.mapped()->trial);
}

void ComparisonOutput::Append(const SavedRun& run) {
  if (rows_ == 0) file_.Write(SavedRunHeader());
  file_.Write(SavedRunLine(run));
  if (rows_++ == 0) file_.Commit();
  file_.Flush();
}

void ComparisonOutput::Finish() {
  if (rows_ > 0) file_.Commit();
}

ComparisonOutput::Key ComparisonOutput::KeyOf(const SavedRun& run) {
  return {AsSaved(run.family), AsSaved(run.instance.name), run.method.name, run.trial.seed};
}

void ComparisonOutput::Refuse(const SavedRun& row, const std::string& cause) const {
  throw FileError(file_.path(), fmt::format("cannot resume: line {} {}", row.line, cause));
}

std::vector<Comparison> ReadComparisons(const std::vector<std::string>& paths,
                                        std::optional<double> time_limit) {
  std::vector<GatheredFamily> families;
  for (const std::string& path : paths) {
    ProtectInput(path);
    std::vector<SavedRun> runs = ReadSavedRuns(path).runs;
    InFile(path, [&] {
      if (runs.empty()) throw InputError("", "there are no runs in it");
      for (SavedRun& run : runs) {
        FillInOldRun(path, time_limit, run);
        const auto family = std::ranges::find_if(
            families, [&](const GatheredFamily& one) { return one.Takes(run); });
        GatheredFamily& own = family == families.end() ? families.emplace_back(run) : *family;
        own.Add(std::move(run));
      }
    });
  }
  std::vector<Comparison> comparisons(families.size());
  std::ranges::transform(families, comparisons.begin(),
                         [](GatheredFamily& family) { return std::move(family).Finish(); });
  return comparisons;
}

}  // namespace dealproof
