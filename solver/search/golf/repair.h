// A local search for wide tableaus. It only finds wins.
//
// In a wide tableau most moves are good for long, and a search from the first move on learns at the
// very end that a few cards are stranded. This holds one order of all the cards from the start,
// faults and all, and moves stretches of it about until it has none. A fault is a card that does
// not fit on the one before it, a card that comes before one that covers it, or a draw that the
// rules forbid. A fault that lasts grows in weight, until mending it is worth making others.
#pragma once

#include <memory>

#include "games/rules/golf.h"
#include "solver/search/golf/goal.h"

namespace dealproof::golf {

bool SuitsRepair(const GolfInstance& instance);

// Ends only with a win or at the meter's limit. A node is about two changes weighed, or less of a
// long one. It can pause at any change.
std::unique_ptr<Pursuit> StartRepair(const GolfInstance& instance, NodeMeter& meter);

}  // namespace dealproof::golf
