#include "games/rules/interval.h"

#include <algorithm>
#include <cmath>

namespace dealproof {

Interval WilsonInterval(double successes, double trials) {
  if (trials == 0) return {};
  const double p = successes / trials;
  const double pull = kErrors95 * kErrors95 / trials;
  const double spread = std::sqrt(pull * (p * (1 - p) + pull / 4));
  return {std::clamp((p + pull / 2 - spread) / (1 + pull), 0.0, p),
          std::clamp((p + pull / 2 + spread) / (1 + pull), p, 1.0)};
}

void WinTally::AddDeal(uint64_t games, uint64_t wins, uint64_t cards_left) {
  if (games == 0) return;
  ++deals_;
  games_ += games;
  wins_ += wins;
  cards_left_ += cards_left;
  const auto won = static_cast<double>(wins);
  squared_rates_ += won * won / static_cast<double>(games);
}

Interval WinTally::interval() const {
  const double p = win_rate();
  auto trials = static_cast<double>(games_);
  if (deals_ > 1) {
    const auto deals = static_cast<double>(deals_);
    const double variance = (squared_rates_ / trials - p * p) / (deals - 1);
    trials = variance > 0 ? std::clamp(p * (1 - p) / variance, deals, trials) : deals;
  }
  return WilsonInterval(p * trials, trials);
}

double WinTally::PerGame(uint64_t total) const {
  return static_cast<double>(total) / static_cast<double>(std::max<uint64_t>(games_, 1));
}

}  // namespace dealproof
