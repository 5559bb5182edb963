// The winnable share of a survey.
#pragma once

#include <cstdint>
#include <string>

#include "client/instance_flags.h"
#include "games/rules/interval.h"

namespace dealproof {

struct Tally {
  uint64_t winnable = 0;
  uint64_t unwinnable = 0;
  uint64_t undecided = 0;

  void Add(Verdict verdict);
  uint64_t deals() const { return winnable + unwinnable + undecided; }
};

// Wilson's 95% interval. Its low end takes every undecided deal as lost, and its high end as won.
Interval WinnableInterval(const Tally& tally);

struct SurveySummary {
  std::string rules;  // As in the survey file.
  DealRange range;
  Tally tally;
};

std::string SummaryText(const SurveySummary& summary);
std::string SummaryJson(const SurveySummary& summary);

}  // namespace dealproof
