#include "solver/sat/plan.h"

#include <algorithm>
#include <string_view>

namespace dealproof {
namespace {

constexpr std::string_view kHolding = "holding";
constexpr std::string_view kStockIndexed = "stock-indexed";
constexpr std::string_view kSuccessor = "successor";
constexpr std::string_view kTimeIndexed = "time-indexed";
constexpr std::string_view kTimeIndexedPlain = "time-indexed-plain";

// An order of all pairs of cards pays for itself only on a small tableau.
std::vector<std::string_view> BestFirst(const GolfInstance& instance) {
  constexpr int kSmallTableau = 100;
  if (instance.size() > kSmallTableau) return {kStockIndexed, kSuccessor, kTimeIndexedPlain};
  return {instance.stock().empty() ? kTimeIndexed : kSuccessor, kStockIndexed};
}

std::vector<std::string_view> BestFirst(const TheGameInstance& instance) {
  const std::vector<Pile>& piles = instance.rules().piles;
  if (std::ranges::find(piles, PileKind::kGraph, &Pile::kind) != piles.end()) {
    return {kSuccessor, kTimeIndexed};
  }
  return {kHolding, kTimeIndexed};
}

std::vector<const Encoding*> ChosenEncodings(const Instance& instance, std::string_view name) {
  if (!name.empty()) return {&FindEncoding(name, instance)};
  std::vector<const Encoding*> chosen;
  for (const auto best : std::visit([](const auto& deal) { return BestFirst(deal); }, instance)) {
    for (const Encoding& encoding : Encodings()) {
      if (encoding.name == best && encoding.Expresses(instance)) chosen.push_back(&encoding);
    }
  }
  return chosen;
}

Attempt AttemptWith(const Encoding& encoding, const EncodingOptions& options, Goal goal) {
  return {.encoding = &encoding,
          .request = {.goal = goal, .symmetry_breaking = options.symmetry_breaking.value_or(true)},
          .at_most_one = options.at_most_one};
}

// A tight limit on holding is solved or refuted quickly, and a loose one slowly.
void AddHoldLimits(const TheGameInstance& instance, Attempt attempt, Plan& plan) {
  const int hand = instance.rules().hand;
  const int play = instance.rules().play;
  const int mean_hold = (hand + play - 1) / play;
  for (const uint64_t share : {3'000, 15'000, 75'000, 400'000}) {
    for (const int extra : {5, 6, 7, 8, 10, 12, 15, 20, 30}) {
      attempt.request.hold_limit = mean_hold + extra;
      attempt.conflicts = share;
      plan.push_back(attempt);
    }
  }
}

}  // namespace

Plan PlanToWin(const Instance& instance, const EncodingOptions& options) {
  Plan plan;
  for (const Encoding* encoding : ChosenEncodings(instance, options.encoding)) {
    const Attempt attempt = AttemptWith(*encoding, options, Goal::kWin);
    if (encoding->name == kHolding)
      AddHoldLimits(std::get<TheGameInstance>(instance), attempt, plan);
    if (encoding->complete || !options.encoding.empty()) plan.push_back(attempt);
  }
  return plan;
}

Plan PlanWithoutShares(const Instance& instance, const EncodingOptions& options) {
  Plan plan = PlanToWin(instance, options);
  std::erase_if(plan, [](const Attempt& attempt) { return attempt.conflicts != kNoWorkLimit; });
  return plan;
}

Plan PlanToScore(const Instance& instance, const EncodingOptions& options) {
  Plan plan;
  const std::vector<const Encoding*> chosen = ChosenEncodings(instance, options.encoding);
  for (const Encoding* encoding : chosen) {
    if (encoding->scores) plan.push_back(AttemptWith(*encoding, options, Goal::kScore));
  }
  if (plan.empty() && chosen.back()->complete) {
    plan.push_back(AttemptWith(FindEncoding(kTimeIndexed, instance), options, Goal::kScore));
  }
  return plan;
}

}  // namespace dealproof
