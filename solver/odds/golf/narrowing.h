// Finds the tableaux that matter at each stage, so that chances are worked out for few of them.
//
// A tableau matters at a stage if play can reach it there and can still win from it. Leaving out
// the others changes no chance: one that cannot be reached is never asked for, and one that cannot
// be won has the chance 0, which is what a missing one counts as. Both tests allow drawing at any
// time. Where the rules are stricter, that only keeps more tableaux than need be.
#pragma once

#include "solver/odds/golf/stages.h"

namespace dealproof::odds {

// Returns the bytes that the stages then hold.
size_t Narrow(const GolfView& view, const Tableaux& tableaux, Stages& stages, Effort& effort);

}  // namespace dealproof::odds
