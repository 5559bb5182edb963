#include "solver/search/the_game/packed_beam.h"

#include <gtest/gtest.h>

#include "solver/search/instructions.h"
#include "solver/search/search.h"
#include "tests/support/exhaustive.h"
#include "tests/the_game_search/deals.h"

namespace dealproof::the_game {
namespace {

TheGameRules RulesThatPack(Random& random, int cards, int most_in_hand) {
  TheGameRules rules = {.cards = {2, cards + 1}, .hand = random.Between(1, most_in_hand)};
  rules.play = random.Between(1, rules.hand);
  const int jump = random.Between(0, random.OneIn(4) ? cards : 6);
  for (const PileKind kind : {PileKind::kDescending, PileKind::kAscending}) {
    rules.piles.insert(rules.piles.end(), 2, {kind, jump});
  }
  random.Shuffle(rules.piles);
  return rules;
}

struct BeamOutcome {
  bool wins;
  bool had_room;
};

BeamOutcome RunPackedBeam(const TheGameInstance& instance, int width) {
  const Budget budget;
  const StateGraph graph(instance);
  EffortMeter meter(budget);
  Forecast forecast(graph, graph.cards_left());
  forecast.Refine(meter);
  const SweepResult result =
      StartPackedBeam(graph, {width, 0, budget.memory}, forecast, meter)->Continue();
  EXPECT_FALSE(result.exact);
  const ReplayResult replay = Replay(instance, graph.PlayOrderOf(result.longest));
  EXPECT_NE(replay.outcome, Outcome::kIllegal) << replay.reason;
  return {replay.outcome == Outcome::kWins, result.had_room};
}

TEST(PackedBeam, MissesNoWinWhileItHasRoom) {
  Random random(1);
  int won = 0;
  int lost = 0;
  int overflowed = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const TheGameInstance instance = testing::RandomMidGame(
        random, testing::Shuffled(random, RulesThatPack(random, random.Between(12, 20), 3)));
    if (StateGraph(instance).cards_left() == 0) continue;
    const auto [wins, had_room] = RunPackedBeam(instance, 1 << random.Below(12));
    ++(!had_room ? overflowed : wins ? won : lost);
    if (had_room) {
      ASSERT_EQ(wins, testing::Exhaust(instance).fewest_cards_left == 0) << trial;
    }
  }
  EXPECT_GT(std::min({won, lost, overflowed}), 30);
}

TEST(PackedBeam, FindsPlantedWinsUpToItsLargestDeckAndHand) {
  Random random(2);
  int won = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const int cards = trial % 2 == 0 ? 254 : random.Between(8, 254);
    const auto [wins, had_room] =
        RunPackedBeam(testing::PlantedPosition(random, RulesThatPack(random, cards, 8)), 256);
    ASSERT_TRUE(wins || !had_room) << trial;
    won += wins ? 1 : 0;
  }
  EXPECT_GT(won, 90);
}

TEST(PackedBeam, LeavesOtherRulesToTheSweep) {
  const auto packs = [](const TheGameOptions& options) {
    const TheGameInstance deal = testing::NumberedDeal(1, options);
    return PacksIntoBeam(StateGraph(deal));
  };
  EXPECT_TRUE(packs({.cards = CardRange{2, 255}}));
  EXPECT_FALSE(packs({.cards = CardRange{2, 256}}));
  EXPECT_FALSE(packs({.hand = 9}));
  EXPECT_FALSE(packs({.players = 2}));
}

TEST(TheGameSearch, GivesTheSameWinAndWorkWithoutAvx2) {
  for (int number = 1; number <= 20; ++number) {
    const TheGameInstance deal =
        testing::NumberedDeal(number, {.players = 1 + number % 2}, "the-game-expert");
    const Answer best = Search(deal, {.work = 50'000});
    portable_instructions_only = true;
    const Answer portable = Search(deal, {.work = 50'000});
    portable_instructions_only = false;
    EXPECT_EQ(best.moves, portable.moves) << number;
    EXPECT_EQ(best.statistics.work, portable.statistics.work) << number;
  }
}

}  // namespace
}  // namespace dealproof::the_game
