// The runs of several methods on the same instances, and the figures that sum them up.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "games/rules/instance.h"

namespace dealproof {

struct ComparedInstance {
  std::string name;
  int size = 0;  // In Comparison::size_unit.
};

// One method on one instance with one seed.
struct Trial {
  int instance = 0;  // An index into Comparison::instances.
  int method = 0;    // An index into Comparison::methods.
  uint64_t seed = 0;
  Verdict verdict = Verdict::kUndecided;
  std::string limit;    // Why it is undecided: "time", "refused" and so on.
  std::string refusal;  // The service's reason, if the method would not take the instance.
  int64_t variables = 0;
  int64_t clauses = 0;
  uint64_t work = 0;
  double encode_seconds = 0;
  double solve_seconds = 0;

  bool decided() const { return verdict != Verdict::kUndecided; }
  double seconds() const { return encode_seconds + solve_seconds; }
};

struct Comparison {
  std::string subject;  // "golf, deals 1..20"
  std::string setting;  // The version and the SAT solver.
  std::string size_unit = "cards";
  double time_limit = 0;
  std::vector<std::string> methods;
  std::vector<ComparedInstance> instances;
  std::vector<Trial> trials;  // By instance, then by seed, then by method.
  std::vector<std::string> disagreements;
};

// Of one method, at one size or at all.
struct TrialSummary {
  int method = 0;
  std::optional<int> size;
  int runs = 0;
  int winnable = 0;
  int unwinnable = 0;
  int refused = 0;
  // Medians over the runs that built a CNF, or that ran at all.
  std::optional<double> variables;
  std::optional<double> clauses;
  std::optional<double> encode_seconds;
  std::optional<double> solve_seconds;
  // Over all runs, an undecided one being slower than any other. Unset if it falls on one.
  std::optional<double> median_seconds;
  // The mean time, an undecided run counting as twice the time limit.
  double par2_seconds = 0;

  int decided() const { return winnable + unwinnable; }
};

// One for each method, the lowest PAR-2 first.
std::vector<TrialSummary> SummariesByMethod(const Comparison& comparison);
// One for each size and method, in that order. None if all instances have one size.
std::vector<TrialSummary> SummariesBySize(const Comparison& comparison);

// What the figures mean, and the first refusal of each method.
std::vector<std::string> ComparisonNotes(const Comparison& comparison);

}  // namespace dealproof
