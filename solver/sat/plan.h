// Which encodings to try on an instance, in what order, and for how long.
#pragma once

#include <cstdint>
#include <vector>

#include "encoder/encoding_options.h"
#include "encoder/encodings.h"
#include "solver/budget.h"
#include "solver/sat/sat_solver.h"

namespace dealproof {

// One CNF. Shares are counted in conflicts, so that a plan runs the same on any machine.
struct Attempt {
  const Encoding* encoding = nullptr;
  EncodingRequest request;
  AtMostOne at_most_one = AtMostOne::kDefault;
  uint64_t conflicts = kNoWorkLimit;
  SatSolver::Options tuning;
  std::vector<Model> refinements;  // The CNF starts with the clauses that these models called for.

  // What having no model shows, and what having one shows.
  bool proves_a_loss() const { return encoding->complete && request.hold_limit == kNoHoldLimit; }
  bool finds_a_win() const { return request.horizon == kNoHorizon; }
};

using Plan = std::vector<Attempt>;

// Restricted attempts come first, each with a share. Those without one follow, best first; a later
// one is for when the earlier ones are too large, or end at a horizon. Throws InputError for a bad
// encoding name.
Plan PlanToWin(const Instance& instance, const EncodingOptions& options);

// The attempts of PlanToWin that can prove a loss.
Plan PlanToProve(const Instance& instance, const EncodingOptions& options);

// Whole CNFs: not lazy, and with no hold limit or horizon. Restricted only if that one is named.
Plan PlanToExport(const Instance& instance, const EncodingOptions& options);

// Under Goal::kScore. Empty if the named encoding is restricted.
Plan PlanToScore(const Instance& instance, const EncodingOptions& options);

}  // namespace dealproof
