// The human-like players behind difficulty. They decide by what a person at the table can see, by
// simple habits, and with some carelessness drawn from `random`. docs/analysis.md describes them.
#pragma once

#include <optional>
#include <vector>

#include "games/rules/instance.h"
#include "games/rules/random.h"
#include "solver/budget.h"

namespace dealproof {

// One game, played until it is won or no move is left. Nothing if `stop` is raised first. Golf's
// columns lie face up and its slots face down, unless that is given for each node.
std::optional<GolfPlayOrder> PlayLikeAPerson(const GolfInstance& instance, Random& random,
                                             const StopSignal* stop);
std::optional<GolfPlayOrder> PlayLikeAPerson(const GolfInstance& instance,
                                             const std::vector<bool>& face_down, Random& random,
                                             const StopSignal* stop);
std::optional<TheGamePlayOrder> PlayLikeAPerson(const TheGameInstance& instance, Random& random,
                                                const StopSignal* stop);

}  // namespace dealproof
