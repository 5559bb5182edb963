// A play order to look at in a browser.
#pragma once

#include <string>
#include <string_view>

#include "games/rules/instance.h"

namespace dealproof {

// One self-contained HTML page that draws the cards and steps through the moves, which may be none
// or may stop short of a win. The title and the summary are plain text. Throws InputError if a move
// is illegal.
std::string ReplayPage(const Instance& instance, const PlayOrder& moves, std::string_view title,
                       std::string_view summary);

}  // namespace dealproof
