#include <absl/strings/str_replace.h>

#include <nlohmann/json.hpp>

#include "tests/laboratory/fixture.h"

namespace dealproof::testing {
namespace {

constexpr const char* kOldHeader =
    "instance,size,method,seed,verdict,limit,variables,clauses,work,encode_seconds,solve_seconds";

class SavedRows : public Laboratory {
 protected:
  // The last report, from its conditions on.
  std::string Figures() const { return File("out").substr(File("out").find("Instances:")); }

  const std::string compare_ = "compare --preset golf --encodings search,successor --csv runs.csv ";
};

TEST_F(SavedRows, ResumingMakesOnlyTheMissingRuns) {
  ASSERT_EQ(Dealproof(compare_ + "--deals 4,1 --resume"), 0);
  const std::string whole = File("runs.csv");
  EXPECT_THAT(whole, StartsWith(std::string(kOldHeader) + ','));
  const size_t last_row = whole.rfind('\n', whole.size() - 2) + 1;
  for (const size_t cut : {last_row + 3, last_row + 40, whole.size() - 3}) {
    Write("runs.csv", whole.substr(0, cut));
    ASSERT_EQ(Dealproof(compare_ + "--deals 4,1 --resume"), 0) << File("err");
    EXPECT_THAT(File("err"), HasSubstr("line 5 was cut short"));
    EXPECT_THAT(File("runs.csv"), StartsWith(whole.substr(0, last_row)));
    EXPECT_EQ(Rows("runs.csv").size(), 4);
  }
  Write("runs.csv", whole.substr(0, whole.size() - 1));
  ASSERT_EQ(Dealproof(compare_ + "--deals 1..2,4 --resume"), 0);
  EXPECT_THAT(File("runs.csv"), StartsWith(whole));
  EXPECT_THAT(
      Cells("runs.csv", {"instance", "method"}),
      ElementsAre("golf, deal 4|search", "golf, deal 4|successor", "golf, deal 1|search",
                  "golf, deal 1|successor", "golf, deal 2|search", "golf, deal 2|successor"));
  EXPECT_THAT(File("out"), ContainsRegex("\nsuccessor +3/3 +2 +1 "));
}

TEST_F(SavedRows, ResumingRefusesOtherSettingsAndLeavesTheFile) {
  ASSERT_EQ(Dealproof(compare_ + "--deals 1"), 0);
  const std::string whole = File("runs.csv");
  const std::string resume = compare_ + "--resume --deals 1 ";
  ExpectBadInput(resume + "--time-limit 5", "line 2 has the time limit '60', not '5'");
  ExpectBadInput(resume + "--memory-limit 99", "memory limit '1024', not '99'");
  ExpectBadInput(resume + "--work-limit 99", "work limit '', not '99'");
  ExpectBadInput(resume + "--cpu-time", "clock 'elapsed', not 'cpu'");
  ExpectBadInput(resume + "--at-most-one product", "line 3 has the options '', not 'product'");
  ExpectBadInput(resume + "--wrap", "line 2 is not among this command's runs");
  ExpectBadInput(resume + "--seed 1", "search with seed 0 on golf, deal 1");
  ExpectBadInput(compare_ + "--resume --deals 2", "is not among");
  ExpectBadInput("compare --preset golf --deals 1 --resume", "needs --csv FILE");
  EXPECT_EQ(File("runs.csv"), whole);

  Write("runs.csv", absl::StrReplaceAll(whole, {{"clock", "clock,remark"}}));
  ExpectBadInput(resume, "its column 'remark' would be lost");
  Write("runs.csv", ReadWhole(SourceFile("tests/data/stored/release-1/comparison.csv")));
  ExpectBadInput(resume, "does not state its limits");

  const std::string file = "compare ./=deal --encodings search --csv own.csv --resume";
  ASSERT_EQ(Dealproof("convert --preset golf --deal 1 --output ./=deal"), 0);
  ASSERT_EQ(Dealproof(file), 0);
  ASSERT_EQ(Dealproof("convert --preset golf --deal 2 --output ./=deal"), 0);
  ExpectBadInput(file, "has the checksum of cards and rules");
}

TEST_F(SavedRows, AReportFromRowsIsTheReportOfTheirRuns) {
  ASSERT_EQ(Dealproof(compare_ + "--deals 1..2 --sizes 4,5 --repeats 2"), 0);
  // Resuming a finished comparison reports from the rows' own digits.
  ASSERT_EQ(Dealproof(compare_ + "--deals 1..2 --sizes 4,5 --repeats 2 --resume"), 0);
  const std::string figures = Figures();
  const std::string rows = File("runs.csv");
  ASSERT_EQ(Dealproof("compare --report runs.csv --html page --plots plot --latex table"), 0);
  EXPECT_EQ(Figures(), figures);
  EXPECT_THAT(File("page"), HasSubstr(File("plot-growth.svg")));
  EXPECT_THAT(File("table"), HasSubstr("\nsuccessor & 8/8 & "));

  Write("sheet.csv",
        absl::StrReplaceAll(
            rows,
            {{", ", ", "}, {",", ";"}, {",0.0", ";0,0"}, {",1024,", ";1024,00;"}, {"\n", "\r\n"}}));
  ASSERT_EQ(Dealproof("compare --report sheet.csv"), 0) << File("err");
  EXPECT_EQ(Figures(), figures);

  ExpectBadInput("compare --report runs.csv --latex runs.csv", "is also an input");
  ExpectBadInput("compare --report runs.csv --deals 1", "--deals: does not go with --report");
  ExpectBadInput("compare --report runs.csv --time-limit 3", "had a time limit of 60 s, not 3 s");
  Write("bad.csv", absl::StrReplaceAll(rows, {{",search,1,", ",search,x,"}}));
  ExpectBadInput("compare --report bad.csv", "bad.csv: line 4: seed: 'x' is not a whole number");
  Write("bad.csv", "");
  ExpectBadInput("compare --report bad.csv", "there are no runs in it");
  EXPECT_EQ(File("runs.csv"), rows);
}

TEST_F(SavedRows, FilesOfOtherLimitsAreReportedApartAndOtherOptionsAreRefused) {
  ASSERT_EQ(Bash("dealproof " + compare_ + "--deals 1 && mv runs.csv first.csv").code, 0);
  const std::string both = "compare --report first.csv --report runs.csv --json";
  ASSERT_EQ(Dealproof(compare_ + "--deals 2"), 0);
  ASSERT_EQ(Dealproof(both), 0);
  EXPECT_EQ(nlohmann::json::parse(File("out"))["methods"][0]["runs"], 2);
  ASSERT_EQ(Dealproof(compare_ + "--deals 1 --time-limit 7"), 0);
  ASSERT_EQ(Dealproof(both), 0);
  EXPECT_EQ(nlohmann::json::parse(File("out"))["families"][1]["timeLimitSeconds"], 7);
  ASSERT_EQ(Dealproof(compare_ + "--deals 1 --no-symmetry-breaking"), 0);
  ExpectBadInput(both, "runs.csv: line 3: successor has the options 'no-symmetry', not ''");
}

TEST_F(SavedRows, RowsOfRelease1OpenWhole) {
  const std::string stored = SourceFile("tests/data/stored/release-1/comparison.csv");
  ASSERT_EQ(Dealproof("compare --html page --latex table --report " + stored), 0);
  EXPECT_THAT(File("out"), ContainsRegex("\nsearch +1/1 +1 +0 +- +- +- +50 µs "));
  EXPECT_THAT(File("out"),
              ContainsRegex("\nsuccessor +1/1 +1 +0 +1,928 +28,319 +15.2 ms +71.1 ms"));

  Write("old.csv", kOldHeader + std::string(R"(
'=a,52,slow,0,undecided,time,10,20,5,0.500000,1.500000
'=a,52,picky,0,undecided,refused,0,0,0,0.000000,0.000000
)"));
  ASSERT_EQ(Dealproof("compare --report old.csv"), 0);
  EXPECT_THAT(File("out"), HasSubstr("not in the rows, so taken as the longest run, 2 s."));
  EXPECT_THAT(File("out"), HasSubstr("picky refused =a\n"));
  ASSERT_EQ(Dealproof("compare --report old.csv --time-limit 3"), 0);
  EXPECT_THAT(File("out"), ContainsRegex("\nslow +0/1 .* undecided +6.00 s\n"));

  Write("old.csv",
        File("old.csv") + "b,9,slow,0,winnable,,0,0,0,0,0\nb,9,x,0,unwinnable,,0,0,0,0,0");
  EXPECT_EQ(Dealproof("compare --report old.csv"), 4);
  EXPECT_THAT(File("err"), HasSubstr("DISAGREEMENT on b, slow (seed 0) says winnable"));
}

TEST_F(SavedRows, TheLatexCompilesAloneAndInADocument) {
  Write("a_b%c&é漢.csv", kOldHeader + std::string(R"(
$x^2~,1,[a]_\b{#,0,undecided,refused,0,0,0,0,0
$x^2~,1,*<b>|%&},0,winnable,,0,0,0,0,0.00005
other,2,*<b>|%&},0,winnable,,0,0,0,0,0.00005
)"));
  ASSERT_EQ(Dealproof("compare --report a_b*.csv --latex table.tex"), 0);
  EXPECT_THAT(File("table.tex"), HasSubstr(R"(\caption{a\_b\%c\&??.csv.)"));
  EXPECT_THAT(File("table.tex"), HasSubstr(R"({[}a]\_\textbackslash{}b\{\# & 0/1)"));
  if (Bash("which pdflatex").code != 0) GTEST_SKIP() << "there is no pdflatex on the PATH";
  Write("paper.tex", R"(\documentclass{article}\begin{document}\input{table}
\typeout{after the table}\end{document})");
  const Ended alone = Bash("pdflatex -halt-on-error table.tex < /dev/null");
  EXPECT_THAT(alone.out, HasSubstr("Output written on table.pdf"));
  const Ended paper = Bash("pdflatex -halt-on-error paper.tex < /dev/null");
  EXPECT_EQ(paper.code, 0) << paper.out;
  EXPECT_THAT(paper.out, HasSubstr("after the table"));
}

}  // namespace
}  // namespace dealproof::testing
