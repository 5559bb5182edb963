#pragma once

#include "games/rules/golf.h"

namespace dealproof {

// Takes the tableau cards of a legal play order in the same order, but draws only while the next of
// them does not fit. No play order with that order of tableau cards draws fewer. When drawing is
// allowed only when stuck, every draw is forced and the order comes back as it is.
GolfPlayOrder WithoutNeedlessDraws(const GolfInstance& instance, const GolfPlayOrder& moves);

}  // namespace dealproof
