#include <gtest/gtest.h>

#include <latch>
#include <map>
#include <new>
#include <thread>

#include "server/machine.h"
#include "server/pool.h"
#include "tests/support/process.h"

namespace dealproof::testing {
namespace {

void WriteTree(const ScratchFolder& root, const std::map<std::string, std::string>& files) {
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories(std::filesystem::path(root.Path(name)).parent_path());
    root.Write(name, text);
  }
}

TEST(Machine, ReadsTheLimitsOfCgroupVersion2AndItsAncestors) {
  const ScratchFolder root;
  WriteTree(root, {{"proc/self/cgroup", "0::/pod/box\n"},
                   {"sys/fs/cgroup/pod/cpu.max", "50000 100000\n"},
                   {"sys/fs/cgroup/pod/memory.max", "max\n"},
                   {"sys/fs/cgroup/pod/box/cpu.max", "max 100000\n"},
                   {"sys/fs/cgroup/pod/box/memory.max", "268435456\n"}});
  EXPECT_EQ(UsableCores(root.Path("")), 1);
  EXPECT_EQ(UsableMemory(root.Path("")), 256 << 20);
}

TEST(Machine, ReadsTheLimitsOfCgroupVersion1) {
  const ScratchFolder root;
  const int unlimited = UsableCores(root.Path(""));
  WriteTree(root, {{"proc/self/cgroup", "4:memory:/docker/a\n2:cpu,cpuacct:/docker/a\n"},
                   {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                   {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"},
                   {"sys/fs/cgroup/memory/memory.limit_in_bytes", "134217728\n"}});
  EXPECT_EQ(UsableCores(root.Path("")), unlimited);
  EXPECT_EQ(UsableMemory(root.Path("")), 128 << 20);
  root.Write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n");
  EXPECT_EQ(UsableCores(root.Path("")), 1);
}

TEST(MemoryMeter, CountsTheHeapAndRefusesWhatPassesTheCeiling) {
  MemoryAccount account = {.ceiling = 10 << 20};
  MemoryMeter meter(account);
  const MeteredScope metered(&meter);
  void* block = operator new(6 << 20);
  EXPECT_GE(meter.held(), 6 << 20);
  EXPECT_THROW(operator delete(operator new(6 << 20)), std::bad_alloc);
  operator delete(block);
  EXPECT_LT(account.held, 1 << 20);
  EXPECT_GE(meter.peak(), 6 << 20);
}

// Grows in small steps, as learned clauses do, until it is stopped or holds `most` bytes.
Limit GrowUntilStopped(const StopSignal& stop, int64_t most) {
  constexpr int64_t kStep = 64 << 10;
  std::vector<std::string> held;
  while (stop.Check() == Limit::kNone) {
    if (std::ssize(held) * kStep < most) held.emplace_back(kStep, 'x');
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
  return stop.Check();
}

TEST(Watchdog, StopsOnlyTheTaskThatOutgrowsItsOwnOrTheServersMemory) {
  const int64_t plenty = int64_t{1} << 40;
  for (const api::Limits& limits :
       {api::Limits{
            .instance_memory_bytes = 16 * kMebibyte, .threads = 2, .server_memory_bytes = plenty},
        api::Limits{.instance_memory_bytes = plenty,
                    .threads = 2,
                    .server_memory_bytes = ResidentMemory() + 64 * kMebibyte}}) {
    StopSignal call(nullptr, SecondsFromNow(60));
    Limit large = Limit::kNone;
    Limit small = Limit::kNone;
    std::latch done(2);
    Pool pool(limits);
    const auto grow = [&](Limit& stopped_by, int64_t most) {
      pool.Submit({.stop = &call,
                   .work =
                       [&stopped_by, most](const StopSignal& stop) {
                         stopped_by = GrowUntilStopped(stop, most);
                         return Task::Progress::kFinished;
                       },
                   .done =
                       [&](const std::exception_ptr&) {
                         call.Raise(Limit::kCancelled);
                         done.count_down();
                       }});
    };
    grow(small, kMebibyte);
    grow(large, 512 * kMebibyte);
    done.wait();
    EXPECT_EQ(large, Limit::kMemory);
    EXPECT_EQ(small, Limit::kCancelled);
  }
}

}  // namespace
}  // namespace dealproof::testing
