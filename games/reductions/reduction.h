// What the four reductions share. Each turns a source problem into an instance that can be won
// exactly when the problem has a solution. Its Forward turns a solution into a winning play order,
// its Backward does the reverse, and both throw InputError when given anything else.
//
//   const auto source = RandomHamiltonianPath(100, 6, Plant::kYes, seed);
//   const HamiltonianPathReduction reduction(source.problem);
//   Replay(reduction.instance(), reduction.Forward(*source.solution));
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "games/rules/instance.h"

namespace dealproof {

// The answer that a generator builds into a random problem.
enum class Plant { kYes, kNo, kNothing };

template <typename Problem, typename Solution>
struct Generated {
  Problem problem;
  std::optional<Solution> solution;  // Set for Plant::kYes.
};

// Throws InputError if the reduced instance would have more than `limit` of `what`.
void RequireReducedSize(std::string_view what, int64_t count, int limit);

// Throws InputError unless the moves win.
void RequireWin(const GolfInstance& instance, const GolfPlayOrder& moves);
void RequireWin(const TheGameInstance& instance, const TheGamePlayOrder& moves);

// Gives one player's moves their turns, `play` cards to a turn.
void CutIntoTurns(TheGamePlayOrder& moves, int play);

// 1, 2, ..., count.
std::vector<int> OneTo(int count);

// Whether the numbers are 1..count in some order.
bool HoldsEachOnce(std::vector<int> numbers, int count);

}  // namespace dealproof
