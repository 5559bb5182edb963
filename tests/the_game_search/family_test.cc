// The family sweep on its own, with no beam before it.
#include <gtest/gtest.h>

#include <atomic>

#include "games/replay/replay.h"
#include "solver/search/the_game/family_sweep.h"
#include "tests/support/exhaustive.h"
#include "tests/support/planted.h"
#include "tests/the_game_search/deals.h"

namespace dealproof::the_game {
namespace {

using SweepStatus = FamilySweep::Status;

// It keeps the few deals with millions of states from taking most of the time.
constexpr size_t kLittleMemory = size_t{4} << 20;

struct Swept {
  SweepStatus status;
  uint64_t work;
  TheGamePlayOrder win;
};

Swept SweepFamilies(const TheGameInstance& instance, const SpareCore& spare_core = {},
                    size_t memory = size_t{1} << 30) {
  const StateGraph graph(instance);
  const Budget budget;
  EffortMeter meter(budget);
  FamilySweep sweep(graph, memory, meter, spare_core);
  while (sweep.status() == SweepStatus::kGoing) sweep.Advance();
  Swept swept = {sweep.status(), meter.work()};
  if (swept.status != SweepStatus::kWon) return swept;
  swept.win = graph.PlayOrderOf(sweep.PathToWin());
  EXPECT_EQ(Replay(instance, swept.win).outcome, Outcome::kWins);
  return swept;
}

TEST(Families, EqualExhaustion) {
  Random random(1);
  std::array<int, 2> won = {};
  for (int trial = 0; trial < 6000; ++trial) {
    const TheGameInstance instance =
        trial % 2 == 0 ? testing::TightDeal(random) : testing::AnySmallDeal(random);
    if (!FamilyMaker::Suits(instance)) continue;
    const bool winnable = testing::Exhaust(instance).verdict() == Verdict::kWinnable;
    const SweepStatus status = SweepFamilies(instance, {}, kLittleMemory).status;
    if (status == SweepStatus::kOutOfMemory) continue;
    ASSERT_EQ(status, winnable ? SweepStatus::kWon : SweepStatus::kLost) << trial;
    ++won[winnable ? 1 : 0];
  }
  EXPECT_GT(std::ranges::min(won), 800);
}

// Heights come in words of 64, and end at 254.
TEST(Families, FindPlantedWinsUpToTheirLargestDeck) {
  Random random(2);
  for (const int cards : {10, 20, 30, 40, 63, 64, 65, 127, 128, 129, 192, 253, 254}) {
    const int trials = cards < 60 ? 400 : 40;
    int won = 0;
    for (int trial = 0; trial < trials; ++trial) {
      const TheGameRules rules = testing::MonotoneRulesToPlant(random, cards);
      const TheGameInstance position = testing::PlantedPosition(random, rules);
      if (!FamilyMaker::Suits(position)) continue;
      const SweepStatus status = SweepFamilies(position, {}, kLittleMemory).status;
      ASSERT_NE(status, SweepStatus::kLost) << cards << ' ' << trial;
      won += status == SweepStatus::kWon ? 1 : 0;
    }
    EXPECT_GT(won, trials / 2) << cards;
  }
  EXPECT_FALSE(FamilyMaker::Suits(testing::NumberedDeal(1, {.cards = CardRange{1, 255}})));
}

TEST(Families, FindPlantedWinsWithLongJumpsAndFourTwins) {
  Random random(3);
  for (const int jump : {1, 7, 63, 64, 65, 128}) {
    for (int trial = 0; trial < 10; ++trial) {
      TheGameRules rules = {.cards = {1, jump + 30}, .hand = 2, .play = 1};
      rules.piles.resize(jump < 60 ? 4 : 2, {PileKind::kDescending, jump});
      ASSERT_EQ(SweepFamilies(testing::PlantedPosition(random, rules)).status, SweepStatus::kWon);
    }
  }
}

TEST(Families, AreTheSameOnAnyNumberOfThreads) {
  const TheGameInstance lost = testing::NumberedDeal(1, {.hand = 4});
  const TheGameInstance won = testing::NumberedDeal(1, {.cards = CardRange{2, 45}, .hand = 4});
  for (const TheGameInstance& deal : {lost, won}) {
    std::atomic<int> lent = 0;
    const Swept alone = SweepFamilies(deal);
    const Swept shared = SweepFamilies(deal, [&](std::function<void()> work) {
      return ++lent % 4 == 0 ? std::future<void>()
                             : std::async(std::launch::async, std::move(work));
    });
    EXPECT_EQ(alone.status,
              deal.card_count() == lost.card_count() ? SweepStatus::kLost : SweepStatus::kWon);
    EXPECT_EQ(std::tie(shared.status, shared.work, shared.win),
              std::tie(alone.status, alone.work, alone.win));
    EXPECT_GT(lent, 10);
  }
}

// Its layers are of several batches, and few families hold most of their states.
TEST(Families, NeverGoOnFromAPartOfALayer) {
  const TheGameInstance deal = testing::NumberedDeal(1, {.cards = CardRange{2, 31}, .hand = 5});
  const Swept whole = SweepFamilies(deal);
  int cramped = 0;
  for (size_t memory = 1 << 20; memory < size_t{32} << 20; memory += memory / 8) {
    const Swept swept = SweepFamilies(deal, {}, memory);
    cramped += swept.status == SweepStatus::kOutOfMemory ? 1 : 0;
    ASSERT_TRUE(swept.status == SweepStatus::kOutOfMemory || swept.work == whole.work) << memory;
  }
  EXPECT_GT(cramped, 3);
}

TEST(Families, ProveNothingWithoutTheMemory) {
  Random random(5);
  int cramped = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const TheGameRules rules = testing::MonotoneRulesToPlant(random, 30);
    const TheGameInstance position = testing::PlantedPosition(random, rules);
    if (!FamilyMaker::Suits(position)) continue;
    const SweepStatus status = SweepFamilies(position, {}, random.Below(20'000)).status;
    ASSERT_NE(status, SweepStatus::kLost) << trial;
    cramped += status == SweepStatus::kOutOfMemory ? 1 : 0;
  }
  EXPECT_GT(cramped, 50);
}

}  // namespace
}  // namespace dealproof::the_game
