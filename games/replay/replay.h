// The checker. It reads the rules and the cards as the user stated them, and calls none of the move
// logic that the engines use (MoveTable, Accepts, the cover graph, the position classes), so that a
// mistake there cannot vouch for itself. It takes about linear time under every rule.
#pragma once

#include <string>

#include "games/rules/input_error.h"
#include "games/rules/instance.h"

namespace dealproof {

enum class Outcome { kWins, kUnfinished, kIllegal };

struct ReplayResult {
  Outcome outcome = Outcome::kUnfinished;
  int cards_left = 0;    // After the last legal move.
  int draws = 0;         // Golf: cards drawn from the stock.
  int illegal_move = 0;  // From 1. One past the last move when ending the turn is what is illegal.
  std::string reason;
};

ReplayResult Replay(const GolfInstance& instance, const GolfPlayOrder& moves);

// Replays the instance's history and then the moves, and counts moves from the start of the deal.
// A play order may stop in mid-turn.
ReplayResult Replay(const TheGameInstance& instance, const TheGamePlayOrder& moves);

inline ReplayResult Replay(const Instance& instance, const PlayOrder& moves) {
  if (instance.index() != moves.index()) {
    throw InputError("play_order", "the moves are not of the instance's game");
  }
  return WithMoves(instance, moves,
                   [](const auto& deal, const auto& order) { return Replay(deal, order); });
}

}  // namespace dealproof
