#include "client/survey/tally.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "client/printing.h"
#include "client/terminal.h"

namespace dealproof {
namespace {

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
  const auto with_wins = [&](uint64_t wins) {
    return WilsonInterval(static_cast<double>(wins), static_cast<double>(tally.deals()));
  };
  return {with_wins(tally.winnable).low, with_wins(tally.winnable + tally.undecided).high};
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
