// Each method that can prove a loss, on its own. In a whole search a beam finds most wins first,
// which would hide a rule that prunes too much.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <future>
#include <tuple>

#include "games/replay/replay.h"
#include "games/rules/golf_position.h"
#include "solver/search/golf/depth_first.h"
#include "solver/search/golf/frontier.h"
#include "solver/search/golf/layered.h"
#include "solver/search/golf/matching_bound.h"
#include "solver/search/instructions.h"
#include "solver/search/search.h"
#include "tests/support/exhaustive.h"
#include "tests/support/planted.h"
#include "tests/support/random_instances.h"

namespace dealproof::golf {
namespace {

using testing::GolfShape;

constexpr int kNoLine = INT_MAX;

int WholeStock(const GolfInstance& deal) { return static_cast<int>(deal.stock().size()); }

// What the line that a search finds leaves, by playing it. With no words, it is depth first.
int LeftBy(const GolfInstance& deal, const Goal& goal, int words, Beams beams = Beams::kOff) {
  NodeMeter meter({});
  const Finding finding = (words == 0 ? StartDepthFirst(deal, goal, meter)
                                      : StartLayered(deal, goal, meter, words, beams))
                              ->Continue();
  EXPECT_EQ(finding.limit, Limit::kNone);
  if (!finding.line) return kNoLine;
  GolfPosition position(deal);
  for (const int step : finding.line->steps) {
    EXPECT_EQ(std::ranges::count(position.LegalSteps(), step), 1);
    position.Step(step);
  }
  EXPECT_LE(position.drawn(), goal.draws);
  return position.cards_left();
}

void ExpectOfEverySearch(const GolfInstance& deal, const Goal& goal, int left) {
  EXPECT_EQ(LeftBy(deal, goal, 0), left) << "depth first";
  for (int words = WordsToPack(deal); words > 0 && words <= kMostWords; ++words) {
    EXPECT_EQ(LeftBy(deal, goal, words), left) << words << " words";
  }
}

// Every search is asked for just what is possible, which leaves it no room to lose a line.
void ExpectExactly(const GolfInstance& deal, const testing::Truth& truth) {
  const int stock = WholeStock(deal);
  const int left = truth.fewest_cards_left;
  EXPECT_LE(MatchingBound(deal, stock).CardsLeft(), left);
  ExpectOfEverySearch(deal, {stock, left}, left);
  ExpectOfEverySearch(deal, {stock, deal.size()}, left);
  if (left > 0) return ExpectOfEverySearch(deal, {stock, left - 1}, kNoLine);
  ExpectOfEverySearch(deal, {truth.fewest_draws}, 0);
  if (truth.fewest_draws > 0) ExpectOfEverySearch(deal, {truth.fewest_draws - 1}, kNoLine);
}

GolfShape RandomShape(Random& random, int most_cards) {
  const int cards = random.Between(most_cards / 2, most_cards);
  return {cards, random.Between(3, 4 + cards / 3), random.Below(cards / 2 + 1),
          random.Between(2, std::min(cards, 7)),
          random.OneIn(4) ? DrawRule::kWhenStuck : DrawRule::kAnyTime};
}

TEST(ExactGolfSearch, EqualsExhaustion) {
  Random random(1);
  for (int trial = 0; trial < 4000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const GolfInstance deal = trial % 2 == 0
                                  ? testing::RandomGolf(random, 11)
                                  : testing::PlantGolf(random, RandomShape(random, 11)).deal;
    ExpectExactly(deal, testing::Exhaust(deal));
  }
}

TEST(ExactGolfSearch, EqualsExhaustionUnderAWiderTable) {
  Random random(2);
  int gained = 0;
  for (int trial = 0; trial < 2000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const GolfInstance usual = testing::RandomGolf(random);
    const GolfInstance deal = testing::WithWiderTable(random, usual);
    const testing::Truth truth = testing::Exhaust(deal);
    ExpectExactly(deal, truth);
    EXPECT_EQ(Search(deal, {}).verdict, truth.verdict());
    const Score best = SearchBest(deal, {}).score.value();
    EXPECT_EQ(std::pair(best.cards_left_bound, best.draws_bound),
              std::pair(truth.fewest_cards_left, truth.fewest_draws));
    gained += truth.verdict() != testing::Exhaust(usual).verdict();
  }
  EXPECT_GT(gained, 200);
}

void ExpectSlackFitsItsLanes(const GolfInstance& deal) {
  const PackedDeal<kMostWords> packed(deal, WholeStock(deal));
  for (size_t lane = 0; lane < sizeof(packed.tableau_slack); ++lane) {
    EXPECT_LT(packed.tableau_slack[lane] + packed.backward.stock_slack[0][lane], UINT8_MAX);
  }
}

void ExpectPlantedWin(Random& random, const GolfShape& shape, int words) {
  SCOPED_TRACE(::testing::Message()
               << shape.cards << " cards, " << shape.ranks << " ranks, stock " << shape.stock);
  const auto [deal, win] = testing::PlantGolf(random, shape);
  ASSERT_EQ(Replay(deal, win).outcome, Outcome::kWins);
  ASSERT_EQ(WordsToPack(deal), words);
  ExpectOfEverySearch(deal, {WholeStock(deal)}, 0);
  if (words > 0) ExpectSlackFitsItsLanes(deal);
  const GolfInstance later = deal.After(std::span(win).first(win.size() / 2));
  EXPECT_EQ(MatchingBound(later, WholeStock(later)).CardsLeft(), 0);
}

TEST(ExactGolfSearch, FindsPlantedWins) {
  Random random(3);
  for (int trial = 0; trial < 1000 && !HasFailure(); ++trial) {
    const GolfShape shape = RandomShape(random, 28);
    ExpectPlantedWin(random, shape, shape.draw == DrawRule::kAnyTime ? 1 : 0);
  }
}

TEST(ExactGolfSearch, FindsPlantedWinsOnBothSidesOfEveryEdgeOfPacking) {
  const std::vector<std::pair<GolfShape, int>> edges = {
      {{63, 13, 20}, 1},  {{64, 16, 20}, 1},  {{65, 16, 20}, 2},   {{64, 17, 20}, 2},
      {{127, 13, 30}, 2}, {{128, 32, 40}, 2}, {{129, 32, 40}, 0},  {{128, 33, 40}, 0},
      {{64, 16, 250}, 1}, {{64, 3, 250}, 1},  {{128, 32, 250}, 2}, {{40, 13, 251}, 0},
      {{64, 3, 0}, 1},    {{128, 3, 5}, 2},   {{128, 4, 250}, 2},  {{128, 5, 100}, 2}};
  Random random(4);
  for (const auto& [shape, words] : edges) {
    for (int trial = 0; trial < 6; ++trial) ExpectPlantedWin(random, shape, words);
  }
  for (int trial = 0; trial < 20; ++trial) {
    ExpectPlantedWin(random, {200, 20, 60, 4, DrawRule::kWhenStuck}, 0);
  }
}

// With a lone column the win is forced, and here it needs the last card of the longest stock.
TEST(ExactGolfSearch, CountsDrawsToTheEndOfALane) {
  GolfCards cards = {.columns = {{{2, Suit::kClubs}, {16, Suit::kClubs}}},
                     .foundation = Card{9, Suit::kClubs},
                     .stock = std::vector(248, Card{9, Suit::kClubs})};
  cards.stock.insert(cards.stock.end(), {{15, Suit::kClubs}, {1, Suit::kClubs}});
  ExpectExactly(GolfInstance({.ranks = 16, .decks = 250}, cards), {0, 250});
}

// A layer of more than 4,096 nodes is made in batches and groups.
TEST(ExactGolfSearch, FindsPlantedWinsThroughLayersOfSeveralBatches) {
  Random random(5);
  int large = 0;
  for (int trial = 0; trial < 8; ++trial) {
    const GolfInstance deal = testing::PlantGolf(random, {44, 13, 14, 9}).deal;
    NodeMeter meter({});
    EXPECT_TRUE(StartLayered(deal, {WholeStock(deal)}, meter, 1, Beams::kOff)->Continue().line);
    large += meter.spent() > uint64_t{4096} * deal.size();
  }
  EXPECT_GE(large, 3);
}

// Only a higher card fits, so each subset of 16 lone cards is taken in just one way: in order.
class RisingCards : public ::testing::Test {
 protected:
  static constexpr int kCards = 16;

  static GolfInstance Deal() {
    GolfCards cards;
    std::vector<MoveTable::Fit> fits;
    for (int rank = 1; rank <= kCards; ++rank) {
      cards.columns.push_back({{rank, Suit::kClubs}});
      for (int top = 1; top < rank; ++top) fits.push_back({rank, top});
    }
    return GolfInstance({.ranks = kCards}, cards).WithTable({kCards, fits});
  }

  // With every subset of so many cards.
  Frontier<1> After(const Direction<1>& direction, size_t cards) {
    Frontier<1> frontier(packed_, direction, workspace_);
    frontier.RequireSlack(Slack<1>::All(0));
    for (size_t taken = 1, subsets = kCards; taken <= cards; ++taken) {
      EXPECT_TRUE(frontier.Advance());
      EXPECT_EQ(frontier.size(), subsets) << taken;
      subsets = subsets * (kCards - taken) / (taken + 1);
    }
    return frontier;
  }

  const PackedDeal<1> packed_{Deal(), 0};
  NodeMeter meter_{Budget()};
  Workspace workspace_{meter_, meter_.budget().memory};
};

TEST_F(RisingCards, LoseNoBranchBetweenBatches) {
  EXPECT_EQ(After(packed_.forward, kCards).depth(), kCards);
}

TEST_F(RisingCards, MeetOnTheirOneWinInAnyGroup) {
  for (int card = 4; card < kCards - 4; ++card) {
    Frontier<1> forward = After(packed_.forward, card);
    Frontier<1> backward = After(packed_.backward, kCards - 1 - card);
    EXPECT_EQ(forward.Meet(backward).value().card, card);
    EXPECT_EQ(backward.Meet(forward).value().card, card);
  }
}

// The line, the limit and the work.
auto AllOfASearch(const GolfInstance& deal, const Goal& goal, int words, Beams beams,
                  const Budget& budget, const SpareCore& spare_core = {}) {
  NodeMeter meter(budget);
  const Finding finding = StartLayered(deal, goal, meter, words, beams, spare_core)->Continue();
  return std::tuple(finding.line.value_or(ScoredLine()).steps, finding.limit, meter.spent());
}

TEST(ExactGolfSearch, DoesTheSameWithPortableInstructions) {
  Random random(6);
  for (int trial = 0; trial < 300 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    GolfShape shape = RandomShape(random, 80);
    shape.draw = DrawRule::kAnyTime;
    const GolfInstance deal = testing::PlantGolf(random, shape).deal;
    const Goal goal = {random.Between(shape.stock / 2, shape.stock), random.OneIn(4) ? 3 : 0};
    const int words = random.Between(WordsToPack(deal), kMostWords);
    const auto with_best = AllOfASearch(deal, goal, words, Beams::kOn, {.work = 5000});
    portable_instructions_only = true;
    EXPECT_EQ(AllOfASearch(deal, goal, words, Beams::kOn, {.work = 5000}), with_best);
    portable_instructions_only = false;
  }
}

TEST(ExactGolfSearch, DoesTheSameOnAnyNumberOfCores) {
  std::atomic<int> lent = 0;
  const SpareCore spare_core = [&](std::function<void()> work) {
    ++lent;
    return std::async(std::launch::async, std::move(work));
  };
  Random random(5);
  int cramped = 0;
  for (int trial = 0; trial < 6; ++trial) {
    SCOPED_TRACE(trial);
    const GolfInstance deal = testing::PlantGolf(random, {44, 13, 14, 9}).deal;
    const Goal goal = {WholeStock(deal) - trial % 3};
    const int words = 1 + trial % 2;
    const Budget budget = {.work = 600'000, .memory = size_t{trial < 3 ? 200U : 12U} << 20};
    const auto alone = AllOfASearch(deal, goal, words, Beams::kOff, budget);
    EXPECT_EQ(AllOfASearch(deal, goal, words, Beams::kOff, budget, spare_core), alone);
    cramped += std::get<Limit>(alone) == Limit::kMemory;
  }
  EXPECT_GT(lent, 20);
  EXPECT_GT(cramped, 0);
}

// Exhaustion is too slow at the sizes where beams, restarts and the choice of slack lanes come in.
TEST(ExactGolfSearch, BothAgreeOnLargerInstancesWithAndWithoutBeams) {
  Random random(4);
  int wins = 0;
  int losses = 0;
  while (wins + losses < 1200 && !HasFailure()) {
    SCOPED_TRACE(wins + losses);
    const GolfInstance deal = testing::RandomGolf(random, 26);
    if (WordsToPack(deal) == 0) continue;
    const Goal goal = {WholeStock(deal), random.OneIn(3) ? random.Between(1, 3) : 0};
    const int left = LeftBy(deal, goal, WordsToPack(deal), Beams::kOn);
    ExpectOfEverySearch(deal, goal, left);
    ++(left == 0 ? wins : losses);
  }
  EXPECT_GT(std::min(wins, losses), 120);
}

}  // namespace
}  // namespace dealproof::golf
