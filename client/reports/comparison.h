// The runs of several methods on the same instances, and the figures that sum them up.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/rules/instance.h"

namespace dealproof {

// Values of Trial::limit beside the service's.
inline constexpr std::string_view kRefused = "refused";  // The method would not take the instance.
inline constexpr std::string_view kSolverFault =
    "fault";  // An outside solver failed, or was wrong.

struct ComparedInstance {
  std::string name;
  int size = 0;                           // In Comparison::size_unit.
  std::string checksum;                   // Of its cards and rules.
  Verdict planted = Verdict::kUndecided;  // The answer that a generator built in, if any.

  auto operator<=>(const ComparedInstance&) const = default;
};

struct ComparedMethod {
  std::string name;
  std::string options;  // Those of its CNF, and its threads.
  std::string solver;   // The SAT solver's version.
  std::string command;  // Of an outside solver.

  bool is_outside() const { return !command.empty(); }
  // "m" of "successor@m".
  std::string solver_name() const { return name.substr(name.rfind('@') + 1); }
  bool operator==(const ComparedMethod&) const = default;
};

// One method on one instance with one seed.
struct Trial {
  int instance = 0;  // An index into Comparison::instances.
  int method = 0;    // An index into Comparison::methods.
  uint64_t seed = 0;
  Verdict verdict = Verdict::kUndecided;
  std::string limit;   // Why it is undecided: "time", kRefused and so on.
  std::string reason;  // For a refusal or a fault.
  int64_t variables = 0;
  int64_t clauses = 0;
  uint64_t work = 0;
  double encode_seconds = 0;
  double solve_seconds = 0;
  bool claims_loss = false;  // An outside solver called a complete encoding unsatisfiable.

  bool decided() const { return verdict != Verdict::kUndecided; }
  bool refused() const { return limit == kRefused; }
  bool faulty() const { return limit == kSolverFault; }
  bool claimed() const { return claims_loss && !faulty(); }
  // Whether its time counts: a claim's does, though it decides nothing.
  bool answered() const { return decided() || claimed(); }
  double seconds() const { return encode_seconds + solve_seconds; }
};

// What all runs of a comparison share. Rows of release 1 state none of it.
struct RunConditions {
  double time_limit = 0;
  uint64_t work_limit = 0;  // 0: none.
  int64_t memory_mib = 0;
  std::string version;  // Of dealproof.
  bool cpu_time = false;

  bool operator==(const RunConditions&) const = default;
};

// Of one family of instances.
struct Comparison {
  std::string subject;  // "golf, deals 1..20"
  std::string family;   // "golf --wrap"
  std::string size_unit = "cards";
  RunConditions conditions;
  bool knows_time_limit = true;  // If not, the longest run stands for it.
  std::vector<ComparedMethod> methods;
  std::vector<ComparedInstance> instances;
  std::vector<Trial> trials;
  std::vector<std::string> disagreements;
};

// These two take runs of one instance, and their methods. The first makes a fault of each claim of
// a loss that a win or the planted answer refutes.
void RefuteClaims(const ComparedInstance& instance, const std::vector<ComparedMethod>& methods,
                  std::vector<Trial>& trials);
// Who says what, if verdicts contradict each other or the planted answer.
std::optional<std::string> Disagreement(const ComparedInstance& instance,
                                        const std::vector<ComparedMethod>& methods,
                                        const std::vector<Trial>& trials);

// Of one method, at one size or at all.
struct TrialSummary {
  int method = 0;
  std::optional<int> size;
  int runs = 0;
  int winnable = 0;
  int unwinnable = 0;
  int claimed = 0;
  int refused = 0;
  int faults = 0;
  // Medians over the runs that built a CNF, or that ran at all.
  std::optional<double> variables;
  std::optional<double> clauses;
  std::optional<double> encode_seconds;
  std::optional<double> solve_seconds;
  // Over all runs, one without an answer being the slowest. Unset if it falls on one.
  std::optional<double> median_seconds;
  // The mean time, a run without an answer counting as twice the time limit.
  double par2_seconds = 0;

  int decided() const { return winnable + unwinnable; }
};

// One for each method, the lowest PAR-2 first.
std::vector<TrialSummary> SummariesByMethod(const Comparison& comparison);
// One for each size and method, in that order. None if all instances have one size.
std::vector<TrialSummary> SummariesBySize(const Comparison& comparison);

bool HasOutsideSolver(const Comparison& comparison);

// The limits, the clock and the versions, in a few short sentences.
std::string ConditionsText(const Comparison& comparison);
// What the figures mean, the outside solvers, and the first refusal and fault of each method.
std::vector<std::string> ComparisonNotes(const Comparison& comparison);

}  // namespace dealproof
