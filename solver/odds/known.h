// Advice where nothing is hidden. Every chance is then 0 or 1, and the solver decides which.
#pragma once

#include <vector>

#include "solver/analysis/hints.h"
#include "solver/odds/judgment.h"

namespace dealproof::odds {

struct KnownPosition {
  std::vector<MoveVerdict> moves;
  PlayOrder line;  // A win, or for a lost game the best that was found.
};

KnownPosition DecideKnown(const Instance& position, Effort& effort);

// The moves come in the order of the legal steps.
template <typename Step>
void TakeVerdicts(const KnownPosition& known, Judgment<Step>& judgment) {
  for (size_t i = 0; i < known.moves.size(); ++i) {
    if (known.moves[i].verdict == Verdict::kUndecided) continue;
    judgment.steps[i].chance = Chance::Exact(known.moves[i].verdict == Verdict::kWinnable ? 1 : 0);
  }
  judgment.method = "search with every card known";
}

}  // namespace dealproof::odds
