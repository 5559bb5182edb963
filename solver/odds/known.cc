#include "solver/odds/known.h"

#include "solver/solve.h"

namespace dealproof::odds {

KnownPosition DecideKnown(const Instance& position, Effort& effort) {
  Budget budget = effort.budget();
  budget.work = std::max<uint64_t>(1, effort.left() / 2);
  const Judge judge = [](const Instance& instance, const Budget& share) {
    return Solve(instance, {.engine = Engine::kSearch}, share);
  };
  Hints hints = Analyze(position, {NoMoves(GameOf(position))}, judge, budget, budget.work);
  effort.Count(hints.position.statistics.work);
  if (hints.position.verdict != Verdict::kUnwinnable) {
    return {std::move(hints.moves), std::move(hints.position.moves)};
  }
  Answer best = Solve(position, {.engine = Engine::kSearch, .best = true}, budget);
  effort.Count(best.statistics.work);
  return {std::move(hints.moves), std::move(best.moves)};
}

}  // namespace dealproof::odds
