#include "solver/solve.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "games/replay/replay.h"
#include "tests/support/exhaustive.h"
#include "tests/support/planted.h"
#include "tests/support/random_instances.h"

namespace dealproof::testing {
namespace {

TEST(Solve, EveryEngineEqualsExhaustiveSearch) {
  Random random(3);
  int wins = 0;
  for (int round = 0; round < 300; ++round) {
    const Instance instance = round % 2 ? Instance(RandomGolf(random)) : RandomTheGame(random, 8);
    const Truth truth = Exhaust(instance);
    wins += truth.verdict() == Verdict::kWinnable;
    for (const Engine engine : {Engine::kAuto, Engine::kSat, Engine::kSearch}) {
      ASSERT_EQ(Solve(instance, {engine}, {}).verdict, truth.verdict()) << round;
      const Answer best = Solve(instance, {.engine = engine, .best = true}, {});
      ASSERT_TRUE(best.score->optimal()) << round;
      ASSERT_EQ(best.score->cards_left, truth.fewest_cards_left) << round;
      ASSERT_EQ(best.score->draws, truth.fewest_draws) << round;
      ASSERT_NE(best.statistics.engine, Engine::kAuto);
    }
  }
  EXPECT_GT(wins, 50);
  EXPECT_LT(wins, 250);
}

// Past the reach of exhaustion, the two engines share nothing but the rules.
TEST(Solve, SearchAndSatAgreeAtMiddleSizes) {
  Random random(4);
  for (const Game game : {Game::kGolf, Game::kTheGame}) {
    int wins = 0;
    for (int round = 0; round < 100; ++round) {
      const auto deal = [&]() -> Instance {
        if (game == Game::kGolf) return RandomGolf(random, 32);
        // A planted deal with two cards swapped is about as often lost as won.
        const TheGameInstance planted =
            PlantTheGame(random, RandomRulesToPlant(random, random.Between(16, 26))).deal;
        std::vector<int> deck = planted.deck();
        const int place = random.Below(planted.card_count() - 6);
        std::swap(deck[place], deck[place + 6]);
        return TheGameInstance(planted.rules(), deck);
      };
      const Instance instance = deal();
      const Verdict verdict = Solve(instance, {Engine::kSearch}, {}).verdict;
      ASSERT_EQ(Solve(instance, {Engine::kSat}, {}).verdict, verdict) << round;
      ASSERT_NE(verdict, Verdict::kUndecided);
      wins += verdict == Verdict::kWinnable;
    }
    EXPECT_GT(std::min(wins, 100 - wins), 15) << ToString(game);
  }
}

TEST(Solve, ALimitIsNeverALoss) {
  StopSignal cancelled;
  cancelled.Raise(Limit::kCancelled);
  for (const char* preset : {"golf", "black-hole", "the-game"}) {
    const Instance winnable = PresetDeal(preset, 2);
    for (const Budget budget :
         {Budget{.work = 1}, Budget{.stop = &cancelled}, Budget{.work = 20'000, .memory = 1000}}) {
      for (const bool best : {false, true}) {
        const Answer answer = Solve(winnable, {.best = best}, budget);
        EXPECT_NE(answer.verdict, Verdict::kUnwinnable) << preset;
        EXPECT_TRUE(answer.verdict == Verdict::kWinnable || answer.limit != Limit::kNone);
        EXPECT_EQ(answer.score.has_value(), best);
      }
    }
  }
}

TEST(Solve, RepeatsItselfUnderAWorkLimit) {
  const Instance instance = PresetDeal("the-game-expert", 3);
  const Budget budget = {.work = 1'000'000, .seed = 7};
  const Answer first = Solve(instance, {}, budget);
  Solve(PresetDeal("the-game", 4), {}, {});
  EXPECT_EQ(first.verdict, Verdict::kWinnable);
  EXPECT_EQ(Solve(instance, {}, budget).moves, first.moves);
}

TEST(Replayed, RefusesAWinThatIsNotOne) {
  const Instance instance = PresetDeal("golf", 2);
  const Answer win = Solve(instance, {}, {});
  EXPECT_EQ(Replay(instance, win.moves).outcome, Outcome::kWins);
  Answer cut_short = win;
  std::get<GolfPlayOrder>(cut_short.moves).pop_back();
  EXPECT_THROW(Replayed(instance, cut_short), EngineFault);
  Answer illegal = win;
  std::get<GolfPlayOrder>(illegal.moves).front().from = 99;
  EXPECT_THROW(Replayed(instance, illegal), EngineFault);
}

}  // namespace
}  // namespace dealproof::testing
