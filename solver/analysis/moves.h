// One move at a time in either game, with ending a turn as a move of its own. A position is an
// instance, and a line is a play order from it.
#pragma once

#include <span>
#include <vector>

#include "solver/analysis/hints.h"

namespace dealproof {

// More legal moves than this in one position are refused.
inline constexpr int kMostLegalMoves = 100'000;

// The position's moves in order, with each end of a turn. Throws InputError if one is illegal.
std::vector<Move> MovesPlayed(const Instance& instance, const Position& position);

// Cards first, then the draw or the end of the turn. Throws InputError past kMostLegalMoves.
std::vector<Move> LegalMoves(const Instance& instance);

// The position after legal moves.
Instance After(const Instance& instance, std::span<const Move> moves);

// Whether two moves of one position do the same. A user's move may lack its suit or its player.
bool SameMove(const Move& a, const Move& b);

// Of a line that is not empty.
Move FirstMove(const Instance& instance, const PlayOrder& line);

// The line of the position before `move` that makes it and goes on with `rest`.
PlayOrder Prepend(const Move& move, PlayOrder rest);

// Guesses at a win of `after`, which `move` led to, from a `win` of the position before: they bring
// the move forward and keep the rest in order. The guesses may be illegal.
std::vector<PlayOrder> Adapt(const PlayOrder& win, const Move& move, const Instance& after);

}  // namespace dealproof
