// The ways of judging a position of Golf that has a legal step. Each fills in what it can of the
// judgment, and throws OutOfEffort.
#pragma once

#include "games/rules/golf_view.h"
#include "solver/odds/judgment.h"

namespace dealproof::odds {

using GolfJudgment = Judgment<int>;

// Exact, for an open tableau.
void JudgeBySweep(const GolfView& view, Effort& effort, GolfJudgment& judgment);

// Exact, with the cards left too, and also with face-down cards; but only for small positions.
void JudgeByExpectimax(const GolfView& view, Effort& effort, GolfJudgment& judgment);

// Estimates for an open tableau, from games by a plan. Where the plan has no chance, there is none.
void JudgeByPlan(const GolfView& view, int games, Effort& effort, GolfJudgment& judgment);

// Estimates from games of the quick player, for the steps that are not exact yet. In a hopeless
// position it finds the cards left instead. If the effort runs out, it keeps the games so far.
void JudgeByGames(const GolfView& view, int games, Effort& effort, GolfJudgment& judgment);

// By whichever of these the work allows.
GolfJudgment JudgePosition(const GolfView& view, const Care& care, Effort& effort);

}  // namespace dealproof::odds
