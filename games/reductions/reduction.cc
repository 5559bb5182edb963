#include "games/reductions/reduction.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "games/replay/replay.h"

namespace dealproof {
namespace {

void RequireWinning(const ReplayResult& result) {
  if (result.outcome == Outcome::kIllegal) {
    throw InputError("play_order",
                     fmt::format("move {} is illegal: {}", result.illegal_move, result.reason));
  }
  if (result.outcome == Outcome::kUnfinished) {
    throw InputError("play_order",
                     fmt::format("only a win holds a solution; cards left: {}", result.cards_left));
  }
}

}  // namespace

void RequireReducedSize(std::string_view what, int64_t count, int limit) {
  if (count <= limit) return;
  throw InputError("", fmt::format("the reduced instance would have {} {}, past the limit of {}",
                                   count, what, limit));
}

void RequireWin(const GolfInstance& instance, const GolfPlayOrder& moves) {
  RequireWinning(Replay(instance, moves));
}

void RequireWin(const TheGameInstance& instance, const TheGamePlayOrder& moves) {
  RequireWinning(Replay(instance, moves));
}

void CutIntoTurns(TheGamePlayOrder& moves, int play) {
  for (int i = 0; i < std::ssize(moves); ++i) {
    moves[i].turn = i / play + 1;
    moves[i].player = 1;
  }
}

std::vector<int> OneTo(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 1);
  return numbers;
}

bool HoldsEachOnce(std::vector<int> numbers, int count) {
  std::ranges::sort(numbers);
  return numbers == OneTo(count);
}

}  // namespace dealproof
