#include "solver/analysis/natural_order.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "games/replay/replay.h"
#include "games/rules/golf_position.h"
#include "tests/support/random_instances.h"

namespace dealproof::testing {
namespace {

GolfPlayOrder RandomOrder(const GolfInstance& instance, Random& random) {
  GolfPosition position(instance);
  GolfPlayOrder moves;
  for (std::vector<int> steps; !(steps = position.LegalSteps()).empty();) {
    moves.push_back(position.Step(steps[random.Below(static_cast<int>(steps.size()))]));
  }
  return moves;
}

GolfPlayOrder TableauMoves(GolfPlayOrder moves) {
  std::erase_if(moves, [](const GolfMove& move) { return move.from == kFromStock; });
  return moves;
}

// Whether some way of drawing plays these cards in order.
bool Playable(const GolfInstance& instance, std::span<const GolfMove> cards, int top,
              std::span<const Card> stock) {
  if (cards.empty()) return true;
  const int rank = instance.rules().RankOf(cards.front().card);
  return (instance.Fits(rank, top) && Playable(instance, cards.subspan(1), rank, stock)) ||
         (!stock.empty() &&
          Playable(instance, cards, instance.rules().RankOf(stock.front()), stock.subspan(1)));
}

TEST(NaturalOrder, StaysLegalAndDrawsTheLeastForItsCards) {
  Random random(1);
  int shortened = 0;
  for (int i = 0; i < 4000; ++i) {
    SCOPED_TRACE(i);
    const GolfInstance instance = RandomGolf(random);
    const GolfPlayOrder moves = RandomOrder(instance, random);
    const GolfPlayOrder natural = WithoutNeedlessDraws(instance, moves);
    const ReplayResult replay = Replay(instance, natural);
    ASSERT_EQ(replay.outcome, Replay(instance, moves).outcome) << replay.reason;
    ASSERT_EQ(TableauMoves(natural), TableauMoves(moves));
    if (instance.rules().draw == DrawRule::kWhenStuck) {
      ASSERT_EQ(natural, moves);
    } else if (replay.draws > 0) {
      ASSERT_FALSE(Playable(instance, TableauMoves(moves), instance.foundation_rank(),
                            instance.stock().first(replay.draws - 1)));
    }
    shortened += replay.outcome == Outcome::kWins && natural.size() < moves.size() ? 1 : 0;
  }
  EXPECT_GT(shortened, 20);
}

}  // namespace
}  // namespace dealproof::testing
