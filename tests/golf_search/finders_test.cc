// The two methods that only find wins, alone and in turns with an exact search.

#include <gtest/gtest.h>

#include <algorithm>

#include "games/replay/replay.h"
#include "solver/search/golf/cover_graph.h"
#include "solver/search/golf/long_beam.h"
#include "solver/search/golf/repair.h"
#include "solver/search/search.h"
#include "tests/support/exhaustive.h"
#include "tests/support/planted.h"
#include "tests/support/random_instances.h"

namespace dealproof::testing {
namespace {

constexpr DrawRule kBothDrawRules[] = {DrawRule::kAnyTime, DrawRule::kWhenStuck};

// Whatever the deal, a finder ends with a legal win or at a limit.
void CheckFinderAgainstExhaustion(const auto& start) {
  Random random(1);
  int wins = 0;
  for (int i = 0; i < 600; ++i) {
    const GolfInstance deal = RandomGolf(random, 10);
    if (deal.size() == 0) continue;
    const bool winnable = Exhaust(deal).verdict() == Verdict::kWinnable;
    golf::NodeMeter meter({.work = winnable ? 1'000'000U : 1000U});
    const golf::Finding finding = start(deal, meter)->Continue();
    ASSERT_EQ(finding.line.has_value(), winnable) << i;
    ASSERT_EQ(finding.limit == Limit::kNone, winnable) << i;
    if (!finding.line) continue;
    ASSERT_EQ(Replay(deal, ToPlayOrder(deal, finding.line->steps)).outcome, Outcome::kWins) << i;
    ++wins;
  }
  EXPECT_GT(wins, 100);
}

// Counts the deals that the method wins.
int WinWhateverThePauses(GolfShape shape, std::string_view method) {
  Random random(2);
  int by_method = 0;
  for (int trial = 0; trial < 8; ++trial) {
    SCOPED_TRACE(trial);
    shape.draw = kBothDrawRules[trial % 2];
    const GolfInstance deal = PlantGolf(random, shape).deal;
    const Budget budget = {.work = 5'000'000};
    const Answer answer = Search(deal, budget);
    EXPECT_EQ(answer.verdict, Verdict::kWinnable);
    EXPECT_EQ(Replay(deal, answer.moves).outcome, Outcome::kWins);
    by_method += answer.statistics.method == method ? 1 : 0;

    const std::unique_ptr<EngineRun> run = StartSearch(deal, false, budget);
    Progress progress = run->Continue(500);
    while (progress.paused) progress = run->Continue(progress.answer.statistics.work + 500);
    EXPECT_EQ(progress.answer.moves, answer.moves);
    EXPECT_EQ(progress.answer.statistics.work, answer.statistics.work);
  }
  return by_method;
}

TEST(GolfFinders, LongBeamsWinEverySmallDealThatHasAWin) {
  CheckFinderAgainstExhaustion([](const GolfInstance& deal, golf::NodeMeter& meter) {
    return golf::StartLongBeams(deal, meter, 1'000'000);
  });
}

TEST(GolfFinders, RepairWinsEverySmallDealThatHasAWin) {
  CheckFinderAgainstExhaustion(golf::StartRepair);
}

TEST(GolfFinders, LongBeamsWinTallDealsWhateverThePauses) {
  EXPECT_GE(WinWhateverThePauses({400, 26, 130, 5}, "long beam"), 6);
}

TEST(GolfFinders, RepairWinsWideDealsWhateverThePauses) {
  EXPECT_GE(WinWhateverThePauses({150, 75, 40, 30}, "repair"), 6);
}

TEST(GolfFinders, BeamsThatRunOutOfMemoryProveNothing) {
  Random random(3);
  const GolfInstance deal = PlantGolf(random, {672, 13, 10, 6}).deal;
  golf::NodeMeter meter({});
  ASSERT_EQ(golf::StartLongBeams(deal, meter, 50'000)->Continue().limit, Limit::kMemory);
  const Answer answer = Search(deal, {.work = 100'000, .memory = 100'000});
  EXPECT_EQ(answer.verdict, Verdict::kUndecided);
  EXPECT_EQ(answer.limit, Limit::kWork);
}

TEST(GolfFinders, BothHeedTheStopSignal) {
  StopSignal stop;
  stop.Raise(Limit::kCancelled);
  Random random(4);
  const GolfInstance deal = PlantGolf(random, {200, 13, 10, 6}).deal;
  golf::NodeMeter meter({.stop = &stop});
  EXPECT_EQ(golf::StartLongBeams(deal, meter, 1'000'000)->Continue().limit, Limit::kCancelled);
  meter.Allow(kNoWorkLimit, kNoWorkLimit);
  EXPECT_EQ(golf::StartRepair(deal, meter)->Continue().limit, Limit::kCancelled);
}

TEST(CoverGraph, SplitsIntoChainsNoMoreThanWerePlanted) {
  Random random(5);
  for (int i = 0; i < 200; ++i) {
    const int width = random.Between(1, 12);
    const GolfInstance deal = PlantGolf(random, {random.Between(1, 300), 13, 5, width}).deal;
    const golf::Chains chains = golf::SplitIntoChains(deal);
    ASSERT_LE(chains.count(), width) << i;
    std::vector<int> last(chains.count(), -1);
    std::vector<int> lengths(chains.count());
    for (int node = 0; node < deal.size(); ++node) {
      const int upper = std::exchange(last[chains.chain_of[node]], node);
      ASSERT_TRUE(upper < 0 || std::ranges::count(deal.covers(upper), node) > 0) << i;
      ++lengths[chains.chain_of[node]];
    }
    ASSERT_EQ(lengths, chains.lengths) << i;
  }
}

}  // namespace
}  // namespace dealproof::testing
