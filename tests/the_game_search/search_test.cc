#include "solver/search/search.h"

#include <gtest/gtest.h>

#include "games/replay/replay.h"
#include "tests/support/exhaustive.h"
#include "tests/support/random_instances.h"

namespace dealproof {
namespace {

TEST(TheGameSearch, AgreesWithExhaustionUnderEveryRule) {
  Random random(1);
  int wins = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    TheGameInstance instance = testing::RandomTheGame(random);
    if (random.OneIn(2)) instance = testing::RandomMidGame(random, instance);
    const testing::Truth truth = testing::Exhaust(instance);
    ASSERT_EQ(Search(instance, {}).verdict, truth.verdict()) << trial;
    const Answer best = SearchBest(instance, {});
    ASSERT_EQ(Replay(instance, best.moves).cards_left, truth.fewest_cards_left) << trial;
    wins += truth.fewest_cards_left == 0;
  }
  EXPECT_GT(wins, 100);
  EXPECT_LT(wins, 900);
}

}  // namespace
}  // namespace dealproof
