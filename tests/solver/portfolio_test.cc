// The schedule of `auto`, with scripted engines.

#include "solver/portfolio.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <thread>

namespace dealproof::testing {
namespace {

// What an engine needs to give its answer, and what became of it.
struct Script {
  Engine engine = Engine::kSearch;
  uint64_t work = kNoWorkLimit;
  size_t memory = 0;
  Answer answer = {Verdict::kUnwinnable};
  std::optional<Score> score_so_far;
  int starts = 0;
  uint64_t spent = 0;
  std::thread::id thread;
};

class ScriptedRun final : public EngineRun {
 public:
  ScriptedRun(Script& script, const Budget& budget, std::atomic<size_t>& held)
      : script_(script), budget_(budget), held_(held) {
    ++script.starts;
    script.thread = std::this_thread::get_id();
    EXPECT_LE(held += budget.memory, Budget().memory);
  }
  ScriptedRun(const ScriptedRun&) = delete;
  ScriptedRun& operator=(const ScriptedRun&) = delete;
  ~ScriptedRun() override {
    EXPECT_EQ(script_.thread, std::this_thread::get_id());
    held_ -= budget_.memory;
  }

  Progress Continue(uint64_t pause_at) override {
    EXPECT_EQ(script_.thread, std::this_thread::get_id());
    const uint64_t end = std::min({pause_at, budget_.work, script_.work});
    Progress progress = {{.limit = Limit::kWork, .score = script_.score_so_far}};
    if (budget_.memory < script_.memory) {
      progress.answer.limit = Limit::kMemory;
    } else if (end == kNoWorkLimit) {
      while (budget_.Check() == Limit::kNone) std::this_thread::yield();
      progress.answer.limit = budget_.Check();
    } else {
      script_.spent += end - std::exchange(work_, end);
      if (end == script_.work) progress.answer = script_.answer;
      progress.paused = end < std::min(budget_.work, script_.work);
    }
    progress.answer.statistics = {.engine = script_.engine, .work = work_};
    return progress;
  }

 private:
  Script& script_;
  const Budget& budget_;
  std::atomic<size_t>& held_;
  uint64_t work_ = 0;
};

std::future<void> AlwaysSpare(std::function<void()> work) {
  return std::async(std::launch::async, std::move(work));
}

class Portfolio : public ::testing::Test {
 protected:
  Answer Decide(const SpareCore& spare_core = {}, const Budget& budget = {}) {
    const auto starter = [&](Script& script) {
      return
          [&](const Budget& share) { return std::make_unique<ScriptedRun>(script, share, held); };
    };
    const std::vector<Contender> list = {{starter(search), 10}, {starter(sat), 5, 100, 3}};
    return RunPortfolio(list, spare_core, budget);
  }

  Script search;
  Script sat = {Engine::kSat};
  std::atomic<size_t> held = 0;
};

TEST_F(Portfolio, EachEngineCarriesOnAndAllTheirWorkIsCounted) {
  sat.work = 100'000;
  const Answer answer = Decide();
  EXPECT_EQ(answer.verdict, Verdict::kUnwinnable);
  EXPECT_EQ(answer.limit, Limit::kNone);
  EXPECT_EQ(answer.statistics.engine, Engine::kSat);
  EXPECT_EQ(std::pair(search.starts, sat.starts), std::pair(1, 1));
  EXPECT_EQ(sat.spent, sat.work);
  EXPECT_GT(search.spent, 100'000);
  EXPECT_EQ(answer.statistics.work, search.spent + 100 * sat.spent);
}

TEST_F(Portfolio, AQuickAnswerStartsNoOtherEngine) {
  search.work = 10;
  EXPECT_EQ(Decide(AlwaysSpare).statistics.work, 10);
  EXPECT_EQ(sat.starts, 0);
}

TEST_F(Portfolio, AWorkLimitCoversAllEnginesAndRulesOutTheRace) {
  const Answer answer = Decide(AlwaysSpare, {.work = 100'050});
  EXPECT_EQ(answer.limit, Limit::kWork);
  EXPECT_EQ(sat.thread, std::this_thread::get_id());
  EXPECT_EQ(search.spent + 100 * sat.spent, 100'050);
  EXPECT_EQ(answer.statistics.work, 100'050);
}

TEST_F(Portfolio, AnEngineThatCannotAffordToStartLeavesItsMemoryToTheOthers) {
  search.memory = Budget().memory;
  search.work = 299;
  EXPECT_EQ(Decide({}, {.work = 299}).verdict, Verdict::kUnwinnable);
  EXPECT_EQ(std::pair(search.starts, sat.starts), std::pair(1, 0));
}

TEST_F(Portfolio, TheWinnerOfARaceStopsTheOther) {
  for (Script* able : {&search, &sat}) {
    search.work = sat.work = kNoWorkLimit;
    able->work = 1000;
    EXPECT_EQ(Decide(AlwaysSpare).statistics.engine, able->engine);
    EXPECT_NE(sat.thread, search.thread);
  }
  EXPECT_EQ(search.starts, 2);
}

TEST_F(Portfolio, AnEngineStartsAfreshOnACoreThatComesFreeLater) {
  sat.work = 1000;
  int asked = 0;
  const Answer answer = Decide([&](std::function<void()> work) {
    return ++asked < 3 ? std::future<void>() : AlwaysSpare(std::move(work));
  });
  EXPECT_EQ(answer.statistics.engine, Engine::kSat);
  EXPECT_EQ(std::pair(search.starts, sat.starts), std::pair(1, 2));
}

TEST_F(Portfolio, DisagreementIsAFault) {
  search.work = sat.work = 1000;
  search.answer.verdict = Verdict::kWinnable;
  EXPECT_THROW(Decide(AlwaysSpare), EngineFault);
}

TEST_F(Portfolio, AnEngineThatOutgrowsItsShareHasTurnsWithAllTheMemory) {
  for (Script* able : {&search, &sat}) {
    search.work = sat.work = kNoWorkLimit;
    search.memory = sat.memory = 0;
    able->work = 10'000;
    able->memory = Budget().memory;
    EXPECT_EQ(Decide().statistics.engine, able->engine);
  }
}

TEST_F(Portfolio, NoMemoryForEitherEngineIsUndecided) {
  search.memory = sat.memory = Budget().memory + 1;
  for (const SpareCore& spare : {SpareCore(), SpareCore(AlwaysSpare)}) {
    const Answer answer = Decide(spare);
    EXPECT_EQ(answer.verdict, Verdict::kUndecided);
    EXPECT_EQ(answer.limit, Limit::kMemory);
  }
}

TEST_F(Portfolio, OneEnginesLineAndTheOthersBoundMakeAnOptimum) {
  search.score_so_far = Score{.cards_left = 3};
  sat.score_so_far = Score{.cards_left = 9, .cards_left_bound = 3};
  const Answer answer = Decide();
  EXPECT_EQ(answer.verdict, Verdict::kUnwinnable);
  EXPECT_EQ(answer.score->cards_left, 3);
  EXPECT_TRUE(answer.score->optimal());
}

}  // namespace
}  // namespace dealproof::testing
