#pragma once

#include <memory>

#include "games/rules/golf.h"
#include "solver/search/golf/goal.h"

namespace dealproof::golf {

// Exact search for instances of any size, in whatever memory there is. A node is a move made. It
// can pause at any node.
// It leaves `spared` bytes of the budget's memory to others.
std::unique_ptr<Pursuit> StartDepthFirst(const GolfInstance& instance, const Goal& goal,
                                         NodeMeter& meter, size_t spared = 0);

}  // namespace dealproof::golf
