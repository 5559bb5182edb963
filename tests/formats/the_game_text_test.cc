#include <fmt/format.h>
#include <fmt/ranges.h>

#include "games/formats/rule_values.h"
#include "tests/formats/reading.h"

namespace dealproof::testing {
namespace {

const std::string kKeyedLines =
    "Cards: 1..12\nHand: 3\nPlay: exactly 2\nPiles: up up down\nJump: 4\nPlayers: 1\n"
    "Deck: 5 9 1 12 3 7 2 11 4 8 10 6\n";

TheGameInstance ReadGame(std::string_view text, const Draft& given = {}) {
  return std::get<TheGameInstance>(Read(text, given).instance);
}

TheGameInstance BoxedDealOne() { return std::get<TheGameInstance>(PresetDeal("the-game", 1)); }

std::string BoxedList(std::string_view between = " ") {
  return fmt::format("{}", fmt::join(BoxedDealOne().deck(), between));
}

TEST(TheGameText, IsAListHoweverItIsTyped) {
  std::string sheet = "Tuesday\nPosition;Card;Note\n";
  const std::vector<int> deck = BoxedDealOne().deck();
  for (size_t i = 0; i < deck.size(); ++i) sheet += fmt::format("{};{};so so\n", i + 1, deck[i]);
  for (const std::string& text : {
           BoxedList(),
           BoxedList(";"),
           BoxedList(".0\r\n"),
           "[" + BoxedList(", ") + "]\n",
           "{" + BoxedList(",") + "}",
           "[\"" + BoxedList("\", \"") + "\"]",
           "card\n" + BoxedList("\n"),
           "Cards\n" + BoxedList("\n\n"),
           "DECK:\n" + BoxedList(" # 5\n"),
           "The Game, deal 1\nDeal: 1\nPlayed on: 2024-05-01\nDeck for Tuesday\n" + BoxedList("\t"),
           sheet,
       }) {
    ASSERT_EQ(Refusal(text), "(accepted)") << text;
    EXPECT_EQ(ReadGame(text).deck(), deck) << text;
    EXPECT_EQ(ReadGame(text).rules(), BoxedDealOne().rules());
  }
  EXPECT_THAT(Refusal(With(sheet, "3;75;", "3;;")), HasSubstr("line 5: '' is not a card"));
}

TEST(TheGameText, TakesRulesFromKeyedLines) {
  using enum PileKind;
  const TheGameRules rules = {.cards = {1, 12},
                              .hand = 3,
                              .play = 2,
                              .play_rule = PlayRule::kExactly,
                              .piles = {{kAscending, 4}, {kAscending, 4}, {kDescending, 4}}};
  for (const std::string& text :
       {kKeyedLines, With(kKeyedLines, ": ", " = "), With(kKeyedLines, ":", ""),
        With(kKeyedLines, " 7 ", "\n7 "), With(With(kKeyedLines, ": ", ","), "\n", ",,\n")}) {
    EXPECT_EQ(ReadGame(text).rules(), rules) << text;
    EXPECT_THAT(ReadGame(text).deck(), ElementsAre(5, 9, 1, 12, 3, 7, 2, 11, 4, 8, 10, 6));
  }
  EXPECT_EQ(WriteDealText(ReadGame(kKeyedLines), Format::kTheGame), kKeyedLines);
  EXPECT_THAT(Read("Deck: 3 5 4").notes,
              ElementsAre("assumed the preset the-game", "assumed the cards 3..5"));
}

TEST(TheGameText, YieldsToFlagsAndOverridesThePreset) {
  const TheGameRules rules =
      ReadGame("Hand: 0\nJump: 4\nDeck: 1 2 3", {"the-game-expert", TheGameOptions{.hand = 5}})
          .rules();
  EXPECT_EQ(rules.hand, 5);
  EXPECT_EQ(rules.piles[0].jump, 4);
  EXPECT_EQ(rules.play, 3);
  EXPECT_EQ(ReadGame("Players: 2\n" + BoxedList()).rules().hand, 7);
  EXPECT_EQ(Refusal(kKeyedLines, {.options = TheGameOptions{.hand = 0}}),
            "the_game_rules.hand: must be from 1 to 50000, not 0");
}

TEST(TheGameText, NamesTheLineAndTheCause) {
  const std::string list = BoxedList("\n") + "\n";
  ExpectRefusals({
      {With(list, "\n99\n", "\n"), "the deck has 97 of the 98 cards 2..99; 99 is missing"},
      {With(list, "\n26\n", "\n84\n"), "line 4: 84 appears twice, lines 2 and 4; 26 is missing"},
      {With(list, "\n26\n", "\n126\n"), "line 4: 126 is not one of the cards 2..99; 26 is missing"},
      {With(list, "\n75\n", "\n7S\n"), "line 3: '7S' is not a card"},
      {With(list, "\n75\n", "\n-75\n"), "line 3: '-75' is not a card"},
      {"1\n900000\n2", "line 2: the 900000 cards 1..900000 are past the limit"},
      {"Hand: 3\n", "there is no deck"},
      {"Hnad: 3\nDeck: 1 2 3", "line 1: unknown key 'hnad'; did you mean 'hand'?"},
      {"Card: 1..3\nDeck: 1 2 3", "did you mean 'cards'?"},
      {"Jumps 3\nDeck: 1 2 3", "line 1: unknown key 'jumps'; did you mean 'jump'?"},
      {"Backwards: 5\nDeck: 1 2 3", "line 1: unknown key 'backwards'"},
      {"3 players\nDeck: 1 2 3", "line 1: "},
      {kKeyedLines + "Hand: 4", "line 8: 'hand' is given twice, lines 2 and 8"},
      {With(kKeyedLines, "Hand: 3", "Hand: three"), "line 2: hand: 'three' is not a whole number"},
      {With(kKeyedLines, "Hand: 3", "Hand: 1"), "line 3: play: the play number 2 is above"},
      {"Hand: 1\nDeck: 1 2 3", "line 1: the play number 2 is above the hand size 1"},
      {With(kKeyedLines, "Players: 1", "Players: 99"), "line 6: players: must be from 1 to 16"},
      {With(kKeyedLines, "1..12", "1..13"), "13 is missing"},
      {With(kKeyedLines, "1..12", "12"), "line 1: cards: '12' is not a range"},
      {With(kKeyedLines, "down", "sideways"), "line 4: piles: 'sideways' is not a pile"},
  });
}

TEST(RuleValues, ParseCardRanges) {
  for (const char* text : {"2..99", " 2 - 99 ", "2 to 99"}) {
    EXPECT_EQ(ParseCardRange(text), (CardRange{2, 99}));
  }
  for (const char* text : {"", "2", "2..", "9..2", "0..5", "-2..5", "1..9999999999", "1..2..3"}) {
    EXPECT_THROW(ParseCardRange(text), InputError) << text;
  }
}

TEST(RuleValues, ParsePlayNumbers) {
  for (const char* text : {"2", "at least 2", "At-Least-2", "at-least:2"}) {
    EXPECT_EQ(ParsePlay(text), (PlayNumber{2, PlayRule::kAtLeast}));
  }
  for (const char* text : {"exactly 3", "exactly-3", "EXACTLY:3"}) {
    EXPECT_EQ(ParsePlay(text), (PlayNumber{3, PlayRule::kExactly}));
  }
  for (const char* text : {"", "0", "-2", "<2", "=2", "2 3", "exactly", "at most 2", "2.5"}) {
    EXPECT_THROW(ParsePlay(text), InputError) << text;
  }
}

TEST(RuleValues, ParsePiles) {
  using enum PileKind;
  const std::vector<PileOptions> piles = {{kAscending}, {kAscending}, {kDescending}};
  for (const char* text : {"up up down", "Up,up, descending", "3"})
    EXPECT_EQ(ParsePiles(text), piles);
  for (const std::string& text : {std::string(), Repeated("up ", 1001)}) {
    EXPECT_EQ(ErrorOf([&] { ParsePiles(text); }), "there must be 1 to 1000 piles");
  }
  for (const char* text : {"0", "1001", "99999999999", "-1", "2 up", "left"}) {
    EXPECT_THROW(ParsePiles(text), InputError) << text;
  }
}

}  // namespace
}  // namespace dealproof::testing
