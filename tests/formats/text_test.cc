#include "tests/formats/reading.h"

namespace dealproof::testing {
namespace {

TEST(CleanText, MakesLineEndsAndSpacesPlain) {
  EXPECT_EQ(CleanText("\uFEFFa\r\nb\rc\n\r\nd\u00A0e\u202Ff\u200B\x1A"), "a\nb\nc\n\nd e f");
  EXPECT_EQ(CleanText("７Ｈ\u3000–\t♠"), "7H -\t♠");
  EXPECT_EQ(CleanText(""), "");
}

TEST(CleanText, RefusesWhatIsNotText) {
  ExpectRefusals({
      {std::string("7H\n8H\0", 6), "line 2: this is not text"},
      {"PK\x03\x04....", "as text or CSV"},
      {"\x1F\x8B\x08.", "unpack an archive"},
      {std::string(kLargestText + 1, ' '), "past the limit of 64 MiB"},
  });
}

TEST(Formats, HaveNames) {
  for (const std::string& name : FormatNames()) EXPECT_EQ(ToString(ParseFormat(name)), name);
  EXPECT_EQ(ParseFormat("auto"), Format::kAuto);
  EXPECT_EQ(ParseFormat("JSON"), Format::kJson);
  EXPECT_THAT(ErrorOf([] { ParseFormat("solvitare"); }), HasSubstr("did you mean 'solvitaire'?"));
}

TEST(Formats, AreToldApartByContent) {
  using enum Format;
  struct Case {
    std::string text;
    std::string preset;
    Format format;
  };
  const std::vector<Case> cases = {
      {kGolfOne, "", kBoard},
      {kGolfOne, "the-game", kBoard},
      {"Foundations: 5\n1 2 3\n", "", kBoard},
      {"1 2 3\n4 5\n", "golf", kBoard},
      {"1 2 3\n4 5\n", "", kTheGame},
      {"{5, 9, 1}", "", kTheGame},
      {"Deck: 1 2 3", "golf", kTheGame},
      {"5 9 1 7S", "the-game", kTheGame},
      {"AS 2S 3S", "escalator", kTriPeaks},
      {"% seed 1\nlayout = [", "", kMiniZinc},
      {"language ESSENCE' 1.0\nletting initialStacks be [", "", kCspLib},
      {R"( {"hole": "AS", "tableau piles": []})", "", kSolvitaire},
      {R"({"golf": {"stock": ["AS"]}})", "", kJson},
      {R"({"text": "\"stock\": 1", "preset": "stock"})", "", kJson},
      {"{preset: 'golf'}", "", kJson},
      {"{}", "", kJson},
      {"", "", kBoard},
  };
  for (const auto& [text, preset, format] : cases) {
    EXPECT_EQ(DetectFormat(text, {.preset = preset}), format) << text;
  }
}

TEST(Formats, RefuseAPresetOfTheOtherGame) {
  EXPECT_THAT(Refusal(kGolfOne, {"the-game"}), HasSubstr("but the cards are of Golf"));
  EXPECT_THAT(Refusal(TextOfDeal("the-game"), {"golf"}), HasSubstr("the cards are of The Game"));
  EXPECT_THAT(Refusal(kGolfOne, {"gofl"}), HasSubstr("did you mean 'golf'?"));
  EXPECT_THAT(Refusal("{}"), HasSubstr("an instance in JSON"));
}

TEST(Formats, StopAtTheLimits) {
  const int past = InstanceLimits().cards + 1;
  ExpectRefusals({
      {"Foundations: -\n" + Repeated("AS ", past), "line 2: the deal is past the limit of 50000"},
      {"Foundations: AS\n" + Repeated(":\n", past), "past the limit of 50000 columns"},
      {"Foundations: AS\n" + Repeated("- ", past + 1), "past the limit of 50000 columns"},
      {"Talon: AS\n50001S", "line 2: the rank of 50001S is past the limit"},
      {Repeated("7 ", past), "line 1: the deck is past the limit of 50000 cards"},
      {R"({"stock": [)" + Repeated("1,", past), "past the limit of 50000 cards"},
      {R"({"tableau piles": [)" + Repeated("[],", past), "past the limit of 50000 columns"},
      {R"({"tableau piles": )" + Repeated("[", past), "must be a list of lists of cards"},
  });
}

}  // namespace
}  // namespace dealproof::testing
