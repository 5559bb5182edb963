// Each pruning rule on its own: that it is right, and that it has something to do.
#include <gtest/gtest.h>

#include <algorithm>

#include "games/replay/replay.h"
#include "solver/search/the_game/forecast.h"
#include "solver/search/the_game/layer.h"
#include "solver/search/the_game/stranded.h"
#include "solver/search/the_game/sweep.h"
#include "solver/search/the_game/trail.h"
#include "tests/support/exhaustive.h"
#include "tests/the_game_search/deals.h"

namespace dealproof::the_game {
namespace {

constexpr Budget kNoLimit;

std::vector<int32_t> StartOf(const StateGraph& graph) {
  return {graph.start(), graph.start() + graph.size()};
}

TEST(StrandedCards, AreNeverMoreThanTheFewestLeft) {
  Random random(1);
  EffortMeter meter(kNoLimit);
  int fired = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const TheGameInstance instance = testing::RandomMidGame(random, testing::RandomTheGame(random));
    const StateGraph graph(instance);
    const int stranded = StrandedCards(graph).Count(StartOf(graph).data(), meter);
    ASSERT_LE(stranded, testing::Exhaust(instance).fewest_cards_left) << trial;
    fired += stranded > 0;
  }
  EXPECT_GT(fired, 300);
}

TEST(StrandedCards, FollowChainsOfJumps) {
  const auto stranded_after = [](int first_card) {
    const TheGameRules rules = {.cards = {1, 9}, .hand = 9, .piles = {{PileKind::kAscending, 5}}};
    const TheGameInstance instance = TheGameInstance(rules, testing::SortedDeck(rules.cards))
                                         .After({{{1, first_card, 1}, {1, 9, 1}}}, false);
    const StateGraph graph(instance);
    EffortMeter meter(kNoLimit);
    return StrandedCards(graph).Count(StartOf(graph).data(), meter);
  };
  EXPECT_EQ(stranded_after(5), 0);  // 9, 4, 6, 1.
  EXPECT_EQ(stranded_after(6), 1);  // 9, 4, 7, 2, and nothing leads to 1.
  EXPECT_EQ(stranded_after(4), 7);
}

// Whether a pile that shows `kept` dominates one that shows `draft`, when 1..40 are unplayed but
// for those two and `gone`.
bool TopDominates(int kept, int draft, int gone) {
  const TheGameRules rules = {
      .cards = {1, 40}, .hand = 40, .play = 1, .piles = {{PileKind::kAscending, 10}}};
  const TheGameInstance instance(rules, testing::SortedDeck(rules.cards));
  const StateGraph graph(instance);
  EffortMeter meter(kNoLimit);
  Layer layer(graph, 2);
  layer.Reset(2);
  const auto is_dominated = [&](int before, int top) {
    std::vector<int32_t> state = StartOf(graph);
    for (const int card : {gone, before, top}) {
      graph.WriteAfter(state.data(), {card, 0, false}, layer.Draft());
      std::copy_n(layer.Draft(), state.size(), state.begin());
    }
    return layer.DraftIsDominated(meter);
  };
  EXPECT_FALSE(is_dominated(draft, kept));
  layer.KeepDraft();
  return is_dominated(kept, draft);
}

TEST(Dominance, NeedsEveryCardThatTheOtherTopTakes) {
  EXPECT_TRUE(TopDominates(19, 30, 1));
  EXPECT_FALSE(TopDominates(25, 30, 1));  // Only 30 takes 20.
  EXPECT_TRUE(TopDominates(25, 30, 20));
  EXPECT_FALSE(TopDominates(30, 5, 1));
  EXPECT_TRUE(TopDominates(7, 5, 6));  // Nothing is left between them.
}

TEST(Forecast, ProvesOnlyTrueLosses) {
  Random random(2);
  EffortMeter meter(kNoLimit);
  int proved = 0;
  int wins = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const TheGameInstance instance =
        trial % 2 == 0 ? testing::TightDeal(random) : testing::AnySmallDeal(random);
    const StateGraph graph(instance);
    if (graph.has_graph_pile() || graph.cards_left() == 0) continue;
    Forecast forecast(graph, graph.cards_left());
    bool proves_loss = false;
    while (!proves_loss && forecast.refinements() < 100) {
      ASSERT_TRUE(forecast.Refine(meter));
      proves_loss = forecast.ProvesLoss();
    }
    const bool winnable = testing::Exhaust(instance).fewest_cards_left == 0;
    ASSERT_FALSE(proves_loss && winnable) << trial;
    proved += proves_loss;
    wins += winnable;
  }
  EXPECT_GT(proved, 200);
  EXPECT_GT(wins, 200);
}

// Here the only win is nearly all that the forecast sums, so any undercount would show.
TEST(Forecast, DoesNotRefuteALongForcedWin) {
  const TheGameRules rules = {
      .cards = {1, 300}, .hand = 1, .play = 1, .piles = {{PileKind::kDescending, 1}}};
  std::vector<int> deck = testing::SortedDeck(rules.cards);
  std::ranges::reverse(deck);
  const TheGameInstance instance(rules, deck);
  const StateGraph graph(instance);
  EffortMeter meter(kNoLimit);
  Forecast forecast(graph, graph.cards_left());
  while (forecast.refinements() < 100) {
    ASSERT_TRUE(forecast.Refine(meter));
    ASSERT_FALSE(forecast.ProvesLoss());
  }
}

// A search mostly wins before its exact sweep, which would hide one that prunes too much.
TEST(Sweep, IsExactAtAnyWidthAtWhichItSaysSo) {
  Random random(3);
  EffortMeter meter(kNoLimit);
  int exact = 0;
  int overflowed = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const TheGameInstance instance = testing::TightDeal(random);
    const StateGraph graph(instance);
    ThriftyGuide guide(graph);
    const SweepPlan plan = {1 << random.Below(10), graph.cards_left(), kNoLimit.memory};
    const SweepResult result = StartSweep(graph, plan, guide, meter)->Continue();
    const ReplayResult replay = Replay(instance, graph.PlayOrderOf(result.longest));
    ASSERT_NE(replay.outcome, Outcome::kIllegal) << trial << ": " << replay.reason;
    ++(result.exact ? exact : overflowed);
    if (result.exact) {
      ASSERT_EQ(replay.cards_left, testing::Exhaust(instance).fewest_cards_left) << trial;
    }
  }
  EXPECT_GT(exact, 200);
  EXPECT_GT(overflowed, 200);
}

TEST(Trail, DropsDeadEndsToMakeRoomAndKeepsTheLine) {
  EffortMeter meter(kNoLimit);
  Trail trail(30);
  ASSERT_TRUE(trail.Add({{{0, {0, 0, false}}, {0, {0, 0, true}}}}, meter));
  for (int card = 1; card <= 20; ++card) {
    const std::vector<Link> layer = {
        {1, {100, 0, false}}, {1, {card, 0, false}}, {0, {100, 0, false}}};
    ASSERT_TRUE(trail.Add(layer, meter));
  }
  EXPECT_FALSE(trail.Add(std::vector<Link>(10), meter));
  const Path line = trail.PathToBest();
  EXPECT_TRUE(line.ends_first_turn);
  ASSERT_EQ(line.steps.size(), 20);
  for (int card = 1; card < 20; ++card) EXPECT_EQ(line.steps[card - 1].card, card);
}

}  // namespace
}  // namespace dealproof::the_game
