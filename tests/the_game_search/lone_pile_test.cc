// Deals for one pile, whose wins go far back along chains of jumps.
#include <gtest/gtest.h>

#include "solver/search/search.h"
#include "solver/search/the_game/orders.h"
#include "tests/the_game_search/deals.h"

namespace dealproof::the_game {
namespace {

TheGameRules FourPlayers(PileKind kind) {
  return {.cards = {2, 90}, .hand = 5, .play = 1, .players = 4, .piles = {{kind, 5}}};
}

TheGameRules LongTurns(PileKind kind) {
  return {.cards = {1, 131}, .hand = 34, .play = 17, .piles = {{kind, 10}}};
}

bool IsWonWithin(uint64_t work, const TheGameInstance& deal) {
  const Answer answer = Search(deal, {.work = work});
  EXPECT_NE(answer.verdict, Verdict::kUnwinnable);
  return Replay(deal, std::get<TheGamePlayOrder>(answer.moves)).outcome == Outcome::kWins;
}

// With a hand of one, only the order of the deck is in time.
TEST(Orders, SettleOnTheOnlyOneThatIsInTime) {
  const std::vector<int> deck = {2, 4, 6, 8, 9, 7, 5, 3, 1};
  const TheGameInstance deal(
      {.cards = {1, 9}, .hand = 1, .play = 1, .piles = {{PileKind::kAscending, 2}}}, deck);
  const StateGraph graph(deal);
  const Budget budget;
  EffortMeter meter(budget);
  Orders orders(graph);
  orders.Sample(20'000, meter);
  const double all = orders.samples();
  ASSERT_GT(all, 100);
  for (int move = 0; const int card : deck) {
    SCOPED_TRACE(card);
    EXPECT_EQ(orders.From(0)[card].taken, all);
    EXPECT_NEAR(orders.From(move)[card].taken / all, 1, 0.2);
    EXPECT_NEAR(orders.From(++move)[card].taken / all, 0, 0.2);
    EXPECT_NEAR(orders.From(0)[card].jumped / all, move > 5 ? 1 : 0, 0.2);
  }
}

TEST(LonePile, WinsADealWhoseChainMustFallIntoTheRightHands) {
  const std::vector<int> deck = {
      5,  20, 2,  3,  4,  16, 13, 22, 11, 15, 42, 12, 49, 6,  9,  28, 34, 23, 8,  7,  19, 30, 18,
      10, 17, 14, 81, 39, 33, 37, 24, 29, 26, 25, 21, 85, 84, 44, 27, 31, 55, 59, 32, 35, 36, 86,
      79, 41, 70, 72, 75, 74, 77, 65, 57, 60, 45, 50, 43, 56, 48, 78, 89, 38, 66, 61, 69, 71, 40,
      47, 64, 83, 82, 54, 46, 51, 76, 58, 62, 63, 80, 53, 88, 52, 68, 73, 67, 87, 90};
  EXPECT_TRUE(IsWonWithin(4'000'000, {FourPlayers(PileKind::kAscending), deck}));
}

TEST(LonePile, WinsADealOfLongTurns) {
  const std::vector<int> deck = {
      41,  21,  83, 93,  107, 130, 42,  12,  62,  87,  110, 1,   35,  11,  118, 26,  72, 30,  117,
      32,  82,  79, 73,  22,  15,  25,  47,  120, 20,  111, 24,  52,  97,  9,   86,  81, 113, 123,
      121, 101, 6,  128, 3,   10,  116, 34,  37,  13,  76,  90,  69,  80,  2,   96,  95, 84,  4,
      105, 100, 51, 29,  61,  60,  49,  59,  48,  44,  67,  31,  14,  36,  8,   39,  43, 71,  19,
      5,   27,  16, 33,  65,  50,  40,  131, 38,  85,  77,  109, 18,  46,  23,  68,  7,  58,  17,
      28,  99,  94, 53,  70,  64,  88,  98,  89,  115, 104, 66,  78,  75,  45,  92,  57, 91,  119,
      106, 55,  74, 125, 54,  103, 56,  63,  102, 129, 127, 114, 126, 124, 112, 122, 108};
  EXPECT_TRUE(IsWonWithin(1'000'000, {LongTurns(PileKind::kAscending), deck}));
}

TEST(LonePile, WinsMostPlantedDealsAndPositions) {
  Random random(1);
  int won = 0;
  for (int trial = 0; trial < 16; ++trial) {
    const PileKind kind = trial % 2 == 0 ? PileKind::kAscending : PileKind::kDescending;
    const TheGameRules rules = trial / 2 % 2 == 0 ? FourPlayers(kind) : LongTurns(kind);
    const auto [deal, win] = testing::PlantTheGame(random, rules, testing::Jumps::kChained);
    const auto played = std::span(win).first(trial < 8 ? 0 : 2 * trial);
    won += IsWonWithin(500'000, deal.After(played, false)) ? 1 : 0;
  }
  EXPECT_GE(won, 14);
}

}  // namespace
}  // namespace dealproof::the_game
