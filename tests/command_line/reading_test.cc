// Users' files, as they were saved and typed.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/process.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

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

}  // namespace
}  // namespace dealproof::testing
