// How a run spreads from its base, one rank at a time. The rules imply all of this, but without it
// a solver spends most of its time on chains such as 7, 8, 7, 8 that close on themselves and touch
// no base.
//
// When a card goes only on a neighbouring rank, the ranks that a run has met so far form an arc
// around its base. So the first card of a new rank lands on the end of that arc, and the rank at
// that end was itself reached from the same side, or is the base's. On a 5, the first 8 lands on a
// 7, the first 7 on a 6, and the first 6 on a 5. A 9 that covers the first 8 cannot be played in
// between, so it is gone before the run, unless the run has come round the other way to take it.
//
//   Reaches(rank, step)   the run's first card of that rank lands on rank - step
//   FirstCard::chosen     and that card is this node
//
// It adds nothing under any other table, or for a run on an empty foundation.
#pragma once

#include <vector>

#include "encoder/golf/outlook.h"
#include "encoder/golf/rank_counts.h"
#include "encoder/golf/run_choice.h"

namespace dealproof {

struct FirstCard {
  int node;
  int run;
  Literal chosen;
};

std::vector<FirstCard> RunsSpreadFromTheirBases(const GolfOutlook& deal, const RunChoice& runs,
                                                const RankCounts& counts, Cnf& cnf);

}  // namespace dealproof
