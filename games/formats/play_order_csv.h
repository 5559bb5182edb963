// Play orders as CSV: `card,from` for Golf, `turn,card,pile,player` for The Game.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/rules/instance.h"

namespace dealproof {

struct ReadMoves {
  PlayOrder moves;
  bool turn_ended = false;  // The last row is the card `end`.
  std::vector<int> lines;   // The line of each move.
};

// `allow_end` admits the card `end` of hint files, after which a row must start a new turn. It may
// come first only in a position whose turn is `under_way`. Whether the moves are legal is for the
// replay to say. Throws InputError naming the line.
ReadMoves ReadPlayOrder(std::string_view clean_text, Game game, bool allow_end,
                        bool under_way = false);

// The header, then a row for each move.
std::string WritePlayOrder(const PlayOrder& moves);

// These end in no newline, so that a caller can add columns.
std::string CsvHeader(Game game);
std::string CsvRow(const GolfMove& move);
std::string CsvRow(const TheGameMove& move);

}  // namespace dealproof
