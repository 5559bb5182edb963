#include "client/reports/comparison.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "client/laboratory/saved_runs.h"
#include "client/reports/comparison_plots.h"
#include "client/reports/comparison_report.h"
#include "client/reports/plot.h"
#include "tests/laboratory/browser.h"

namespace dealproof::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

// Two methods on three instances of two sizes, with a limit of 10 s.
Comparison SmallComparison() {
  return {.subject = "<b>deals</b>",
          .conditions = {.time_limit = 10},
          .methods = {{"slow"}, {"<i>quick"}},
          .instances = {{"=a,b", 52}, {"c", 52}, {"d", 104}},
          .trials = {{0, 0, 0, Verdict::kWinnable, "", "", 10, 1000, 5, 1, 3},
                     {0, 1, 0, Verdict::kWinnable, "", "", 0, 0, 5, 0, 0},
                     {1, 0, 0, Verdict::kUndecided, "time", "", 30, 3000, 5, 3, 7},
                     {1, 1, 0, Verdict::kUnwinnable, "", "", 0, 0, 5, 0, 2},
                     {2, 0, 0, Verdict::kUndecided, "refused", "too <large>"},
                     {2, 1, 0, Verdict::kWinnable, "", "", 0, 0, 5, 0, 7}},
          .disagreements = {"<u>wrong"}};
}

TEST(Comparison, UndecidedRunsAreSlowestAndCostTwiceTheLimit) {
  const std::vector<TrialSummary> summaries = SummariesByMethod(SmallComparison());
  ASSERT_EQ(summaries.size(), 2);
  const TrialSummary& quick = summaries[0];
  EXPECT_EQ(quick.method, 1);
  EXPECT_EQ(quick.decided(), 3);
  EXPECT_EQ(quick.median_seconds, 2);
  EXPECT_DOUBLE_EQ(quick.par2_seconds, 3);
  EXPECT_FALSE(quick.clauses);
  const TrialSummary& slow = summaries[1];
  EXPECT_EQ(slow.decided(), 1);
  EXPECT_FALSE(slow.median_seconds);
  EXPECT_DOUBLE_EQ(slow.par2_seconds, (4.0 + 20 + 20) / 3);
  EXPECT_EQ(slow.clauses, 2000);
  EXPECT_EQ(slow.solve_seconds, 5);
  EXPECT_EQ(SummariesBySize(SmallComparison()).size(), 4);
}

TEST(Comparison, TablesHoldTheFigures) {
  const std::string text = ComparisonText({SmallComparison()});
  EXPECT_THAT(text, ContainsRegex("slow +1/3 +1 +0 +20 +2,000 +2.00 s +5.00 s +undecided +14.7 s"));
  EXPECT_THAT(text, ContainsRegex("slow +104 +0/1 .* refused +20.0 s"));
  EXPECT_THAT(text, HasSubstr("slow refused d: too <large>"));
  EXPECT_THAT(
      SavedRunLine(
          {.instance = {"=c", 52}, .method = {"slow"}, .trial = SmallComparison().trials[2]}),
      ::testing::StartsWith("'=c,52,slow,0,undecided,time,30,3000,5,3.000000,7.000000,"));
  EXPECT_EQ(ShortSeconds(0.00084), "840 µs");
  EXPECT_EQ(ShortSeconds(0.99996), "1.00 s");
}

TEST(Comparison, AClaimIsTimedAsAnAnswerButIsNoLoss) {
  const Comparison comparison = {
      .conditions = {.time_limit = 10},
      .methods = {{"own"}, {"own@x", "", "", "x"}},
      .instances = {{"a"}},
      .trials = {{.limit = "time", .solve_seconds = 10},
                 {.method = 1, .limit = "no-model", .solve_seconds = 2, .claims_loss = true}}};
  const TrialSummary claimer = SummariesByMethod(comparison)[0];
  EXPECT_EQ(claimer.claimed, 1);
  EXPECT_EQ(claimer.decided(), 0);
  EXPECT_EQ(claimer.par2_seconds, 2);
  const std::string scatter = ComparisonPlots(comparison).back().svg;
  EXPECT_THAT(scatter, HasSubstr("claimed lost"));
  EXPECT_THAT(scatter, Not(HasSubstr("unwinnable")));

  std::vector<Trial> trials = comparison.trials;
  RefuteClaims({.planted = Verdict::kWinnable}, comparison.methods, trials);
  EXPECT_EQ(trials[1].reason, "it says unsatisfiable, but its generator has a win");
}

TEST(Comparison, ReportShowsItsPlotsInABrowser) {
  const std::string page = ComparisonPage({SmallComparison()});
  EXPECT_THAT(page, Not(ContainsRegex("[ ,ML']-?(nan|inf)")));
  const std::optional<std::string> log = RunInBrowser({{"report", page}}, "comparison_test.js");
  if (!log) GTEST_SKIP() << "there is no chromium on the PATH";
  EXPECT_EQ(*log,
            "figures: cactus growth clauses time-by-clauses scatter-1\n"
            "marks outside their plot: 0\n"
            "elements made from text: 0\n"
            "rows: 8\n"
            "fits: true\n");
}

}  // namespace
}  // namespace dealproof::testing
