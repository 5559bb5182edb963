// Solvitaire, MiniZinc and CSPLib, and the deals that other programs ship with their answers. Which
// end of a pile is the top shows only in the verdicts, so those are checked too.

#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "solver/search/search.h"
#include "tests/formats/reading.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

const std::string kSmallSolvitaire = R"({
  "tableau piles": [["8D", "6h"],
                    [], ["10S"]],
  "stock": ["2C", "9C"],
  "hole": "5S"
})";

// The 51 numbers from `first`, three to a line.
std::string NumberedColumns(int first, std::string_view between = ",\n") {
  std::vector<std::string> columns;
  for (int n = first; n < first + 51; n += 3) {
    columns.push_back(fmt::format("{}, {}, {}", n, n + 1, n + 2));
  }
  return fmt::format("{}", fmt::join(columns, between));
}

std::string SomeDzn() { return "layout = array2d(1..17, 1..3, [\n" + NumberedColumns(2) + "]);\n"; }

TEST(Solvitaire, HasTheTopOfEachPileLast) {
  const GolfCards cards = ReadCards("Talon: 9C 2C\nFoundations: 5S\n8D 6H\n:\nTS\n");
  for (const std::string& text :
       {kSmallSolvitaire, "# saved today\n```json\n" + kSmallSolvitaire + "\n```\n",
        With(kSmallSolvitaire, R"("hole")", R"("waste": [], /* top */ "Hole")")}) {
    EXPECT_EQ(ReadCards(text), cards) << text;
  }
  EXPECT_THAT(WriteDealText(Read(kSmallSolvitaire).instance, Format::kSolvitaire),
              ::testing::AllOf(HasSubstr(R"(["10S"])"), HasSubstr(R"("stock": ["2C", "9C"])")));
}

TEST(Solvitaire, NamesTheLineAndTheCause) {
  const std::string& text = kSmallSolvitaire;
  ExpectRefusals({
      {With(text, "9C", "8D"), "line 4: 8D appears twice, lines 2 and 4"},
      {With(text, "10S", "1OS"), "line 3: '1OS' is not a card"},
      {With(text, "stock", "stok"), "line 4: unknown key 'stok'; did you mean 'stock'?"},
      {With(text, "hole", "stock"), "line 5: the key 'stock' appears twice, lines 4 and 5"},
      {With(text, "stock", "reserve"), "line 4: \"reserve\" must be empty"},
      {With(text, R"(["10S"])", R"("10S")"), "line 3: \"tableau piles\" must be a list of lists"},
      {With(text, R"("5S")", R"(["5S"])"), "line 5: \"hole\" must be one card"},
      {With(text, R"("2C")", "{}"), "line 4: \"stock\" must be a list of cards"},
      {With(text, R"("2C",)", R"("2C")"), "line 4: the JSON is malformed"},
      {With(text, "}", ""), "the JSON ends too soon"},
      {text + "\n" + text, "line 7: text follows the deal"},
      {R"({"hole": "AS"})", "no \"tableau piles\""},
  });
  EXPECT_THAT(ErrorOf([] { ReadDealText("[1]", Format::kSolvitaire, {}); }),
              HasSubstr("is a JSON object"));
}

TEST(ConstraintData, HasTheExposedCardFirst) {
  const ReadDeal read = Read(SomeDzn());
  EXPECT_EQ(read.preset, "black-hole");
  EXPECT_THAT(
      WriteDealText(read.instance, Format::kBoard),
      ::testing::StartsWith("Foundations: AS\n4S 3S 2S\n7S 6S 5S\nTS 9S 8S\nKS QS JS\n3C 2C AC\n"));
  EXPECT_EQ(ReadCards("% seed 7\nlayout = [| " + NumberedColumns(2, " | /* 9 */\n") + " |];"),
            CardsOf(read.instance));
}

TEST(ConstraintData, CountsHeartsBeforeClubsInCspLib) {
  for (const std::string& text : {
           "$ seed 7\nletting initialStacks = [" + NumberedColumns(1) + "]",
           "language ESSENCE' 1.0\nletting initialStacks be [" + NumberedColumns(1) +
               "; int(0..50)]",
           "letting initialStacks be [[" + NumberedColumns(1, "],\n[") + "]]",
       }) {
    EXPECT_THAT(WriteDealText(Read(text).instance, Format::kBoard),
                ::testing::StartsWith("Foundations: AS\n4S 3S 2S\n7S 6S 5S\nTS 9S 8S\nKS QS JS\n"
                                      "3H 2H AH\n6H 5H 4H\n9H 8H 7H\nQH JH TH\n2C AC KH\n"))
        << text;
  }
}

TEST(ConstraintData, NamesTheLineAndTheCause) {
  const std::string text = SomeDzn();
  ExpectRefusals({
      {With(text, "12,", "6,"), "line 5: 6 appears twice, lines 3 and 5; 12 is missing"},
      {With(text, "12,", ""), "has 50 cards, not 51; 12 is missing"},
      {With(text, "12,", "53,"), "line 5: '53' is not a card from 2 to 52"},
      {With(text, "52", "1"), "line 18: 1 is the ace of spades"},
      {With(text, "1..17, 1..3", "1..3, 1..17"), "line 1: 'layout' must be 17 columns of 3"},
      {With(text, "12,", "12 |"), "a column has 11 cards, not 3"},
      {With(text, "]);", ""), "the text ends before 'layout' does"},
      {text + text, "line 19: 'layout' follows the deal"},
      {"layout = [" + Repeated("2,", 200), "there are over 51 cards"},
      {"letting initialStacks = [" + NumberedColumns(2) + "]", "'52' is not a card from 1 to 51"},
  });
  EXPECT_THAT(ErrorOf([&] { ReadDealText(text, Format::kCspLib, {}); }),
              HasSubstr("no 'initialStacks = ...'"));
}

using TableRow = std::vector<std::string>;

// The preset and flags that a row of a folder's expected.tsv stands for.
Draft GivenFor(std::string_view folder, const TableRow& row) {
  if (folder == "tripeaks") return {"tripeaks"};
  if (row[1] == "-test-black-hole") return {"black-hole", GolfOptions{.ranks = 5}};
  if (folder != "bhs-boards" || row[1] != "golf" || row[2] == "--queens-on-kings") return {};
  return {row[2] == "--wrap-ranks" ? "golf-wrap" : "golf-dead-king"};
}

class PublicDeals : public ::testing::TestWithParam<std::string> {};

TEST_P(PublicDeals, GiveTheirPublishedVerdicts) {
  const auto folder = SharedFile("public/" + GetParam());
  if (!folder) GTEST_SKIP() << "the shared folder of other programs' deals is absent";
  const TableRow lines =
      absl::StrSplit(ReadWhole(*folder / "expected.tsv"), '\n', absl::SkipEmpty());
  std::set<Verdict> seen;
  for (const std::string& line : std::span(lines).subspan(1)) {
    SCOPED_TRACE(line);
    const TableRow row = absl::StrSplit(line, '\t');
    const std::string text = ReadWhole(*folder / row[0]);
    const Draft given = GivenFor(GetParam(), row);
    if (row.back().starts_with("not a legal deck")) {
      EXPECT_THAT(Refusal(text, given), HasSubstr("5D appears twice"));
      continue;
    }
    const auto golf = std::get<GolfInstance>(Read(text, given).instance);
    EXPECT_EQ(golf.card_count(), kSuits * golf.rules().ranks);
    if (line.find("winnable") == std::string::npos) continue;
    const Verdict verdict = Search(golf, {}).verdict;
    seen.insert(verdict);
    if (row[0] == "19.dzn") {
      // Listed as winnable, though no entrant of the challenge found a win. A plain search of all
      // 4,708,709 positions, from the file's numbers, plays at most 50 of the 51 cards.
      EXPECT_EQ(verdict, Verdict::kUnwinnable);
    } else {
      EXPECT_THAT(row, Contains(ToString(verdict)));
    }
  }
  EXPECT_THAT(seen, ElementsAre(Verdict::kWinnable, Verdict::kUnwinnable));
}

INSTANTIATE_TEST_SUITE_P(Shared, PublicDeals,
                         ::testing::Values("bhs-boards", "minizinc-black-hole", "solvitaire-json",
                                           "tripeaks"));

}  // namespace
}  // namespace dealproof::testing
