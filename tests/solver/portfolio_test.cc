// The schedule of `auto`, with scripted engines.

#include "solver/portfolio.h"

#include <gtest/gtest.h>

#include <thread>

#include "solver/sat/sat_engine.h"

namespace dealproof::testing {
namespace {

constexpr Schedule kSchedule = {.opening_nodes = 10, .conflicts = 5, .nodes = 100};

Answer By(Engine engine, Verdict verdict, Limit limit = Limit::kNone) {
  return {.verdict = verdict, .limit = limit, .statistics = {.engine = engine}};
}

Answer OutOfWork(Engine engine) { return By(engine, Verdict::kUndecided, Limit::kWork); }

std::future<void> AlwaysSpare(std::function<void()> work) {
  return std::async(std::launch::async, std::move(work));
}

TEST(Portfolio, GivesEachEngineGrowingTurns) {
  for (const Engine able : {Engine::kSat, Engine::kSearch}) {
    const RunOneEngine attempt = [&](Engine engine, const Budget& budget) {
      return engine == able && budget.work > 100'000 ? By(engine, Verdict::kUnwinnable)
                                                     : OutOfWork(engine);
    };
    const Answer answer = RunPortfolio(kSchedule, attempt, {}, {});
    EXPECT_EQ(answer.verdict, Verdict::kUnwinnable);
    EXPECT_EQ(answer.statistics.engine, able);
    EXPECT_EQ(answer.limit, Limit::kNone);
  }
}

TEST(Portfolio, AWorkLimitCapsAttemptsAndRulesOutTheRace) {
  const std::thread::id caller = std::this_thread::get_id();
  int at_the_limit = 0;
  const RunOneEngine attempt = [&](Engine engine, const Budget& budget) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    const uint64_t limit = engine == Engine::kSat ? 1000 : 100'000;
    EXPECT_LE(budget.work, limit);
    at_the_limit += budget.work == limit;
    return OutOfWork(engine);
  };
  EXPECT_EQ(RunPortfolio(kSchedule, attempt, AlwaysSpare, {.work = 100'000}).limit, Limit::kWork);
  EXPECT_EQ(at_the_limit, 2);
}

TEST(Portfolio, TheWinnerOfARaceStopsTheOther) {
  for (const Engine able : {Engine::kSat, Engine::kSearch}) {
    const RunOneEngine attempt = [&](Engine engine, const Budget& budget) {
      if (budget.work != kNoWorkLimit) return OutOfWork(engine);
      if (engine == able) return By(engine, Verdict::kWinnable);
      while (budget.Check() == Limit::kNone) std::this_thread::yield();
      return By(engine, Verdict::kUndecided, budget.Check());
    };
    const Answer answer = RunPortfolio(kSchedule, attempt, AlwaysSpare, {});
    EXPECT_EQ(answer.verdict, Verdict::kWinnable);
    EXPECT_EQ(answer.statistics.engine, able);
  }
}

TEST(Portfolio, DisagreementIsAFault) {
  const RunOneEngine attempt = [](Engine engine, const Budget& budget) {
    if (budget.work != kNoWorkLimit) return OutOfWork(engine);
    return By(engine, engine == Engine::kSat ? Verdict::kUnwinnable : Verdict::kWinnable);
  };
  EXPECT_THROW(RunPortfolio(kSchedule, attempt, AlwaysSpare, {}), EngineFault);
}

TEST(Portfolio, NoMemoryForEitherEngineIsUndecided) {
  const RunOneEngine attempt = [](Engine engine, const Budget& budget) {
    if (engine == Engine::kSat) throw CnfTooLarge("instance", "too large");
    return budget.work < 1000 ? OutOfWork(engine) : By(engine, Verdict::kUndecided, Limit::kMemory);
  };
  for (const SpareCore& spare : {SpareCore(), SpareCore(AlwaysSpare)}) {
    const Answer answer = RunPortfolio(kSchedule, attempt, spare, {});
    EXPECT_EQ(answer.verdict, Verdict::kUndecided);
    EXPECT_EQ(answer.limit, Limit::kMemory);
  }
}

TEST(Portfolio, OneEnginesLineAndTheOthersBoundMakeAnOptimum) {
  const RunOneEngine attempt = [](Engine engine, const Budget&) {
    Answer answer = OutOfWork(engine);
    answer.score = engine == Engine::kSearch ? Score{.cards_left = 3}
                                             : Score{.cards_left = 9, .cards_left_bound = 3};
    return answer;
  };
  const Answer answer = RunPortfolio(kSchedule, attempt, {}, {});
  EXPECT_EQ(answer.verdict, Verdict::kUnwinnable);
  EXPECT_EQ(answer.score->cards_left, 3);
  EXPECT_TRUE(answer.score->optimal());
}

}  // namespace
}  // namespace dealproof::testing
