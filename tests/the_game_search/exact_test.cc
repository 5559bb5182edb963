// Each method that can prove a loss, on its own. In a whole search a beam finds most wins first,
// which would hide a rule that prunes too much.
#include <gtest/gtest.h>

#include <algorithm>

#include "games/replay/replay.h"
#include "solver/search/search.h"
#include "solver/search/the_game/forecast.h"
#include "solver/search/the_game/stranded.h"
#include "solver/search/the_game/sweep.h"
#include "tests/support/exhaustive.h"
#include "tests/support/planted.h"
#include "tests/the_game_search/deals.h"

namespace dealproof::the_game {
namespace {

using testing::PlantedPosition;

constexpr Budget kAmple;

// Asks one sweep for just what is possible. Only where it overflows may it find less.
class ExactSweep : public ::testing::Test {
 protected:
  void ExpectLeft(const TheGameInstance& instance, int left, int width = 2048) {
    const StateGraph graph(instance);
    ThriftyGuide guide(graph);
    EffortMeter meter(kAmple);
    const SweepResult result =
        StartSweep(graph, {width, left, kAmple.memory}, guide, meter)->Continue();
    const ReplayResult replay = Replay(instance, graph.PlayOrderOf(result.longest));
    ASSERT_NE(replay.outcome, Outcome::kIllegal) << replay.reason;
    ++(result.exact ? exact_ : overflowed_);
    EXPECT_TRUE(replay.cards_left == left || !result.exact) << "sweep " << exact_ + overflowed_;
  }

  void TearDown() override { EXPECT_GT(exact_, 9 * overflowed_); }

 private:
  int exact_ = 0;
  int overflowed_ = 0;
};

// It looks as far as all but the last `short_by` moves.
bool ForecastRefutes(const TheGameInstance& instance, int refinements, int short_by = 0) {
  const StateGraph graph(instance);
  EffortMeter meter(kAmple);
  Forecast forecast(graph, graph.cards_left() - short_by);
  while (forecast.refinements() < refinements && forecast.Refine(meter)) {
    if (forecast.ProvesLoss()) return true;
  }
  return false;
}

TEST_F(ExactSweep, EqualsExhaustionWithNoRoomToSpare) {
  Random random(1);
  for (int trial = 0; trial < 3000 && !HasFailure(); ++trial) {
    const TheGameInstance instance =
        trial % 2 == 0 ? testing::TightDeal(random) : testing::AnySmallDeal(random);
    ExpectLeft(instance, testing::Exhaust(instance).fewest_cards_left);
  }
}

TEST_F(ExactSweep, FindsPlantedWins) {
  Random random(2);
  for (int trial = 0; trial < 2000 && !HasFailure(); ++trial) {
    const TheGameRules rules = testing::RandomRulesToPlant(random, random.Between(10, 40));
    ExpectLeft(PlantedPosition(random, rules), 0);
  }
}

// The bits of unplayed cards come in words of 32, and a sketch tells 127 heights of 4 piles apart.
TEST_F(ExactSweep, FindsPlantedWinsPastTheEdgesOfWordsAndSketches) {
  Random random(3);
  for (const int cards : {31, 32, 63, 64, 65, 127, 128, 129, 255, 256, 300}) {
    for (int trial = 0; trial < 30 && !HasFailure(); ++trial) {
      const TheGameRules rules = testing::RandomRulesToPlant(random, cards);
      ExpectLeft(PlantedPosition(random, rules), 0);
    }
  }
  for (int trial = 0; trial < 60 && !HasFailure(); ++trial) {
    TheGameRules rules = {.cards = {1, 30}, .hand = 1, .play = 1};
    for (const int jump : {0, 0, 1, 2, 3}) rules.piles.push_back({PileKind::kAscending, jump});
    ExpectLeft(PlantedPosition(random, rules), 0);
  }
}

TEST_F(ExactSweep, FindsPlantedWinsOfTheBoxedPilesForUpToFivePlayers) {
  Random random(4);
  for (int players = 1; players <= 5; ++players) {
    TheGameRules rules = testing::NumberedDeal(1).rules();
    rules.players = players;
    rules.hand = players == 1 ? 3 : 2;
    rules.first_player = kAnyPlayer;
    ExpectLeft(testing::PlantTheGame(random, rules).deal, 0, 65'536);
  }
}

// One ascending pile and a sorted deck: the only win plays the cards in order.
TheGameInstance ForcedWin(int cards, int hand) {
  const TheGameRules rules = {.cards = {1, cards}, .hand = hand, .play = 1, .piles = {{}}};
  return {rules, testing::SortedDeck(rules.cards)};
}

class HighCardsFirst final : public Guide {
 public:
  void RateTops(State /*state*/, int /*move*/, float /*merit*/, std::span<float> merits,
                EffortMeter& /*meter*/) override {
    std::ranges::fill(merits, 0);
  }
  void RateCards(const Twins& /*twins*/, std::span<const int32_t> cards,
                 std::span<float> merits) const override {
    std::ranges::transform(cards, merits.begin(),
                           [](int card) { return static_cast<float>(card); });
  }
};

// All the candidates that it keeps strand a card, so no layer overflows.
TEST(Sweep, IsNotExactOnceItHasDroppedACandidate) {
  const TheGameInstance instance = ForcedWin(100, 100);
  const StateGraph graph(instance);
  HighCardsFirst guide;
  EffortMeter meter(kAmple);
  const SweepResult result = StartSweep(graph, {1, 0, kAmple.memory}, guide, meter)->Continue();
  EXPECT_TRUE(result.longest.steps.empty());
  EXPECT_FALSE(result.exact);
}

TEST(Sweep, IsNotExactWhenItsTrailIsFull) {
  const Answer answer = Search(ForcedWin(2000, 1), {.memory = 10'000});
  EXPECT_GT(answer.statistics.work, 0);
  EXPECT_EQ(answer.verdict, Verdict::kUndecided);
  EXPECT_EQ(answer.limit, Limit::kMemory);
}

// Refining brings the sum of all futures ever closer to the weight of the only win.
TEST(Forecast, NeverPassesTheWeightOfAForcedWin) {
  for (int cards = 1; cards <= 3; ++cards) EXPECT_FALSE(ForecastRefutes(ForcedWin(cards, 1), 5000));
}

TEST(Forecast, ProvesNothingShortOfTheWholeGame) {
  for (int short_by = 1; short_by < 40; ++short_by) {
    EXPECT_FALSE(ForecastRefutes(ForcedWin(40, 1), 100, short_by));
  }
}

TEST(PlantedWin, StrandsNoCardAndPlaysNoneBeforeItCanArrive) {
  Random random(5);
  EffortMeter meter(kAmple);
  for (int trial = 0; trial < 300; ++trial) {
    TheGameRules rules = testing::RandomRulesToPlant(random, random.Between(5, 100));
    rules.hand += random.Below(6);
    const auto [deal, win] = testing::PlantTheGame(random, rules);
    for (int played = 0; played < std::ssize(win); played += random.Between(1, 5)) {
      const TheGameInstance position = deal.After(std::span(win).first(played), false);
      const StateGraph graph(position);
      ASSERT_EQ(StrandedCards(graph).Count(graph.start(), meter), 0) << trial;
      for (int move = 0; played + move < std::ssize(win); ++move) {
        ASSERT_LE(graph.EarliestMove(graph.CardOf(win[played + move].card)), move) << trial;
      }
    }
  }
}

TEST(PlantedWin, IsNeverRefutedByTheForecast) {
  Random random(6);
  for (int trial = 0; trial < 606; ++trial) {
    const bool is_long = trial >= 600;
    const int cards = is_long ? random.Between(200, 500) : random.Between(5, 40);
    const TheGameRules rules = testing::MonotoneRulesToPlant(random, cards);
    ASSERT_FALSE(ForecastRefutes(PlantedPosition(random, rules), is_long ? 30 : 100)) << trial;
  }
}

}  // namespace
}  // namespace dealproof::the_game
