// The real engines, paused and carried on, alone and under `auto`.
#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "games/reductions/problems.h"
#include "games/replay/replay.h"
#include "solver/analysis/hints.h"
#include "solver/sat/plan.h"
#include "solver/search/search.h"
#include "solver/solve.h"
#include "tests/support/exhaustive.h"
#include "tests/support/random_instances.h"

namespace dealproof::testing {
namespace {

// Pauses as often as the run lets it, at least `turn` apart.
Answer InTurns(EngineRun& run, uint64_t turn, int& pauses) {
  Progress progress = run.Continue(turn);
  for (; progress.paused; ++pauses) {
    EXPECT_EQ(progress.answer.limit, Limit::kWork);
    progress = run.Continue(progress.answer.statistics.work + turn);
  }
  return progress.answer;
}

void ExpectPausesChangeNothing(const Instance& instance, bool best, const Budget& budget,
                               int& pauses) {
  const auto start = [&](const auto& deal) { return StartSearch(deal, best, budget); };
  const Answer whole = std::visit(start, instance)->Finish();
  const Answer paused =
      InTurns(*std::visit(start, instance), 1 + whole.statistics.work / 50, pauses);
  EXPECT_EQ(paused.verdict, whole.verdict);
  EXPECT_EQ(paused.limit, whole.limit);
  EXPECT_EQ(paused.moves, whole.moves);
  EXPECT_EQ(paused.statistics.work, whole.statistics.work);
}

TEST(Resuming, SearchLosesNothingToAPause) {
  for (const char* preset : {"golf", "golf-iwamoto", "black-hole", "the-game"}) {
    SCOPED_TRACE(preset);
    int pauses = 0;
    for (int trial = 0; trial < 16; ++trial) {
      const Budget budget = {.work = 200'000, .memory = trial < 12 ? Budget().memory : 400'000};
      ExpectPausesChangeNothing(PresetDeal(preset, 1 + trial / 2), trial % 2 == 1, budget, pauses);
    }
    EXPECT_GT(pauses, 50);
  }
}

// Counts the solvers that it makes.
SatFactory Counting(std::atomic<int>& solvers) {
  return [&](const SatSolver::Setup& setup) {
    ++solvers;
    return NewCadical(setup);
  };
}

TEST(Resuming, SatKeepsItsSolverAndReachesTheTruth) {
  Random random(1);
  const Budget budget;
  int pauses = 0;
  for (int trial = 0; trial < 200; ++trial) {
    SCOPED_TRACE(trial);
    const Instance instance =
        trial % 2 == 0 ? Instance(RandomGolf(random, 13)) : RandomTheGameAtAnyPoint(random, 11);
    const Truth truth = Exhaust(instance);
    for (const bool best : {false, true}) {
      std::atomic<int> solvers = 0;
      const EncodingOptions options = {"time-indexed"};
      const Answer answer =
          InTurns(*StartSat(instance, options, best, budget, Counting(solvers)), 3, pauses);
      ASSERT_EQ(answer.verdict, truth.verdict());
      ASSERT_LE(solvers, best ? 1 : std::ssize(PlanToWin(instance, options)));
      if (!best) continue;
      ASSERT_TRUE(answer.score->optimal());
      ASSERT_EQ(answer.score->cards_left, truth.fewest_cards_left);
      ASSERT_EQ(answer.score->draws, truth.fewest_draws);
    }
  }
  EXPECT_GT(pauses, 500);
}

TEST(Resuming, SatGoesOnThroughAPlanOfSeveralEncodings) {
  const Instance instance = PresetDeal("the-game-expert", 2);
  const Budget budget;
  for (const bool best : {false, true}) {
    int pauses = 0;
    const Answer answer = InTurns(*StartSat(instance, {}, best, budget), 100, pauses);
    EXPECT_EQ(Replay(instance, answer.moves).outcome, Outcome::kWins);
    EXPECT_GT(pauses, 0);
  }
}

// Reduced problems, which search does not settle in its first turn.
std::vector<std::pair<Instance, Verdict>> DealsForSat() {
  const auto reduced = [](std::string_view problem, int size, Plant plant) {
    return std::pair(Reduce(problem, RandomSource{size, plant, 1}).instance,
                     plant == Plant::kYes ? Verdict::kWinnable : Verdict::kUnwinnable);
  };
  return {reduced("3sat", 12, Plant::kYes), reduced("3sat", 12, Plant::kNo)};
}

TEST(Auto, TakesSatsAnswerOnOneThreadAndRepeatsIt) {
  for (const auto& [instance, verdict] : DealsForSat()) {
    const Answer answer = Solve(instance, {}, {});
    EXPECT_EQ(answer.verdict, verdict);
    EXPECT_EQ(answer.statistics.engine, Engine::kSat);
    EXPECT_GT(answer.statistics.work, 30'000);
    const Answer again = Solve(instance, {}, {.work = answer.statistics.work + 100'000});
    EXPECT_EQ(again.moves, answer.moves);
    EXPECT_EQ(again.statistics.work, answer.statistics.work);
  }
}

TEST(Auto, RacesTheRealEnginesOnTwoThreads) {
  const std::thread::id caller = std::this_thread::get_id();
  for (const auto& [instance, verdict] : DealsForSat()) {
    int races = 0;
    SolveOptions options;
    options.spare_core = [&](std::function<void()> work) {
      ++races;
      return std::async(std::launch::async, std::move(work));
    };
    options.new_solver = [&](const SatSolver::Setup& setup) {
      EXPECT_NE(std::this_thread::get_id(), caller);
      return NewCadical(setup);
    };
    EXPECT_EQ(Solve(instance, options, {}).verdict, verdict);
    EXPECT_EQ(races, 1);
  }
}

void ExpectLossOnSpareCores(const Instance& deal) {
  int lent = 0;
  SolveOptions options;
  options.spare_core = [&](std::function<void()> work) {
    ++lent;
    return std::async(std::launch::async, std::move(work));
  };
  const Answer answer = Solve(deal, options, {});
  EXPECT_EQ(answer.verdict, Verdict::kUnwinnable);
  EXPECT_EQ(answer.statistics.work, Solve(deal, {}, {}).statistics.work);
  EXPECT_GT(lent, 10);
}

TEST(Auto, LendsSpareCoresToASweepAndNotToSat) {
  const auto boxed = std::get<TheGameInstance>(PresetDeal("the-game", 1));
  TheGameRules rules = boxed.rules();
  rules.hand = 4;
  ExpectLossOnSpareCores(TheGameInstance(rules, boxed.deck()));
}

TEST(Auto, LendsSpareCoresToLargeLayersOfFewRanks) {
  ExpectLossOnSpareCores(PresetDeal("double-golf", 5719));
}

TEST(Auto, AnAnalysisKeepsOneWorkLimitOverAllEnginesAndMoves) {
  const Instance instance = Reduce("3sat", RandomSource{20, Plant::kYes, 1}).instance;
  uint64_t spent = 0;
  std::atomic<int> solvers = 0;
  const Judge judge = [&](const Instance& asked, const Budget& budget) {
    Answer answer = Solve(asked, {.new_solver = Counting(solvers)}, budget);
    EXPECT_LE(answer.statistics.work, budget.work);
    spent += answer.statistics.work;
    return answer;
  };
  EXPECT_EQ(Analyze(instance, {}, judge, {.work = 120'000}).position.statistics.work, spent);
  EXPECT_GT(spent, 100'000);
  EXPECT_LE(spent, 120'000);
  EXPECT_EQ(solvers, 1);
}

}  // namespace
}  // namespace dealproof::testing
