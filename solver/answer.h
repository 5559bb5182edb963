// What every engine returns.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "games/rules/instance.h"
#include "solver/budget.h"

namespace dealproof {

enum class Engine { kAuto, kSat, kSearch };

constexpr std::string_view ToString(Engine engine) {
  if (engine == Engine::kAuto) return "auto";
  return engine == Engine::kSat ? "sat" : "search";
}

struct Statistics {
  Engine engine = Engine::kAuto;  // The one that answered.
  std::string method;             // The encoding, or the kind of search.
  int64_t variables = 0;
  int64_t clauses = 0;
  uint64_t work = 0;  // Nodes or conflicts. Under kAuto, of all engines, in nodes.
  double encode_seconds = 0;
  double solve_seconds = 0;
};

// The score of Answer::moves, and how far it can be from the best. It is optimal when both counts
// equal their bounds.
struct Score {
  int cards_left = 0;
  int cards_left_bound = 0;  // Proved: no play order leaves fewer.
  int draws = 0;             // Golf, when cards_left is 0. Otherwise both are 0.
  int draws_bound = 0;       // Proved: no win draws fewer.

  bool optimal() const { return cards_left == cards_left_bound && draws == draws_bound; }
};

struct Answer {
  Verdict verdict = Verdict::kUndecided;
  Limit limit = Limit::kNone;  // Set when undecided, or when the score is not optimal.
  PlayOrder moves;             // A win, or the line that has `score`. Otherwise no moves.
  std::optional<Score> score;  // Set when the best score was asked for.
  Statistics statistics;
};

}  // namespace dealproof
