// Whose turn it is.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <latch>
#include <numeric>
#include <thread>

#include "api/failure.h"
#include "server/series_run.h"

namespace dealproof::testing {
namespace {

// Adds a task for each letter, which is its caller.
void AddTasks(FairQueue& queue, std::string_view callers) {
  static const StopSignal kNever;
  for (const char caller : callers) {
    queue.Add({.caller = std::string(1, caller), .stop = &kNever, .refusable = true});
  }
}

std::string Turns(FairQueue& queue, int lane, int count) {
  std::string callers;
  for (; count > 0; --count) {
    const FairQueue::Tickets taken = queue.Take(lane);
    callers += taken.front().task.caller;
    queue.Retire(taken.front());
  }
  return callers;
}

TEST(FairQueue, CallersTakeTurnsHoweverManyTasksTheyHave) {
  FairQueue queue;
  AddTasks(queue, "aaaaabbc");
  EXPECT_EQ(Turns(queue, kMainLane, 8), "abcabaaa");
}

TEST(FairQueue, ANewcomerPassesABurstInATrialLaneButStarvesNobody) {
  FairQueue queue;
  AddTasks(queue, "abcdefX");
  EXPECT_EQ(Turns(queue, 0, 2), "Xa");
  AddTasks(queue, "Y");
  EXPECT_EQ(Turns(queue, 0, 2), "Yb");
}

TEST(FairQueue, OnlyACallerWithFewerTasksGetsRoomInAFullQueue) {
  FairQueue queue;
  AddTasks(queue, "aaabb");
  EXPECT_TRUE(queue.TakeToMakeRoomFor("a").empty());
  EXPECT_TRUE(queue.TakeToMakeRoomFor("b").empty());
  EXPECT_EQ(queue.TakeToMakeRoomFor("c").front().task.caller, "a");
  EXPECT_EQ(queue.refusable(), 4);
}

// Works for that long, unless it is cut.
void Busy(const StopSignal& stop, double seconds) {
  for (const auto end = SecondsFromNow(seconds); Clock::now() < end;) {
    api::ThrowIfCancelled(stop);
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
}

// Item 7 goes on until it is cut, and only that frees the main seat.
TEST(Series, EachItemArrivesOnceAndInOrderThoughTrialsAreCut) {
  const api::Limits limits = {.threads = 1, .server_memory_bytes = int64_t{1} << 40};
  StopSignal blocker;
  std::latch blocking(1);
  std::latch unblocked(1);
  Pool pool(limits);
  pool.Submit({.stop = &blocker,
               .work =
                   [&](const StopSignal& stop) {
                     blocking.count_down();
                     Busy(stop, 600);
                     return Task::Progress::kFinished;
                   },
               .done = [&](const std::exception_ptr&) { unblocked.count_down(); }});
  blocking.wait();
  std::vector<int> computed(40);
  std::vector<int> consumed;
  std::atomic<int> cuts = 0;
  const auto compute = [&](uint64_t item, const StopSignal& stop) {
    try {
      Busy(stop, item == 7 && blocker.Check() == Limit::kNone ? 600 : 0.002);
    } catch (const api::Cancelled&) {
      if (item == 7 && ++cuts == 1) blocker.Raise(Limit::kCancelled);
      throw;
    }
    ++computed[item];
  };
  const auto consume = [&](uint64_t item, uint64_t end) {
    for (; item < end; ++item) consumed.push_back(computed[item] * static_cast<int>(item));
    return true;
  };
  RunSeries(pool, "survey",
            {.count = 40, .threads = 3, .window = 5, .compute = compute, .consume = consume}, {});
  unblocked.wait();
  std::vector<int> expected(40);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(consumed, expected);
  EXPECT_GT(cuts, 0);
}

}  // namespace
}  // namespace dealproof::testing
