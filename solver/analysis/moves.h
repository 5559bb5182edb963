// What hints need of each game, one move at a time. A position is an instance, and a line is a play
// order from it. Both structs have the same members.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/analysis/hints.h"

namespace dealproof {

struct GolfMoves {
  using Deal = GolfInstance;
  using Line = GolfPlayOrder;
  using Step = GolfMove;

  // The work for the verdict after a move, and for that of a position earlier in the game.
  static constexpr uint64_t kWorkPerMove = kNoWorkLimit;
  static constexpr uint64_t kWorkPerEarlierPosition = kNoWorkLimit;

  static Move ToMove(const Step& step) { return step; }
  // The steps of a line that has been played. Throws InputError if one is illegal.
  static std::vector<Step> Played(const Deal& deal, const Line& line, bool turn_ended);
  // Cards first, then the draw or the end of the turn.
  static std::vector<Step> Legal(const Deal& deal);
  static Deal After(const Deal& deal, std::span<const Step> steps) { return deal.After(steps); }
  // Whether two steps of one position do the same. A user's may lack its suit or its player.
  static bool Same(const Step& a, const Step& b) { return a.from == b.from; }
  // For each legal step, the index of the first that leads to the same position but for its labels.
  static std::vector<size_t> FirstTwins(const Deal& deal, std::span<const Step> legal);
  // Whether a line begins with a draw.
  static bool Draws(const Line& line) { return !line.empty() && line[0].from == kFromStock; }
  // Of a line that is not empty.
  static Step First(const Deal& /*deal*/, const Line& line) { return line.front(); }
  // Makes a line of the position after the step into one of the position before.
  static void Prepend(const Step& step, Line& line) { line.insert(line.begin(), step); }
  // Guesses at a win of `after`, which `step` led to, from a `win` of the position before: they
  // bring the step forward and keep the rest in order. The guesses may be illegal.
  static std::vector<Line> Adapt(Line win, const Step& step, const Deal& after);
};

struct TheGameMoves {
  using Deal = TheGameInstance;
  using Line = TheGamePlayOrder;
  using Step = std::optional<TheGameMove>;  // Nothing is the end of the turn.

  // A lost position can be far too large to exhaust, so side questions get little work.
  static constexpr uint64_t kWorkPerMove = 1000;
  static constexpr uint64_t kWorkPerEarlierPosition = 200'000;
  // Legal throws InputError past this.
  static constexpr int kMostLegalMoves = 100'000;

  static Move ToMove(const Step& step) { return step ? Move(*step) : Move(EndTurn{}); }
  static std::vector<Step> Played(const Deal& deal, const Line& line, bool turn_ended);
  static std::vector<Step> Legal(const Deal& deal);
  static Deal After(const Deal& deal, std::span<const Step> steps);
  static bool Same(const Step& a, const Step& b) {
    return a && b ? a->card == b->card && a->pile == b->pile : a == b;
  }
  static std::vector<size_t> FirstTwins(const Deal& deal, std::span<const Step> legal);
  static bool Draws(const Line& /*line*/) { return false; }
  static Step First(const Deal& deal, const Line& line);
  static void Prepend(const Step& step, Line& line) {
    if (step) line.insert(line.begin(), *step);
  }
  static std::vector<Line> Adapt(Line win, const Step& step, const Deal& after);
};

}  // namespace dealproof
