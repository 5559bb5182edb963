// Both programs as a container runs them: as process 1, under limits, and with our files' timeouts.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "server/settings.h"
#include "tests/support/process.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class AsProcessOne : public ::testing::Test {
 protected:
  void SetUp() override {
    if (Process(Joined(unshare_, {"true"})).Wait().code != 0) {
      GTEST_SKIP() << "the programs as process 1: unshare --pid is not permitted";
    }
  }

  static Ended Stop(Process& unshare, int signal) {
    kill(unshare.Children("dealproof").at(0), signal);
    return unshare.Wait();
  }

  const Arguments unshare_ = {"unshare", "--map-root-user", "--pid", "--fork", "--kill-child"};
  const ScratchFolder folder_;
  const std::string out_ = folder_.Path("out");
};

TEST_F(AsProcessOne, AnInterruptedSurveyDoesNotClaimToBeDone) {
  for (const int signal : {SIGTERM, SIGINT}) {
    std::filesystem::remove(out_);
    Process survey(Joined(unshare_, {Program("dealproof"), "survey", "--preset=golf",
                                     "--deals=1..99999999", "--resume", "--csv", out_}));
    ASSERT_TRUE(
        Eventually([&] { return std::filesystem::exists(out_) && !ReadWhole(out_).empty(); }));
    const Ended ended = Stop(survey, signal);
    EXPECT_EQ(ended.code, 128 + signal);
    EXPECT_THAT(ended.err, HasSubstr("--resume"));
  }
}

TEST_F(AsProcessOne, AnInterruptedSolveEndsAndLeavesNothing) {
  Process solve(Joined(unshare_, {Program("dealproof"), "solve", "--preset=the-game", "--deal=1",
                                  "--hand=5", "--encoding=successor", "--moves", out_}));
  ASSERT_TRUE(Eventually([&] { return folder_.Names().size() == 1; }));
  EXPECT_EQ(Stop(solve, SIGTERM).code, 128 + SIGTERM);
  EXPECT_THAT(folder_.Names(), ElementsAre());
}

TEST_F(AsProcessOne, ATemporaryFileOfAnotherProcessOneIsLeftAlone) {
  const std::string other = folder_.Write(".dealproof-1-1.tmp", "another pod's");
  Process survey(Joined(
      unshare_, {Program("dealproof"), "survey", "--preset=golf", "--deals=1", "--csv", out_}));
  EXPECT_EQ(survey.Wait().code, 0);
  EXPECT_EQ(ReadWhole(other), "another pod's");
}

TEST_F(AsProcessOne, TheServerSolvesInAWorkerAndDrains) {
  ServerProcess server({}, unshare_);
  const Ended solved = Dealproof({"solve", "--preset=black-hole", "--deal=2",
                                  "--encoding=successor", "--server", server.address()});
  EXPECT_EQ(solved.code, 0) << solved.err;
  EXPECT_EQ(Stop(server, SIGTERM).code, 0);
}

TEST(Container, UnderALimitOnAddressesTheClientAnswersOrSaysWhyNot) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "ulimit -v: a sanitizer needs terabytes of addresses";
#endif
  const ScratchFolder folder;
  const auto solve_within = [&](int kibibytes) {
    return Shell(folder, "ulimit -v " + std::to_string(kibibytes) +
                             "; dealproof solve --preset golf --deal 2 --threads 2 --moves m");
  };
  for (int kibibytes = 80'000; kibibytes < 200'000; kibibytes += 15'000) {
    const Ended ended = solve_within(kibibytes);
    // With 127 the loader has found no room for a library, and said so.
    EXPECT_THAT(ended.code, ::testing::AnyOf(0, 3, 4, 127)) << kibibytes;
    EXPECT_NE(ended.out + ended.err, "") << kibibytes;
  }
  EXPECT_EQ(solve_within(300'000).code, 0);
  EXPECT_THAT(folder.Names(), ElementsAre("m"));
}

double Setting(const std::string& file, const std::string& name, const std::string& unit = "") {
  const std::string text = ReadWhole(SourceFile("docker/" + file));
  const std::string value = text.substr(text.find(name) + name.size());
  size_t digits = 0;
  const double number = std::stod(value, &digits);
  EXPECT_EQ(value.substr(digits, unit.size() + 1), unit + '\n') << name;
  return number;
}

TEST(Container, EveryGracePeriodOutlastsTheDrain) {
  constexpr double kDockerStopSeconds = 10;
  const double stopped_after = Setting("Dockerfile", "DEALPROOF_DRAIN_SECONDS=") + 2;
  EXPECT_LT(stopped_after, kDockerStopSeconds);
  EXPECT_LT(stopped_after, Setting("compose.yaml", "stop_grace_period:", "s"));
  EXPECT_LT(stopped_after, Setting("kubernetes/server.yaml", "terminationGracePeriodSeconds:"));
}

TEST(Container, HaproxyWaitsForTheLastCallOfAFullQueue) {
  const ServerSettings usual;
  const double days =
      (usual.limits.waiting_requests + 2) * usual.limits.max_time_seconds.value_or(0) / 86'400;
  EXPECT_GT(Setting("haproxy.cfg", "timeout client", "d"), days);
  EXPECT_GT(Setting("haproxy.cfg", "timeout server", "d"), days);
}

}  // namespace
}  // namespace dealproof::testing
