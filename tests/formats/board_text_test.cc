#include <absl/strings/ascii.h>

#include "tests/formats/reading.h"

namespace dealproof::testing {
namespace {

const std::string kTalonOne = kGolfOne.substr(0, kGolfOne.find("Foundations"));
const std::string kColumnsOne = kGolfOne.substr(kGolfOne.find("JD"));

std::vector<size_t> Heights(std::string_view text, const Draft& given = {"golf"}) {
  std::vector<size_t> heights;
  for (const auto& column : ReadCards(text, given).columns) heights.push_back(column.size());
  return heights;
}

std::string WithoutSuits(const std::string& text) {
  return absl::StrReplaceAll(text, {{"C", ""}, {"D", ""}, {"H", ""}, {"S", ""}});
}

TEST(BoardText, IsGolfDealOne) {
  const ReadDeal read = Read(kGolfOne);
  EXPECT_EQ(CardsOf(read.instance), CardsOf(PresetDeal("golf", 1)));
  EXPECT_EQ(CardsOf(read.instance).stock.front(), ParseCard("8H"));
  EXPECT_EQ(std::get<GolfInstance>(read.instance).card(0), ParseCard("4H"));
  EXPECT_THAT(read.notes, ElementsAre("assumed the preset golf"));
  EXPECT_THAT(Read(kGolfOne, {"golf"}).notes, IsEmpty());
  EXPECT_EQ(TextOfDeal("golf"), kGolfOne);
}

TEST(BoardText, ReadsTheSameHoweverItIsTyped) {
  const std::string keys = kTalonOne + "Foundations: TH\n";
  const std::string one_a_line = With(kTalonOne, " ", "\n");
  const std::vector<std::string> texts = {
      "\uFEFF" + With(kGolfOne, "\n", "\r\n"),
      kGolfOne.substr(0, kGolfOne.size() - 1),
      absl::AsciiStrToLower(kGolfOne),
      absl::AsciiStrToUpper(kGolfOne),
      With(kGolfOne, " T", " 10"),
      absl::StrReplaceAll(kGolfOne, {{"C", "♣"}, {"D", "♢"}, {"H", "♥\uFE0F"}, {"S", "♠"}}),
      With(kGolfOne, " ", "\t"),
      With(kGolfOne, " ", ", "),
      With(kGolfOne, " ", "\u00A0"),
      With(With(With(kGolfOne, ": ", ";"), " ", ";"), "\n", ";;\n;;;\n"),
      keys + "[\n[" + With(kColumnsOne, "\n", "],\n[").substr(0, kColumnsOne.size() + 20) + "]",
      With(kGolfOne, "\n", "\n\n"),
      With(kGolfOne, "\n", "  # note on 7H\n// another\n"),
      "Golf deal 1\n=====\n\n" + kGolfOne,
      "Deal 1 of 10, as dealt on 2024-05-01\nSource: PySolFC\n" + kGolfOne,
      "Партия\n```\n" + kGolfOne + "```\n",
      "Foundations: TH\n" + kTalonOne + kColumnsOne,
      kColumnsOne + keys,
      With(With(kGolfOne, "Talon:", "Stock ="), "Foundations: TH", "Foundation TH\nTableau:"),
      With(kGolfOne, " QS 6C", "\nQS 6C"),
      one_a_line + "Foundations:\nTH\n" + kColumnsOne,
      "Foundations: TH\n" + one_a_line + kColumnsOne,
      kColumnsOne + "Foundations: TH\n" + one_a_line,
      "Solved!\n\n[START BOARD]\n" + keys + ": " + With(kColumnsOne, "\n", "\n: ").substr(0, 117) +
          "[END BOARD]\n\nMove a card\n[START BOARD]\nFoundations: AS\n",
  };
  for (const std::string& text : texts) {
    GolfCards cards;
    EXPECT_EQ(ErrorOf([&] { cards = ReadCards(text); }), "(accepted)") << text;
    EXPECT_EQ(cards, ReadCards(kGolfOne)) << text;
  }
}

TEST(BoardText, GivesUnusedSuitsToBareRanks) {
  const ReadDeal read = Read(WithoutSuits(kGolfOne));
  EXPECT_EQ(WithoutSuits(WriteDealText(read.instance, Format::kBoard)), WithoutSuits(kGolfOne));
  EXPECT_THAT(read.notes, Contains("gave unused suits to 52 cards that had none"));
  EXPECT_EQ(ReadCards(With(kGolfOne, "7H", "7")), ReadCards(kGolfOne));
  EXPECT_EQ(CardCount(Read(WithoutSuits(TextOfDeal("double-golf")), {"double-golf"}).instance),
            104);
}

TEST(BoardText, AssumesThePresetFromTheShape) {
  for (const std::string preset : {"golf", "black-hole", "all-in-a-row"}) {
    EXPECT_EQ(Read(TextOfDeal(preset)).preset, preset);
  }
  EXPECT_EQ(Read(TextOfDeal("golf-iwamoto")).preset, "golf");
  EXPECT_EQ(Read("Foundations: AS\n2S\n4S\n" + Repeated("\n", 14) + "3S\n").preset, "black-hole");
  EXPECT_EQ(Read("Foundations: AS\n\n2S\n3S\n" + Repeated("\n", 10)).preset, "all-in-a-row");
  ExpectRefusals({
      {"Foundations: TH\n" + kColumnsOne, "7 columns and no stock could be of several games"},
      // Seven columns with six blank lines between them are not thirteen.
      {"Foundations: AS\n2S\n\n3S\n\n4S\n\n5S\n\n6S\n\n7S\n\n8S\n", "give --preset"},
  });
}

TEST(BoardText, TakesBlankLinesForEmptyColumnsOnlyInMidGame) {
  const std::string keys = "Talon: KS\nFoundations: AS\n";
  EXPECT_THAT(Heights(keys + "\n2S 3S\n\n4S\n5S\n\n\n"), ElementsAre(0, 2, 0, 1, 1, 0, 0));
  EXPECT_THAT(Heights("\n" + keys + "2S\n3S\n# note\n4S\n5S\n6S\n7S\n\n\n\n"),
              ElementsAre(1, 1, 1, 1, 1, 1, 0));
  EXPECT_THAT(Heights(keys + "\n2S\n3S\n\n4S\n5S\n6S\n7S\n"), ElementsAre(1, 1, 0, 1, 1, 1, 1));
  EXPECT_EQ(Heights(keys + "\n2S\n\n3S\n4S\n5S\n6S\n7S\n8S\n\n"), std::vector<size_t>(7, 1));
  EXPECT_THAT(Heights(keys + "\n: 2S\n:\n\n-\n[]\n"), ElementsAre(1, 0, 0, 0));
  EXPECT_THAT(Heights(keys + "Column 1: 2S 3S\nColumn 2:\n3: 4S"), ElementsAre(2, 0, 1));
  EXPECT_EQ(Heights(With(kGolfOne, "7C", "\n7C"), {"golf-iwamoto"}), std::vector<size_t>(7, 5));
}

TEST(BoardText, SaysWhatItMadeOfAnOddDeal) {
  const auto notes = [](const std::string& text) { return Read(text, {"golf"}).notes; };
  EXPECT_THAT(
      notes(With(kGolfOne, " 7D", "")),
      ElementsAre("read a partial deck; 7D is missing", "the stock holds 15, where golf deals 16"));
  EXPECT_THAT(notes(With(kGolfOne, "4H\n", "4H ")), ElementsAre(HasSubstr("35 in 6 columns")));
  EXPECT_THAT(notes("Foundations: 26S\n27S"), Contains(HasSubstr("assumed 27 ranks")));
  EXPECT_THAT(notes("My deal\n2S 3S"), Contains("skipped line 1 as a title: 'My deal'"));
  EXPECT_THAT(notes("2S 3S"), Contains(HasSubstr("any exposed card may start")));
}

TEST(BoardText, StartsBlackHoleWithTheAceThatIsLeftOut) {
  const std::string text = TextOfDeal("black-hole");
  EXPECT_EQ(ReadCards(With(text, "Foundations: AS\n", "")), ReadCards(text));
  EXPECT_FALSE(ReadCards(With(text, "Foundations: AS", "Foundations: -")).foundation);
}

TEST(BoardText, TakesRulesFromThePresetAndTheFlags) {
  const ReadDeal read = Read(kGolfOne, {"golf-wrap", GolfOptions{.ranks = 14, .dead_king = true}});
  EXPECT_EQ(std::get<GolfInstance>(read.instance).rules(),
            (GolfRules{.ranks = 14, .wrap = true, .dead_king = true}));
}

TEST(BoardText, NamesTheLineAndTheCause) {
  EXPECT_EQ(Refusal(With(With(kGolfOne, "7D", "7H"), "Talon", "\n\nTalon")),
            "line 10: 7H appears twice, lines 3 and 10; 7D is missing");
  ExpectRefusals({
      {"", "there are no cards"},
      {"Foundations: AS\n", "the deal has no tableau"},
      {With(kGolfOne, "5D 5S", "5D 5D"), "line 7: 5D appears twice, both on line 7; 5S is missing"},
      {With(WithoutSuits(kGolfOne), "J 5", "J 6"), "the rank 6 appears 5 times"},
      {With(kGolfOne, "7H", "7X"), "line 8: '7X' is not a card"},
      {With(kGolfOne, "7H", "77H"), "line 8: 77H is not in a deck of 13 ranks; 7H is missing"},
      {With(kGolfOne, "3H", "#H"), "line 4: '#H' is not a card"},
      {With(kGolfOne, "3H", "3#"), "line 4: '3#' is not a card"},
      {Repeated("prose\n", 101) + kGolfOne, "no cards in its first 100 lines"},
      {With(kGolfOne, "2D", "2:"), "line 4: this column has a number as its label"},
      {With(kGolfOne, " TH", ""), "no foundation is given; TH is missing"},
      {With(kGolfOne, "JD", "#REF!"), "line 3: '#REF!' is not a card"},
      {With(kGolfOne, "5H", "-"), "line 3: '-' stands alone"},
      {With(kGolfOne, "2C", "-"), "line 1: the stock has a gap"},
      {With(kGolfOne, "Talon", "Tallon"), "line 1: unknown key 'tallon'; did you mean 'Talon'?"},
      {"Fundations: 7\n8 9 J\n", "did you mean 'Foundations'?"},
      {With(kGolfOne, "TH", "TH 9H"), "line 2: there is one foundation"},
      {With(kGolfOne, "Foundations: TH\n", ""), "no foundation is given; TH is missing"},
      {"Talon: KS\nFoundations:\n2S\n3S 4S", "line 2: put the foundation's card on this line"},
      {kGolfOne + kGolfOne, "line 10: the stock is given twice, lines 1 and 10"},
      {"Wrap: yes\n" + kGolfOne, "line 1: this text holds no rules"},
      {"Talon: KS\n1: 2S\n3: 3S", "line 3: this is column 2, but its label says 3"},
      {TextOfDeal("double-golf"), "for two decks give --preset double-golf"},
  });
  ExpectRefusals({{kGolfOne, "line 1: 8H is not in a deck of 5 ranks"}},
                 {"golf", GolfOptions{.ranks = 5}});
  ExpectRefusals({{kGolfOne, "golf_rules.ranks: must be from 1"}},
                 {"golf", GolfOptions{.ranks = -1}});
}

TEST(BoardText, NeverSkipsAMistypedColumn) {
  for (const std::string column : {"JD 5H KH AS four", "JX 5Y KZ", "JD5HKX", "jd-5h-kh", "♦J ♥",
                                   "J 5 Kng A 4", "Ace 4", "5 oops", "? ? ?", "Golf 7H"}) {
    EXPECT_THAT(Refusal(column + "\n2S 3S\n4S", {"golf"}), ::testing::StartsWith("line 1: "));
  }
  ExpectRefusals({{"Kng 5\n2 3\n4", "could be a title or mistyped cards"},
                  {"2S 3S\nnothing here\n4S", "line 2: 'nothing' is not a card"}},
                 {"golf"});
}

TEST(BoardText, NeverTakesAListOfTheDeckForColumns) {
  const std::string list = TextOfDeal("tripeaks");
  EXPECT_EQ(Read(list).preset, "tripeaks");
  ExpectRefusals({{With(list, "\n", " "), "give --preset"}});
  ExpectRefusals({{list, "have no 'Talon:' or 'Foundations:' line"}}, {"golf"});
  ExpectRefusals({{With(list, "\n", " "), "a line for each column"}}, {"black-hole"});
}

TEST(TriPeaksText, IsFiftyTwoCardsInAnyShape) {
  for (const std::string preset : {"tripeaks", "escalator"}) {
    const std::string text = TextOfDeal(preset);
    for (const std::string& typed :
         {text, With(text, "\n", " "), "card\n" + With(text, " ", "\n"), "[" + text + "]"}) {
      EXPECT_EQ(ReadCards(typed, {preset}), CardsOf(PresetDeal(preset, 1))) << typed;
    }
  }
  EXPECT_THAT(TextOfDeal("tripeaks"), ::testing::StartsWith("      JD          2D          9H\n"));
  EXPECT_EQ(ReadDealText(TextOfDeal("tripeaks"), Format::kTriPeaks, {}).preset, "tripeaks");
}

TEST(TriPeaksText, IsRefusedWhenCardsWouldShift) {
  const std::string text = TextOfDeal("tripeaks");
  ExpectRefusals(
      {{With(text, "KD", ""), "the list has 51 of the 52 cards; KD is missing"},
       {With(text, "KD", "KH"), "line 3: KH appears twice, lines 2 and 3; KD is missing"},
       {With(text, "QH", "-"), "in mid-game, write '-' for a played slot"},
       {"AS 2S", "a list needs a whole deck"},
       {kGolfOne, "tripeaks has 28 slots, not 35"}},
      {"tripeaks"});
  EXPECT_THAT(ErrorOf([&] { ReadDealText(text, Format::kTriPeaks, {"golf"}); }),
              HasSubstr("'golf' has no slots"));
}

}  // namespace
}  // namespace dealproof::testing
