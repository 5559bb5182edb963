#pragma once

#include <memory>

#include "games/rules/golf.h"
#include "solver/search/golf/goal.h"
#include "solver/spare_core.h"

namespace dealproof::golf {

// Beams only find lines sooner. Without them, a test sees the part that proves losses on its own.
enum class Beams { kOn, kOff };

// Exact search in at least the WordsToPack of the instance. A node is a tableau expanded, and it
// can pause between layers. It forgets nothing, so it may end with Limit::kMemory, and is null if
// not even its tables fit. Large layers use the spare cores, which change neither line nor work.
std::unique_ptr<Pursuit> StartLayered(const GolfInstance& instance, const Goal& goal,
                                      NodeMeter& meter, int words, Beams beams = Beams::kOn,
                                      const SpareCore& spare_core = {});

}  // namespace dealproof::golf
