// Advice for a player who cannot see hidden cards: the chance after each legal move, the move to
// make, and the moves that cost the most so far. docs/advice.md describes the methods.
//
// This file alone handles the deal. The methods are given views, which hold no hidden card.
#pragma once

#include <optional>
#include <vector>

#include "games/rules/partial_deal.h"
#include "solver/analysis/hints.h"
#include "solver/odds/judgment.h"

namespace dealproof::odds {

// A draw's card is kUnseenCard.
using MoveChance = JudgedStep<Move>;

struct Mistake {
  int number = 0;  // As LosingMove::number.
  MoveChance played;
  MoveChance better;

  double cost() const { return better.chance.value - played.chance.value; }
};

struct Advice {
  Chance chance;  // Of the position.
  bool won = false;
  std::vector<MoveChance> moves;  // The recommended one first, and then from the best.
  std::vector<Move> line;         // It, and the rest of its run or turn.
  std::string_view method;
  std::string_view player;     // Whom the estimates are for.
  Limit limit = Limit::kNone;  // Why not all chances are exact.
  int forgotten = 0;  // Cards that are out of the game, but that the player takes as unseen.
  uint64_t work = 0;  // These two are without the review.
  double seconds = 0;
  std::vector<Mistake> mistakes;      // The dearest first.
  Limit review_limit = Limit::kNone;  // What ended the review early.
};

struct AdviceOptions {
  bool exact = false;  // Without a limit on work, unless the budget has one.
  bool review = false;
};

// Budget::work is for each position that is judged, and without a limit it is kUsualWork. Throws
// InputError for an illegal move, and for a card that the player sees but the deal leaves unseen.
Advice Advise(const PartialDeal& deal, const Position& position, const AdviceOptions& options,
              const Budget& budget);

}  // namespace dealproof::odds
