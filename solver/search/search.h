// Native search. Play orders are not replayed here; Solve does that.
#pragma once

#include "solver/answer.h"

namespace dealproof {

// Decides the instance within the budget. "Unwinnable" comes only from an exhaustive search.
Answer Search(const GolfInstance& instance, const Budget& budget);
Answer Search(const TheGameInstance& instance, const Budget& budget);

// Finds the best score. Answer::score is always set, and is the best line so far at a limit.
Answer SearchBest(const GolfInstance& instance, const Budget& budget);
Answer SearchBest(const TheGameInstance& instance, const Budget& budget);

}  // namespace dealproof
