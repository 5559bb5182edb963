#include "games/reductions/problems.h"
#include "tests/fuzz/fuzz.h"

namespace dealproof::testing {

const std::map<std::string, FuzzTarget>& FuzzTargets() {
  static const std::map<std::string, FuzzTarget> targets = [] {
    std::map<std::string, FuzzTarget> named = {
        {"json", FuzzJson},   {"play-order", FuzzPlayOrder},    {"survey", FuzzSurvey},
        {"model", FuzzModel}, {"certificate", FuzzCertificate}, {"requests", FuzzRequest}};
    for (const std::string& name : FormatNames()) {
      named.try_emplace(
          name, [format = ParseFormat(name)](FuzzInput input) { return FuzzDeal(input, format); });
    }
    for (const std::string& name : ProblemNames()) {
      named.try_emplace(name, [name](FuzzInput input) { return FuzzReduction(input, name); });
    }
    return named;
  }();
  return targets;
}

}  // namespace dealproof::testing
