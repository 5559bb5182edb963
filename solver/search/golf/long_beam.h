// Beams for deals that are too large to pack, such as a few very tall columns. They only find wins.
//
// Depth-first search cannot undo a poor choice made hundreds of cards ago. For each number of cards
// taken, a beam keeps the positions that most orders of all the cards pass through, of those that
// are legal so far. That measure prefers few draws, columns that are worn down evenly, and
// positions that many lines lead to.
#pragma once

#include <cstddef>
#include <memory>

#include "games/rules/golf.h"
#include "solver/search/golf/goal.h"

namespace dealproof::golf {

bool SuitsLongBeams(const GolfInstance& instance);

// Runs ever wider beams, and ends with Limit::kMemory after the widest that fits. A node is a
// position expanded. It can pause between layers.
std::unique_ptr<Pursuit> StartLongBeams(const GolfInstance& instance, NodeMeter& meter,
                                        size_t memory);

}  // namespace dealproof::golf
