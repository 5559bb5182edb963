// The Game from a stated position, and with a choice of who starts.
#include <gtest/gtest.h>

#include <algorithm>

#include "solver/analysis/difficulty.h"
#include "solver/solve.h"
#include "tests/support/exhaustive.h"
#include "tests/support/random_instances.h"
#include "tests/the_game_search/deals.h"

namespace dealproof::testing {
namespace {

TheGameInstance StartedBy(int first_player, const TheGameInstance& deal) {
  TheGameRules rules = deal.rules();
  rules.first_player = first_player;
  return {rules, deal.deck()};
}

TEST(StatedPosition, HasTheScoreOfTheSameOneReachedByPlay) {
  Random random(1);
  int wins = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const TheGameInstance reached = RandomMidGame(random, RandomTheGame(random, 11));
    const int left = Exhaust(reached).fewest_cards_left;
    const TheGameInstance stated = Stated(reached);
    ASSERT_EQ(Exhaust(stated).fewest_cards_left, left) << trial;
    for (const Engine engine : {Engine::kSat, Engine::kSearch}) {
      const Score score = Solve(stated, {.engine = engine, .best = true}, {}).score.value();
      ASSERT_EQ(std::pair(score.cards_left, score.cards_left_bound), std::pair(left, left))
          << trial;
    }
    wins += left == 0;
  }
  EXPECT_GT(std::min(wins, 400 - wins), 40);
}

TEST(StatedPosition, TakesTheWorkAndHasTheRatingOfTheSameOneReachedByPlay) {
  for (const int players : {1, 3}) {
    const TheGameInstance deal = NumberedDeal(7, {.players = players});
    const auto win = std::get<TheGamePlayOrder>(Solve(deal, {}, {}).moves);
    for (size_t played = 1; played < win.size(); played += 12) {
      const TheGameInstance reached = deal.After(std::span(win).first(played), false);
      const TheGameInstance stated = Stated(reached);
      const Answer answer = Solve(stated, {}, {});
      EXPECT_EQ(answer.verdict, Verdict::kWinnable);
      EXPECT_EQ(answer.statistics.work, Solve(reached, {}, {}).statistics.work) << played;
      const Difficulty rating = RateDifficulty(stated, nullptr).value();
      EXPECT_EQ(Ease(rating), Ease(RateDifficulty(reached, nullptr).value()));
      EXPECT_FALSE(rating.band);
    }
  }
}

TEST(FirstPlayer, CanDecideTheGame) {
  const TheGameInstance deal =
      NumberedDeal(11, {.cards = CardRange{2, 31}, .hand = 2, .players = 2});
  for (const Engine engine : {Engine::kSat, Engine::kSearch}) {
    EXPECT_EQ(Solve(deal, {engine}, {}).verdict, Verdict::kUnwinnable);
    for (const int first_player : {2, kAnyPlayer}) {
      const Answer answer = Solve(StartedBy(first_player, deal), {engine}, {});
      ASSERT_EQ(answer.verdict, Verdict::kWinnable);
      EXPECT_EQ(std::get<TheGamePlayOrder>(answer.moves).front().player, 2);
    }
  }
}

TEST(FirstPlayer, AnyIsAsGoodAsTheBest) {
  Random random(2);
  int mattered = 0;
  for (int trial = 0; trial < 300; ++trial) {
    TheGameRules rules = RandomTheGame(random).rules();
    rules.players = random.Between(2, 6);
    const TheGameInstance deal = Shuffled(random, rules);
    std::vector<int> left(rules.players);
    for (int player = 1; player <= rules.players; ++player) {
      left[player - 1] = Exhaust(StartedBy(player, deal)).fewest_cards_left;
    }
    const int fewest = std::ranges::min(left);
    mattered += fewest < left[0];
    for (const Engine engine : {Engine::kSat, Engine::kSearch}) {
      const Answer answer =
          Solve(StartedBy(kAnyPlayer, deal), {.engine = engine, .best = true}, {});
      ASSERT_TRUE(answer.score->optimal());
      ASSERT_EQ(answer.score->cards_left, fewest) << trial;
    }
  }
  EXPECT_GT(mattered, 30);
}

TEST(FirstPlayer, ARatingPlayerWithTheSmallestStepStarts) {
  const TheGameRules rules = {.cards = {1, 2}, .hand = 1, .play = 1, .players = 2, .piles = {{}}};
  const TheGameInstance deal(rules, {2, 1});
  EXPECT_EQ(RateDifficulty(deal, nullptr)->win_rate, 0);
  EXPECT_EQ(RateDifficulty(StartedBy(kAnyPlayer, deal), nullptr)->win_rate, 1);
}

}  // namespace
}  // namespace dealproof::testing
