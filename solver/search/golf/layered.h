#pragma once

#include "games/rules/golf.h"
#include "solver/search/golf/goal.h"

namespace dealproof::golf {

// Exact search in at least the WordsToPack of the instance. A node is a tableau expanded. It
// forgets nothing, so it may end with Limit::kMemory.
Finding SearchLayered(const GolfInstance& instance, const Goal& goal, Meter& meter, int words);

}  // namespace dealproof::golf
