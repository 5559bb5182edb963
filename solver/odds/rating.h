// Difficulty as the win rate of the player `good`.
#pragma once

#include <optional>

#include "games/rules/interval.h"
#include "games/rules/partial_deal.h"
#include "solver/analysis/difficulty.h"

namespace dealproof::odds {

// The bands are calibrated with so many games of each deal.
inline constexpr int kGamesOfBands = 200;

struct Rating {
  WinTally games;
  std::optional<Band> band;  // Only for a preset's own rules, shape and face-down cards.

  // What bands are cut by. Where wins are rare, the cards left tell more.
  double ease() const { return games.win_rate() - games.cards_left() / 1000; }
};

// The same on every machine. Nothing if `stop`, which may be null, is raised first.
std::optional<Rating> RateByGoodPlay(const PartialDeal& deal, int games, const StopSignal* stop);

}  // namespace dealproof::odds
