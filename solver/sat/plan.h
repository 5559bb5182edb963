// Which encodings to try on an instance, in what order, and for how long.
#pragma once

#include <cstdint>
#include <vector>

#include "encoder/encoding_options.h"
#include "encoder/encodings.h"
#include "solver/budget.h"

namespace dealproof {

// One CNF. Shares are counted in conflicts, so that a plan runs the same on any machine.
struct Attempt {
  const Encoding* encoding = nullptr;
  EncodingRequest request;
  AtMostOne at_most_one = AtMostOne::kDefault;
  uint64_t conflicts = kNoWorkLimit;
};

using Plan = std::vector<Attempt>;

// Restricted attempts come first, each with a share. Those without one follow, best first; a later
// one is for when the earlier ones are too large. Throws InputError for a bad encoding name.
Plan PlanToWin(const Instance& instance, const EncodingOptions& options);

// The attempts of PlanToWin that have no share.
Plan PlanWithoutShares(const Instance& instance, const EncodingOptions& options);

// Under Goal::kScore. Empty if the named encoding is restricted.
Plan PlanToScore(const Instance& instance, const EncodingOptions& options);

}  // namespace dealproof
