#include "client/survey/tally.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "client/printing.h"
#include "client/terminal.h"

namespace dealproof {
namespace {

constexpr double kZ95 = 1.959963984540054;

double WilsonEnd(uint64_t successes, uint64_t trials, double z) {
  const auto n = static_cast<double>(trials);
  const double p = static_cast<double>(successes) / n;
  const double spread = z * std::sqrt(p * (1 - p) / n + z * z / (4 * n * n));
  return std::clamp((p + z * z / (2 * n) + spread) / (1 + z * z / n), 0.0, 1.0);
}

double ShareOf(uint64_t count, const Tally& tally) {
  return static_cast<double>(count) / static_cast<double>(std::max<uint64_t>(tally.deals(), 1));
}

}  // namespace

void Tally::Add(Verdict verdict) {
  ++(verdict == Verdict::kWinnable     ? winnable
     : verdict == Verdict::kUnwinnable ? unwinnable
                                       : undecided);
}

Interval WinnableInterval(const Tally& tally) {
  if (tally.deals() == 0) return {};
  return {WilsonEnd(tally.winnable, tally.deals(), -kZ95),
          WilsonEnd(tally.winnable + tally.undecided, tally.deals(), kZ95)};
}

std::string SummaryText(const SurveySummary& summary) {
  const Tally& tally = summary.tally;
  const DealNumber missing = summary.range.size() - tally.deals();
  std::string text =
      Labelled("Deals", fmt::format("{} in {}..{}{}", Grouped(tally.deals()), summary.range.first,
                                    summary.range.last,
                                    missing > 0 ? fmt::format(", with {} missing", missing) : ""));
  if (!summary.rules.empty()) text += Labelled("Rules", summary.rules);
  for (const auto& [verdict, count] : {std::pair(Verdict::kWinnable, tally.winnable),
                                       std::pair(Verdict::kUnwinnable, tally.unwinnable),
                                       std::pair(Verdict::kUndecided, tally.undecided)}) {
    text += fmt::format("  {:<11}{:>13}{:>10.3f}%\n", ToString(verdict), Grouped(count),
                        100 * ShareOf(count, tally));
  }
  const Interval interval = WinnableInterval(tally);
  return text +
         Labelled("Share",
                  fmt::format("{:.3f}% winnable; 95% interval {:.3f}% to {:.3f}%{}",
                              100 * ShareOf(tally.winnable, tally), 100 * interval.low,
                              100 * interval.high,
                              tally.undecided > 0 ? ", widened by the undecided deals" : ""));
}

std::string SummaryJson(const SurveySummary& summary) {
  const Tally& tally = summary.tally;
  const Interval interval = WinnableInterval(tally);
  const nlohmann::ordered_json json = {
      {"rules", summary.rules},
      {"firstDeal", ToDecimal(summary.range.first)},
      {"lastDeal", ToDecimal(summary.range.last)},
      {"complete", summary.range.size() == tally.deals()},
      {"deals", tally.deals()},
      {"winnable", tally.winnable},
      {"unwinnable", tally.unwinnable},
      {"undecided", tally.undecided},
      {"winnableShare", ShareOf(tally.winnable, tally)},
      {"interval95", {{"low", interval.low}, {"high", interval.high}}}};
  return json.dump(2) + '\n';
}

}  // namespace dealproof
