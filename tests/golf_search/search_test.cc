#include "solver/search/search.h"

#include <gtest/gtest.h>

#include "games/replay/replay.h"
#include "tests/support/exhaustive.h"
#include "tests/support/random_instances.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

GolfInstance GolfDeal(std::string_view preset, int number) {
  return std::get<GolfInstance>(PresetDeal(preset, number));
}

ReplayResult ReplayAnswer(const GolfInstance& instance, const Answer& answer) {
  return Replay(instance, std::get<GolfPlayOrder>(answer.moves));
}

TEST(GolfSearch, VerdictsAndBestScoresEqualExhaustion) {
  Random random(1);
  int wins = 0;
  constexpr int kInstances = 4000;
  for (int i = 0; i < kInstances; ++i) {
    SCOPED_TRACE(i);
    const GolfInstance instance = RandomGolf(random, 12);
    const Truth truth = Exhaust(instance);
    const Answer answer = Search(instance, {});
    ASSERT_EQ(answer.verdict, truth.verdict());
    ASSERT_EQ(answer.limit, Limit::kNone);
    if (answer.verdict == Verdict::kWinnable) {
      ++wins;
      ASSERT_EQ(ReplayAnswer(instance, answer).outcome, Outcome::kWins);
    }
    const Answer best = SearchBest(instance, {});
    ASSERT_EQ(best.verdict, truth.verdict());
    ASSERT_EQ(best.limit, Limit::kNone);
    ASSERT_TRUE(best.score->optimal());
    ASSERT_EQ(best.score->cards_left, truth.fewest_cards_left);
    ASSERT_EQ(best.score->draws, truth.fewest_draws);
    const ReplayResult replay = ReplayAnswer(instance, best);
    ASSERT_NE(replay.outcome, Outcome::kIllegal) << replay.reason;
    ASSERT_EQ(replay.cards_left, truth.fewest_cards_left);
    ASSERT_EQ(replay.cards_left == 0 ? replay.draws : 0, truth.fewest_draws);
  }
  EXPECT_GT(wins, kInstances / 10);
  EXPECT_LT(wins, kInstances * 9 / 10);
}

TEST(GolfSearch, MatchesKnownVerdicts) {
  for (const std::string& preset : PresetsWithKnownVerdicts()) {
    const std::vector<Verdict> verdicts = KnownVerdicts(preset);
    for (int deal = 1; deal <= 10; ++deal) {
      const GolfInstance instance = GolfDeal(preset, deal);
      const Answer answer = Search(instance, {});
      ASSERT_EQ(answer.verdict, verdicts[deal - 1]) << preset << " " << deal;
      ASSERT_EQ(ReplayAnswer(instance, answer).outcome == Outcome::kWins,
                answer.verdict == Verdict::kWinnable);
    }
  }
}

}  // namespace
}  // namespace dealproof::testing
