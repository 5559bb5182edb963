// The moves of a game, as CSV or as a bare list of cards.
#pragma once

#include "games/formats/play_order_csv.h"
#include "games/rules/partial_deal.h"

namespace dealproof {

// As ReadPlayOrder, but also takes a list of cards with the word `draw`, which in The Game ends a
// turn. A card that could be more than one move is refused. The list is read as far as its first
// illegal move, which is for the replay to name. A draw of a stand-in must name its card.
ReadMoves ReadHistory(std::string_view clean_text, const Instance& instance, bool allow_end,
                      const StandIns& stand_ins = {});

}  // namespace dealproof
