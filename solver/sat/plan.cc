#include "solver/sat/plan.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "games/rules/the_game_position.h"

namespace dealproof {
namespace {

constexpr std::string_view kFreePiles = "free-piles";
constexpr std::string_view kHolding = "holding";
constexpr std::string_view kLazySuccessor = "lazy-successor";
constexpr std::string_view kRankOrder = "rank-order";
constexpr std::string_view kStockIndexed = "stock-indexed";
constexpr std::string_view kSuccessor = "successor";
constexpr std::string_view kTimeIndexed = "time-indexed";
constexpr std::string_view kTimeIndexedPlain = "time-indexed-plain";

// In conflicts, for each round through the hold limits.
constexpr auto kHoldingShares = std::to_array<uint64_t>({3'000, 15'000, 75'000, 400'000});

bool HasGraphPile(const TheGameInstance& instance) {
  return std::ranges::count(instance.rules().piles, PileKind::kGraph, &Pile::kind) > 0;
}

// An order of all pairs of cards pays for itself only on a small tableau.
std::vector<std::string_view> BestFirst(const GolfInstance& instance) {
  constexpr int kSmallTableau = 100;
  if (instance.size() > kSmallTableau) return {kStockIndexed, kSuccessor, kTimeIndexedPlain};
  return {kRankOrder, instance.stock().empty() ? kTimeIndexed : kSuccessor, kStockIndexed};
}

std::vector<std::string_view> BestFirst(const TheGameInstance& instance) {
  if (HasGraphPile(instance)) return {kLazySuccessor, kSuccessor, kTimeIndexed};
  return {kHolding, kFreePiles, kTimeIndexed};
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

// Most runs are short, and restarting often costs them more than it gains. Long refutations need
// it.
SatSolver::Options TuningOf(const Encoding& encoding) {
  if (encoding.name == kRankOrder) return {};
  // A large deal falls into many parts, which a long jump back would have to assign again.
  if (encoding.name == kStockIndexed) {
    return {{"stabilizeonly", 1}, {"bumpreason", 0}, {"chronoalways", 1}};
  }
  if (encoding.game == Game::kGolf) return {{"stabilizeonly", 1}, {"bumpreason", 0}, {"chrono", 0}};
  if (encoding.name == kHolding) return {{"stabilizeonly", 1}};
  if (encoding.name == kFreePiles) return {{"stabilize", 0}, {"phase", 0}};
  if (encoding.name == kLazySuccessor) return {{"phase", 0}};
  return {};
}

Attempt AttemptWith(const Encoding& encoding, const EncodingOptions& options, Goal goal) {
  return {.encoding = &encoding,
          .request = {.goal = goal, .symmetry_breaking = options.symmetry_breaking.value_or(true)},
          .at_most_one = options.at_most_one,
          .tuning = TuningOf(encoding)};
}

// A tight limit on holding is solved or refuted quickly, and a loose one slowly.
void AddHoldLimits(const TheGameInstance& instance, Attempt attempt,
                   std::span<const uint64_t> shares, Plan& plan) {
  const int hand = instance.rules().hand;
  const int play = instance.rules().play;
  const int mean_hold = (hand + play - 1) / play;
  attempt.tuning = TuningOf(FindEncoding(kHolding, instance));
  for (const uint64_t share : shares) {
    for (const int extra : {-1, 0, 1, 2, 4, 7, 11, 19}) {
      attempt.request.hold_limit = 2 * mean_hold + extra;
      attempt.conflicts = share;
      plan.push_back(attempt);
      if (attempt.request.hold_limit >= instance.card_count()) break;  // It limits nothing.
    }
  }
}

// A lost deal is usually lost well before its end, and the moves after that only slow the solver.
void AddHorizons(const TheGameInstance& instance, Attempt attempt, Plan& plan) {
  constexpr int kFewestMoves = 10;
  const int cards = TheGamePosition(instance).cards_left();
  for (const int sixteenths : {7, 10, 13}) {
    attempt.request.horizon = cards * sixteenths / 16;
    if (attempt.request.horizon >= kFewestMoves) plan.push_back(attempt);
  }
}

}  // namespace

Plan PlanToWin(const Instance& instance, const EncodingOptions& options) {
  Plan plan;
  const bool named = !options.encoding.empty();
  const auto* the_game = std::get_if<TheGameInstance>(&instance);
  for (const Encoding* encoding : ChosenEncodings(instance, options.encoding)) {
    Attempt attempt = AttemptWith(*encoding, options, Goal::kWin);
    attempt.request.lazy = encoding->name == kLazySuccessor;
    if (encoding->name == kHolding) {
      AddHoldLimits(*the_game, attempt, kHoldingShares, plan);
    } else if (encoding->name == kFreePiles) {
      AddHorizons(*the_game, attempt, plan);
    } else if (encoding->name == kTimeIndexed && named && the_game && !HasGraphPile(*the_game)) {
      AddHoldLimits(*the_game, attempt, std::span(kHoldingShares).first(2), plan);
    }
    if (encoding->complete || named) plan.push_back(attempt);
  }
  return plan;
}

Plan PlanToProve(const Instance& instance, const EncodingOptions& options) {
  Plan plan = PlanToWin(instance, options);
  std::erase_if(plan, [](const Attempt& attempt) { return !attempt.proves_a_loss(); });
  return plan;
}

Plan PlanToExport(const Instance& instance, const EncodingOptions& options) {
  Plan plan;
  for (const Encoding* encoding : ChosenEncodings(instance, options.encoding)) {
    // Scripts rely on the default, so it stays among the encodings of release 1.
    const bool is_newer = encoding->name == kLazySuccessor || encoding->name == kFreePiles ||
                          encoding->name == kRankOrder;
    if (!options.encoding.empty() || (encoding->complete && !is_newer)) {
      plan.push_back(AttemptWith(*encoding, options, Goal::kWin));
    }
  }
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
