#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "client/survey/tally.h"
#include "tests/support/process.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string KnownCsv(const std::string& preset, int last) {
  const std::vector<Verdict> known = KnownVerdicts(preset);
  std::string csv = "deal,verdict,limit,rules\n";
  for (int deal = 1; deal <= last; ++deal) {
    csv +=
        std::to_string(deal) + ',' + std::string(ToString(known[deal - 1])) + ",," + preset + '\n';
  }
  return csv;
}

Ended Survey(const std::string& deals, const std::string& csv, const Arguments& more = {}) {
  return Dealproof(Joined({"survey", "--preset=golf", "--deals", deals, "--csv", csv}, more));
}

TEST(Survey, TheIntervalIsWilsonsAndUndecidedDealsWidenIt) {
  const Interval decided = WinnableInterval({.winnable = 81, .unwinnable = 182});
  EXPECT_NEAR(decided.low, 0.2553, 1e-4);
  EXPECT_NEAR(decided.high, 0.3662, 1e-4);
  const Interval open = WinnableInterval({.winnable = 81, .undecided = 182});
  EXPECT_EQ(open.low, decided.low);
  EXPECT_NEAR(open.high, 1, 1e-12);
}

TEST(Survey, ShardsMergeIntoTheWhole) {
  const ScratchFolder folder;
  Arguments merge = {"merge", "--json", "--csv", folder.Path("all.csv")};
  for (const std::string shard : {"0", "1", "2"}) {
    EXPECT_EQ(Survey("1..500", folder.Path(shard), {"--shard", shard + "/3"}).code, 0);
    merge.push_back(folder.Path(shard));
  }
  merge.push_back(folder.Path("1"));
  EXPECT_THAT(Dealproof(merge).out, HasSubstr("\"deals\": 500,"));
  EXPECT_EQ(ReadWhole(folder.Path("all.csv")), KnownCsv("golf", 500));
  EXPECT_THAT(Dealproof({"merge", folder.Path("0"), folder.Path("1")}).out,
              HasSubstr("167 missing"));

  Survey("600..601", folder.Path("wrap"), {"--wrap"});
  EXPECT_THAT(Dealproof({"merge", folder.Path("1"), folder.Path("wrap")}).err,
              HasSubstr("golf + wrap"));
  const std::string wrong = folder.Write("wrong", "deal,verdict\n1,winnable\n");
  EXPECT_THAT(Dealproof({"merge", folder.Path("1"), wrong}).err, HasSubstr("deal 1 is"));
}

TEST(Survey, AnInterruptedSurveyResumes) {
  const ScratchFolder folder;
  const std::string csv = folder.Path("golf.csv");
  Process first(
      {Program("dealproof"), "survey", "--preset=golf", "--deals=1..99999999", "--csv", csv});
  ASSERT_TRUE(Eventually(
      [&] { return std::filesystem::exists(csv) && std::filesystem::file_size(csv) > 500; }));
  first.Signal(SIGINT);
  const Ended interrupted = first.Wait();
  EXPECT_EQ(interrupted.code, 128 + SIGINT);
  EXPECT_THAT(interrupted.err, HasSubstr("--resume"));
  const std::string kept = ReadWhole(csv);
  const std::string last = std::to_string(std::ranges::count(kept, '\n') + 99);

  EXPECT_EQ(Survey("1.." + last, csv, {"--resume", "--wrap"}).code, 2);
  EXPECT_EQ(Survey("2.." + last, csv, {"--resume"}).code, 2);
  EXPECT_EQ(ReadWhole(csv), kept);
  const Ended resumed = Survey("1.." + last, csv, {"--resume"});
  EXPECT_EQ(resumed.out, Survey("1.." + last, folder.Path("whole.csv")).out);
  EXPECT_EQ(ReadWhole(csv), ReadWhole(folder.Path("whole.csv")));
}

TEST(Survey, ResumesAfterATornLineOrASpreadsheet) {
  const ScratchFolder folder;
  const std::string whole = KnownCsv("golf", 20);
  for (size_t cut = 60; cut < 82; cut += 3) {
    const std::string csv = folder.Write("torn.csv", whole.substr(0, cut));
    EXPECT_EQ(Survey("1..20", csv, {"--resume"}).err, "") << cut;
    EXPECT_EQ(ReadWhole(csv), whole) << cut;
  }
  const std::string saved = folder.Write("saved.csv",
                                         "\xEF\xBB\xBF"
                                         "Deal;Verdict;Note\r\n1;unwinnable;mine\r\n");
  EXPECT_EQ(Survey("1..2", saved, {"--resume"}).code, 0);
  EXPECT_EQ(ReadWhole(saved), "deal,verdict,note\n1,unwinnable,mine\n2,winnable,\n");
}

TEST(Survey, CountsUndecidedDealsApart) {
  const Ended ended = Dealproof(
      {"survey", "--preset=the-game", "--hand=6", "--deals=1..4", "--work-limit=1", "--csv=-"});
  EXPECT_THAT(ended.out,
              StartsWith("deal,verdict,limit,rules\n1,undecided,work,the-game + hand 6\n"));
  EXPECT_THAT(ended.err, HasSubstr("0.000% to 100.000%"));
}

TEST(Survey, SpreadsOverServersAndOutlivesOne) {
  const ScratchFolder folder;
  const ServerProcess doomed({"--threads=1"});
  const ServerProcess survivor({"--threads=1"});
  Process client({Program("dealproof"), "survey", "--preset=golf", "--deals=1..2000", "--csv",
                  folder.Path("csv"), "--server", doomed.address() + ',' + survivor.address()});
  ASSERT_TRUE(Eventually([&] { return doomed.ErrSoFar().find("Survey") != std::string::npos; }));
  doomed.Signal(SIGKILL);
  EXPECT_EQ(client.Wait().code, 0);
  EXPECT_EQ(ReadWhole(folder.Path("csv")), KnownCsv("golf", 2000));
  EXPECT_THAT(survivor.ErrSoFar(), HasSubstr("Survey"));
}

}  // namespace
}  // namespace dealproof::testing
