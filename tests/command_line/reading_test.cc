// Users' files, as they were saved and typed.

#include <absl/strings/str_split.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "tests/support/process.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::string InUtf16(std::string_view latin1, bool big_endian, bool marked) {
  std::string bytes = !marked ? "" : big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char byte : latin1) {
    bytes += big_endian ? std::string{'\0', byte} : std::string{byte, '\0'};
  }
  return bytes;
}

TEST(Reading, EveryKindOfFileIsReadInUtf16) {
  const ScratchFolder folder;
  const std::string deal = SourceFile("examples/small-game.txt");
  const std::string cnf = folder.Write("deal.cnf", Dealproof({"encode", deal}).out);
  ASSERT_EQ(Dealproof({"solve", deal, "--moves", folder.Path("moves.csv")}).code, 0);
  const std::vector<std::pair<Arguments, std::string>> readers = {
      {{"convert"}, ReadWhole(deal)},
      {{"verify", deal, "--moves"}, ReadWhole(folder.Path("moves.csv"))},
      {{"decode", deal, "--moves=-", "--model"}, Process({"cadical", cnf}).Wait().out},
      {{"merge", "--csv=-"}, ReadWhole(SourceFile("tests/data/stored/survey.csv"))},
      {{"reduce", "3sat"}, "p cnf 2 2\n1 2 0\n-1 2 0\n"}};
  for (const auto& [command, text] : readers) {
    const Ended plain = Dealproof(Joined(command, {folder.Write("file", text)}));
    ASSERT_EQ(plain.code, 0) << plain.err;
    for (const int kind : {0, 1, 2, 3}) {
      const std::string file = folder.Write("file", InUtf16(text, kind / 2 == 1, kind % 2 == 1));
      const Ended wide = Dealproof(Joined(command, {file}));
      EXPECT_EQ(wide.out.substr(0, wide.out.find("Engine:")),
                plain.out.substr(0, plain.out.find("Engine:")))
          << wide.err;
    }
  }
}

TEST(Reading, OneCharacterOutsideAsciiIsEnough) {
  const ScratchFolder folder;
  for (const std::string dash : {"–", "\x96"}) {
    const std::string text = "# the deal of the day\nCards: 1" + dash + "3\nDeck: 1 2 3\n";
    const Ended read = Dealproof({"convert", folder.Write("deal", text), "--to=the-game"});
    EXPECT_THAT(read.out, HasSubstr("Cards: 1..3")) << read.err;
  }
}

TEST(Reading, ALongSurveyKeepsANoteInItsLastRow) {
  const ScratchFolder folder;
  std::string text = "deal,verdict,note\n";
  for (int deal = 1; deal < 20'000; ++deal) text += std::to_string(deal) + ",winnable,\n";
  text += "20000,winnable,café\n";
  const std::string all = folder.Path("all.csv");
  EXPECT_EQ(Dealproof({"merge", folder.Write("long.csv", text), "--csv", all}).code, 0);
  EXPECT_TRUE(ReadWhole(all) == text);
}

std::string Typed(const std::string& name) { return SourceFile("tests/data/typed/" + name); }

TEST(Reading, TypedDealsGetTheirRightResult) {
  // Every other file must get its verdict.
  const std::map<std::string, std::string> refusals = {
      {"golf-solvitaire-print.txt", "Solvitaire's JSON"},
      {"golf-hash-stock.txt", "line 1: '##' stands for an unseen card"},
      {"golf-hash-face-down.txt", "line 3: '##' stands for an unseen card"},
      {"golf-stock-count.txt", "line 1: 16 could be a count"},
      {"tripeaks-stock-line-first.txt", "--stock-top first"},
      {"tripeaks-count-line.txt", "line 2: 24 could be a count"},
      {"tripeaks-one-suit.txt", "drop the suits"},
      {"tripeaks-suit-words.txt", "line 2: "},
      {"tripeaks-many-decks.txt", "3 deals, one to a line; 'dealproof survey FILE'"},
      {"tripeaks-face-down.txt", "needs every card"},
      {"tripeaks-face-down-zero.txt", "'0' stands for an unseen card"},
      {"the-game-deck.json", "did you mean 'theGame.deck'?"}};
  const Arguments lines = absl::StrSplit(ReadWhole(Typed("expected.tsv")), '\n', absl::SkipEmpty());
  ASSERT_EQ(lines.size(), 24);
  for (const std::string& line : std::span(lines).subspan(1)) {
    SCOPED_TRACE(line);
    const Arguments row = absl::StrSplit(line, '\t');
    const Ended ended =
        Dealproof(Joined({"solve", Typed(row[0])}, absl::StrSplit(row[1], ' ', absl::SkipEmpty())));
    if (refusals.contains(row[0])) {
      EXPECT_THAT(row[2], HasSubstr("refused"));
      EXPECT_EQ(ended.code, 2);
      EXPECT_THAT(ended.err, HasSubstr(refusals.at(row[0])));
    } else {
      EXPECT_THAT(ended.out, HasSubstr("Verdict: " + row[2].substr(0, row[2].find(','))))
          << ended.err;
    }
  }
  EXPECT_EQ(Dealproof({"solve", Typed("tripeaks-stock-line-first.txt"), "--preset=tripeaks",
                       "--stock-top=first"})
                .code,
            0);
}

TEST(Reading, ColumnsThatMayBeRowsAreWarnedOfAndNoted) {
  const ScratchFolder folder;
  const std::string text =
      Dealproof({"deal", "--preset=golf", "--deal=2", "--columns=5", "--rows=7"}).out;
  const std::string deal = folder.Write("deal.txt", text);
  const Ended solved = Dealproof({"solve", deal, "--json"});
  EXPECT_THAT(solved.err, AllOf(HasSubstr("warning"), HasSubstr("--tableau rows")));
  EXPECT_THAT(solved.out, AllOf(HasSubstr("--tableau rows"), HasSubstr("where golf deals 35")));
  const Ended rows = Dealproof({"solve", deal, "--tableau=rows"});
  EXPECT_THAT(rows.out, HasSubstr("Column 7:"));
  EXPECT_EQ(rows.err, "");
}

TEST(Reading, OurJsonMayBeInACodeFence) {
  const ScratchFolder folder;
  const std::string json = Dealproof({"convert", "--preset=golf", "--deal=2"}).out;
  EXPECT_EQ(Dealproof({"convert", folder.Write("deal.md", "```json\n" + json + "```\n")}).out,
            json);
}

TEST(Reading, ASurveyTakesAFileOfDeals) {
  const ScratchFolder folder;
  const std::string csv = folder.Path("verdicts.csv");
  const Arguments survey = {"survey", Typed("tripeaks-many-decks.txt"), "--preset=tripeaks",
                            "--csv", csv};
  EXPECT_EQ(Dealproof(Joined(survey, {"--deals=1..2"})).code, 0);
  EXPECT_THAT(Dealproof(Joined(survey, {"--resume", "--json"})).out, HasSubstr("\"winnable\": 3"));
  EXPECT_THAT(ReadWhole(csv),
              HasSubstr("\n3,winnable,,tripeaks + deals from file 622c50dd12ca6fc1\n"));
  EXPECT_THAT(
      Dealproof({"survey", "--preset=tripeaks", "--deals=1..9", "--csv", csv, "--resume"}).err,
      HasSubstr("cannot resume"));
  const std::string decks = folder.Write("decks", "Decks of the day\n1 2 3\n3 1 2\n\n2 3 1\n");
  EXPECT_THAT(
      Dealproof({"survey", decks, "--hand=1", "--play=1", "--piles=up", "--jump=0", "--csv=-"}).out,
      AllOf(HasSubstr("\n1,winnable"), HasSubstr("\n2,unwinnable"), HasSubstr("\n3,unwinnable")));
  EXPECT_THAT(Dealproof({"survey", folder.Write("bad", "1 2 3\n\n1 2 2\n")}).err,
              HasSubstr("bad: line 3: "));
  EXPECT_EQ(Dealproof({"survey", SourceFile("examples/golf.txt"), "--preset=golf"}).code, 2);
}

TEST(Reading, EveryCommandTakesAPosition) {
  const ScratchFolder folder;
  const std::string text = folder.Write(
      "position",
      "Piles: up down\nTops: 50 40\nHolds: 39 60\nHolds: 61 62 30\nPlayed: 1\nDeck: 63 20\n");
  const std::string json = folder.Write("json", Dealproof({"convert", text}).out);
  EXPECT_THAT(Dealproof({"convert", json, "--to=the-game"}).out,
              HasSubstr("Tops: 50 40\nHolds: 39 60\nHolds: 61 62 30\nPlayed: 1\nDeck: 63 20\n"));
  const Arguments moves = {"--moves", folder.Path("moves.csv")};
  for (const std::string engine : {"--engine=sat", "--engine=search", "--best"}) {
    EXPECT_THAT(Dealproof(Joined({"solve", json, engine}, moves)).out,
                HasSubstr("Verdict: winnable"));
    EXPECT_THAT(Dealproof(Joined({"verify", text}, moves)).out, HasSubstr("wins in 7 moves"));
  }
  EXPECT_THAT(Dealproof({"hint", text, "--played", folder.Write("played", "39 draw")}).out,
              HasSubstr("player 2 holds 61 62 30; piles show 50 39"));
  const std::string cnf = folder.Write("cnf", Dealproof({"encode", text}).out);
  EXPECT_EQ(Dealproof({"decode", text, "--model",
                       folder.Write("model", Process({"cadical", cnf}).Wait().out)})
                .code,
            0);
}

TEST(Reading, ALossSaysWhoStarted) {
  const ScratchFolder folder;
  const Arguments deal = {"--preset=the-game", "--cards=2..31", "--players=2", "--hand=2",
                          "--deal=11"};
  const Ended lost = Dealproof(Joined({"solve"}, deal));
  EXPECT_EQ(lost.code, 1);
  EXPECT_THAT(lost.out, AllOf(HasSubstr("player 1 starts"), HasSubstr("--first-player any")));
  for (const std::string first : {"2", "any"}) {
    const Arguments chosen = Joined(deal, {"--first-player", first});
    const std::string text =
        folder.Write("deal", Dealproof(Joined({"convert", "--to=the-game"}, chosen)).out);
    const Arguments moves = {"--moves", folder.Path("moves.csv")};
    EXPECT_THAT(Dealproof(Joined({"solve", text}, moves)).out, HasSubstr("turn  1, player 2"));
    EXPECT_EQ(Dealproof(Joined(Joined({"verify"}, chosen), moves)).code, 0);
    EXPECT_EQ(Dealproof(Joined(Joined({"verify"}, deal), moves)).code, 1);
  }
  EXPECT_THAT(Dealproof(Joined({"solve", "--first-player=3"}, deal)).err,
              HasSubstr("--first-player: must be from 1 to 2"));
}

}  // namespace
}  // namespace dealproof::testing
