// The ways of judging a position of The Game.
#pragma once

#include "solver/odds/judgment.h"
#include "solver/odds/the_game/table.h"

namespace dealproof::odds {

using TheGameJudgment = Judgment<TheGameStep>;

// Whether no hidden cards could save the game. False proves nothing. Throws OutOfEffort.
bool IsProvedLost(const TheGameView& view, Effort& effort);

// Exact for one player. With several it lets each see all hands that have been in play, so the
// chances are only upper bounds. For a position with a legal step; throws OutOfEffort.
void JudgeByExpectimax(const TheGameView& view, Effort& effort, TheGameJudgment& judgment);

// The turn of the quick player: the network's where it suits the rules. With kEndOfTurn last,
// unless the game ends within it. Throws OutOfEffort.
std::vector<TheGameStep> QuickTurn(const TheGameView& view, Effort& effort,
                                   Random* slips = nullptr);
// Such turns to the end of the game.
void PlayQuickly(TheGameTable& table, Effort& effort);

// By whichever method the work allows.
TheGameJudgment JudgePosition(const TheGameView& view, const Care& care, Effort& effort);

}  // namespace dealproof::odds
