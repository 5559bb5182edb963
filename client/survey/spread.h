// Runs a survey as several streams at once, each over a block of deals, and puts their verdicts
// back in order. gRPC spreads the streams over the replicas. When a stream fails, the rest of its
// block is sent again; the service streams in order, so no deal is lost or doubled.
#pragma once

#include <functional>
#include <span>

#include "client/instance_flags.h"
#include "client/service.h"

namespace dealproof {

struct SurveyedDeal {
  v1::Verdict verdict;
  v1::Limit limit;
};

struct SpreadSurvey {
  v1::SurveyRequest request;  // All but the deals.
  DealRange range;
  int streams = 0;  // 0: enough to keep every server busy.
  // Gets consecutive verdicts, from range.first on.
  std::function<void(std::span<const SurveyedDeal>)> take;
  // Called ten times a second. Returning false ends the survey early.
  std::function<bool()> tick;
};

// `take` and `tick` run on the calling thread. Throws as ThrowIfFailed does.
void RunSurvey(Service& service, const SpreadSurvey& survey);

}  // namespace dealproof
