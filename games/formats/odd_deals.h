// What to say beside the verdict of a deal that is not quite its preset's, in any format.
#pragma once

#include <string>
#include <vector>

#include "games/rules/draft.h"

namespace dealproof {

// On a tableau, a stock or a foundation that the preset would not deal.
std::vector<std::string> NotesOnShape(const GolfInstance& golf, const Draft& draft);

// On the rules that were taken from a position, or assumed for it.
std::vector<std::string> NotesOnShape(const TheGameInstance& game, const Draft& draft);

}  // namespace dealproof
