// A beam for the game as it is mostly played: alone, with up to eight cards in hand and two piles
// of each kind. A state is 16 bytes, and takes a fraction of a Sweep's time. It only finds wins.
#pragma once

#include <cstddef>
#include <memory>

#include "solver/search/the_game/forecast.h"
#include "solver/search/the_game/sweep.h"

namespace dealproof::the_game {

inline constexpr int kPackedStatesPerNode = 2;

bool PacksIntoBeam(const StateGraph& graph);

// As StartSweep and WidestSweep, for a plan that leaves no card. The result is never exact.
std::unique_ptr<Sweep> StartPackedBeam(const StateGraph& graph, const SweepPlan& plan,
                                       const Forecast& forecast, EffortMeter& meter);
int WidestPackedBeam(size_t memory);

}  // namespace dealproof::the_game
