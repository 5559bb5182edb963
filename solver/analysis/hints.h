// Hints for a position of either game: whether it can still be won, the verdict after each legal
// move, and for a lost game the move that lost it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "solver/answer.h"

namespace dealproof {

// Decides one instance within a budget, by any engine, and reports all the work that it spent.
using Judge = std::function<Answer(const Instance&, const Budget&)>;

// The moves made so far in an instance.
struct Position {
  PlayOrder played;
  bool turn_ended = false;  // The Game: the turn of the last move is over.
};

struct EndTurn {
  bool operator==(const EndTurn&) const = default;
};

using Move = std::variant<GolfMove, TheGameMove, EndTurn>;

struct MoveVerdict {
  Move move;
  Verdict verdict = Verdict::kUndecided;  // Of the position after the move.
};

// The game could be won before `move` and is proved lost after it.
struct LosingMove {
  int number = 0;  // From 1 in Position::played. For EndTurn, the move that it came after.
  Move move;
  Move instead;  // Keeps the win.
};

struct Hints {
  Answer position;  // Its moves are a winning continuation; its work and time are the whole
                    // analysis's.
  bool won = false;
  bool lost_from_start = false;     // Proved unwinnable before any move was played.
  std::vector<MoveVerdict> moves;   // Every legal move, a draw and ending the turn included.
  std::optional<Move> recommended;  // The first move of the winning continuation.
  std::optional<LosingMove> losing_move;
  Limit losing_move_limit = Limit::kNone;  // What kept it from being found.
};

// Budget::work bounds the whole call. Each move that the position's own answer does not settle gets
// at most `work_per_move` of it, or with 0 a default: no bound of its own for Golf, and a small one
// for The Game, whose moves may then stay undecided. Every winnable verdict rests on a replayed
// line. Throws InputError("played", ...) for an illegal move.
Hints Analyze(const Instance& instance, const Position& position, const Judge& judge,
              const Budget& budget, uint64_t work_per_move = 0);

}  // namespace dealproof
