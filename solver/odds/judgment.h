// What the methods of advice fill in, for the steps of either game.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "games/rules/interval.h"
#include "solver/odds/effort.h"

namespace dealproof::odds {

// Exact: the chance of the best possible play. Otherwise an estimate, for some player, with a 95%
// interval. Only an exact one is ever 0 or 1.
struct Chance {
  static constexpr double kLeastEstimate = 1e-6;

  double value = 0.5;
  Interval interval;
  bool exact = false;

  static Chance Exact(double value) { return {value, {value, value}, true}; }
  static Chance Estimate(double value, Interval interval) {
    value = std::clamp(value, kLeastEstimate, 1 - kLeastEstimate);
    return {value, {std::clamp(interval.low, 0.0, value), std::clamp(interval.high, value, 1.0)}};
  }
  static Chance OfGames(int wins, int games) {
    if (games == 0) return Estimate(0, {});
    return Estimate(static_cast<double>(wins) / games, WilsonInterval(wins, games));
  }

  bool none() const { return value == 0; }
};

template <typename Step>
struct JudgedStep {
  Step step;
  Chance chance = Chance::OfGames(0, 0);
  std::optional<double> cards_left;  // As expected at the end, if the method knows.
};

inline constexpr std::string_view kGoodWithoutSlips = "the player good, without its slips";

template <typename Step>
struct Judgment {
  std::vector<JudgedStep<Step>> steps;  // Every legal one.
  std::vector<Step> line;               // The recommended step, and the rest of its run or turn.
  bool firm = true;                     // The rest is as well founded as its first step.
  std::string_view method;
  std::string_view player = kGoodWithoutSlips;  // Whom the estimates are for.
  Limit limit = Limit::kNone;                   // Why not all chances are exact.

  explicit Judgment(const std::vector<Step>& legal) {
    for (const Step& step : legal) steps.push_back({step});
  }

  bool exact() const {
    return std::ranges::all_of(steps, [](const auto& one) { return one.chance.exact; });
  }
  bool hopeless() const {
    return std::ranges::all_of(steps, [](const auto& one) { return one.chance.none(); });
  }
  // The first with the best chance, and among those with the fewest cards left.
  size_t Best() const { return std::ranges::min_element(steps, {}, Rank) - steps.begin(); }
  static std::pair<double, double> Rank(const JudgedStep<Step>& one) {
    return {-one.chance.value, one.cards_left.value_or(0)};
  }
};

// The work of one piece of advice, unless the budget states it.
inline constexpr uint64_t kUsualWork = 4'000'000;

struct Care {
  uint64_t work = kUsualWork;
  bool exact_only = false;   // Spend all of the work on exact chances, and estimate nothing.
  bool choice_only = false;  // Leave out work that cannot change the line.
};

}  // namespace dealproof::odds
