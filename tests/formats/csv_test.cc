#include "games/formats/csv.h"

#include <sstream>

#include "games/formats/play_order_csv.h"
#include "games/formats/survey_csv.h"
#include "tests/formats/reading.h"

namespace dealproof::testing {
namespace {

const std::string kGolfMoves = "card,from\n4H,1\nTD,stock\n";
const std::string kSurvey = "deal,verdict,seconds\n1,winnable,0.25\n2000,unwinnable,1.5\n";

std::string Rewritten(const std::string& text, Game game = Game::kGolf, bool allow_end = false) {
  std::string written;
  const std::string error =
      ErrorOf([&] { written = WritePlayOrder(ReadPlayOrder(text, game, allow_end).moves); });
  return written.empty() ? error : written;
}

// The survey as clean CSV, or the message that refuses it.
std::string SurveyOf(const std::string& bytes) {
  std::istringstream stream(bytes);
  std::string text = "deal,verdict";
  try {
    SurveyReader reader(stream);
    for (const std::string& name : reader.extra_columns()) text += "," + name;
    while (const std::optional<SurveyRow> row = reader.Next()) {
      text += "\n" + ToDecimal(row->deal) + "," + std::string(ToString(row->verdict));
      if (!reader.extra_columns().empty()) text += "," + row->rest;
    }
  } catch (const InputError& error) {
    return error.what();
  }
  return text + "\n";
}

TEST(CsvText, StaysText) {
  EXPECT_EQ(CsvText("deal 7.txt"), "deal 7.txt");
  EXPECT_EQ(CsvText("a,\"b\"\nc"), "\"a,\"\"b\"\"\nc\"");
  EXPECT_EQ(CsvText("a;=1"), "\"a;=1\"");
  for (const std::string formula : {"=1+1", "+1", "-1", "@SUM(A1)", " =1"}) {
    EXPECT_EQ(CsvText(formula), "'" + formula);
  }
  EXPECT_EQ(CsvText("\tx"), "\"'\tx\"");
}

TEST(PlayOrderCsv, ReadsTheSameAfterASpreadsheet) {
  for (const std::string& text : {
           kGolfMoves,
           With(kGolfMoves, ",", ";"),
           With(kGolfMoves, ",", "\t"),
           With(kGolfMoves, ",", "   "),
           With(kGolfMoves, ",", " , "),
           With(kGolfMoves, "\n", ",,\n,,,\n"),
           "sep=;\nMy moves, deal 1;\n\n" + With(kGolfMoves, ",", ";"),
           "# card and from\n" + With(kGolfMoves, "TD", "# a draw\nTD"),
           std::string("\"Card\",\"FROM\"\n\"4♥\",\"1.0\"\n\"10d\",\"Stock\""),
           std::string("#,From,Note,Card\n1,1,\"a, \"\"b\"\"\nc\",4H\n2,talon,,TD\n"),
           std::string("| card | from |\n|---|---|\n| 4H | 1 |\n| TD | stock |\n"),
       }) {
    EXPECT_EQ(Rewritten(text), kGolfMoves) << text;
  }
  EXPECT_EQ(Rewritten("card,from\nQ,2\n7.0,3"), "card,from\nQ,2\n7,3\n");
  EXPECT_EQ(Rewritten("card,from"), "card,from\n");
  EXPECT_EQ(Rewritten("Pile;Turn;Card\n3,0;1;15", Game::kTheGame),
            "turn,card,pile,player\n1,15,3,\n");
  EXPECT_THAT(ReadPlayOrder("Moves\n" + With(kGolfMoves, "TD", "\nTD"), Game::kGolf, false).lines,
              ElementsAre(3, 5));
}

TEST(PlayOrderCsv, NamesTheLineAndTheCause) {
  for (const auto& [text, message] : std::vector<Refused>{
           {"", "starts with the header card,from"},
           {"4H,1\nTD,stock\n", "line 1: no header names the columns card,from"},
           {"turn,card,pile\n", "no header names the columns card,from"},
           {Repeated("title\n", 200) + kGolfMoves, "no header names"},
           {"4H,1\n" + kGolfMoves, "line 1: this row is above the header, on line 2"},
           {"card,from,Card\n", "line 1: two columns are named 'card'"},
           {"card,from" + Repeated(",x", 300), "past the limit of 256 columns"},
           {kGolfMoves + "4X,1", "line 4: 'card' must be a card such as 7H, not '4X'"},
           {kGolfMoves + "#N/A,1", "line 4: 'card' must be"},
           {kGolfMoves + "4H,0", "line 4: 'from' must be a column or slot number from 1"},
           {kGolfMoves + "4H,1.5", "not '1.5'"},
           {kGolfMoves + "4H", "line 4: 'from' is empty"},
           {kGolfMoves + "4H,1,2", "line 4: the row has 3 cells, but the header has 2"},
           {kGolfMoves + "\"4H,1\n5H,1\n", "line 4: a quote is never closed"},
           {kGolfMoves + "\"4H,1", "line 4: "},
           {kGolfMoves + Repeated("x", 70'000), "line 4: the row is past the limit of 64 KiB"},
       }) {
    EXPECT_THAT(Rewritten(text), HasSubstr(message)) << text.substr(0, 200);
  }
}

TEST(PlayOrderCsv, EndsATurnOnlyInHintFiles) {
  const std::string ended = "turn,card,pile\n1,15,1\n1,end,\n";
  EXPECT_TRUE(ReadPlayOrder(ended, Game::kTheGame, true).turn_ended);
  const ReadMoves read = ReadPlayOrder(ended + "2,20,1", Game::kTheGame, true);
  EXPECT_FALSE(read.turn_ended);
  EXPECT_THAT(read.lines, ElementsAre(2, 4));
  EXPECT_EQ(Rewritten(ended, Game::kTheGame), "line 3: the card 'end' belongs only in hint files");
  for (const auto& [text, message] : std::vector<Refused>{
           {ended + "1,20,1", "line 4: turn 1 has ended"},
           {ended + "2,END,", "line 4: 'end' must follow a card of its turn"},
           {"turn,card,pile\n1,end,", "line 2: 'end' must follow"},
           {With(ended, "1,end", "2,end"), "line 3: this 'end' is of turn 2"},
           {ended + ",20,1", "line 4: 'turn' is empty"},
       }) {
    EXPECT_THAT(Rewritten(text, Game::kTheGame, true), HasSubstr(message));
  }
}

TEST(SurveyCsv, ReadsTheSameAfterASpreadsheet) {
  for (const std::string& text : {
           kSurvey,
           "\uFEFF" + With(kSurvey, "\n", "\r\n"),
           With(With(kSurvey, ",", ";"), ".", ","),
           With(kSurvey, "2000", "2000.0"),
           With(kSurvey, "2000", "\"2,000\""),
           With(kSurvey, "2000", "2\u202F000"),
           With(kSurvey, "2000", "=\"2000\""),
           With(kSurvey, "2000", "deal,verdict,seconds\n'2000"),
           std::string(
               "Golf\n,Seconds,Verdict,Deal number\n0,0.25,WINNABLE,1\n1,1.5,Unwinnable,2000"),
       }) {
    EXPECT_EQ(SurveyOf(text), kSurvey) << text;
  }
  EXPECT_EQ(SurveyOf("deal;verdict;a;b\n100000000000000000000;undecided;=1+1;x,y\n"),
            "deal,verdict,a,b\n100000000000000000000,undecided,'=1+1,\"x,y\"\n");
}

TEST(SurveyCsv, KeepsOnlyTheWholeRowsOfAFileCutAnywhere) {
  const std::string whole = "deal,verdict\n9,undecided\n10,unwinnable\n11,winnable\n";
  for (size_t size = 0; size <= whole.size(); ++size) {
    const size_t kept = std::max(whole.rfind('\n', size) + 1, whole.find('\n') + 1);
    EXPECT_EQ(SurveyOf(whole.substr(0, size)), whole.substr(0, kept)) << size;
  }
  EXPECT_EQ(SurveyOf(kSurvey + "3,winnable"), kSurvey);
  EXPECT_EQ(SurveyOf(kSurvey + "3,winnable,\"x"), kSurvey);
  EXPECT_EQ(SurveyOf(kSurvey + "3,winnable,2"), kSurvey + "3,winnable,2\n");
}

TEST(SurveyCsv, NamesTheLineAndTheCause) {
  for (const auto& [row, message] : std::vector<Refused>{
           {"1.23E+19,winnable,1", "line 4: the deal number '1.23E+19' has been rounded"},
           {"45678901234567888896.0,winnable,1", "has been rounded"},
           {Repeated("45678901234567900000,winnable,1\n", 2), "line 5: the deal number"},
           {"3.000,winnable,1", "line 4: the deal '3.000' could be 3 or 3000"},
           {"3.5,winnable,1", "line 4: '3.5' is not a deal number"},
           {"0,winnable,1", "is not a deal number"},
           {"Total,2,1.75", "line 4: 'Total' is not a deal number"},
           {"3,win\n4,winnable,1\n", "line 4: unknown verdict 'win'"},
           {"3,winable", "did you mean 'winnable'?"},
       }) {
    EXPECT_THAT(SurveyOf(kSurvey + row), HasSubstr(message));
  }
  EXPECT_THAT(SurveyOf(kGolfMoves), HasSubstr("no header names the columns deal,verdict"));
}

TEST(SurveyCsv, IsCleanedAlikeWhereverItsBlocksEnd) {
  const std::string rows = Repeated("1,winnable,\u00A0♥\r\n", 2000);
  for (int shift = 0; shift < 20; ++shift) {
    const std::string start = Repeated(" ", shift) + "deal,verdict,note\n";
    ASSERT_EQ(SurveyOf(start + rows), "deal,verdict,note\n" + Repeated("1,winnable,♥\n", 2000));
    ASSERT_THAT(SurveyOf(start + rows + "x,,\n"), HasSubstr("line 2002:"));
  }
}

TEST(SurveyCsv, ReadsNoFurtherThanItNeeds) {
  std::string text = "deal,verdict\r\n";
  for (int deal = 1; deal <= 50'000; ++deal) text += std::to_string(deal) + ",winnable\r\n";
  std::istringstream stream(text);
  SurveyReader reader(stream);
  EXPECT_LT(stream.tellg(), kLongestCsvRow);
  DealNumber last = 0;
  while (const std::optional<SurveyRow> row = reader.Next()) ASSERT_TRUE(row->deal == ++last);
  EXPECT_TRUE(last == 50'000);
}

}  // namespace
}  // namespace dealproof::testing
