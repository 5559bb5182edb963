#pragma once

#include "games/rules/golf.h"
#include "solver/search/golf/goal.h"

namespace dealproof::golf {

// Exact search for instances of any size, in whatever memory there is. A node is a move made.
Finding SearchDepthFirst(const GolfInstance& instance, const Goal& goal, Meter& meter);

}  // namespace dealproof::golf
