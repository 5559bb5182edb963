// Positions of The Game, and histories as bare lists of cards.

#include <map>

#include "games/formats/history.h"
#include "games/rules/golf_position.h"
#include "games/rules/the_game_position.h"
#include "solver/search/search.h"
#include "tests/formats/reading.h"

namespace dealproof::testing {
namespace {

const std::string kPosition =
    "Tops: 14 - 41 56\nHolds: 16 20 23 37 39 43 91\nPlayed: 1\nDeck: 64 66 24 65\n";

TEST(PositionText, HasTheVerdictOfTheHistoryThatLeadsToIt) {
  Random random(5);
  std::map<Verdict, int> seen;
  for (int round = 0; round < 1500; ++round) {
    const TheGameInstance later = RandomMidGame(random, RandomTheGame(random));
    const TheGamePosition position(later);
    if (later.history().empty() || !UsualFormat(later.WithoutHistory())) continue;
    TheGameRules rules = later.rules();
    rules.first_player = 1;
    TheGameStart start = {position.tops(), position.hands(), position.played_this_turn()};
    std::ranges::rotate(start.hands, start.hands.begin() + position.player());
    const TheGameInstance stated(rules, start,
                                 {later.deck().begin() + position.drawn(), later.deck().end()});
    const std::string text = WriteDealText(stated, Format::kTheGame);
    const auto read = std::get<TheGameInstance>(Read(text).instance);
    ASSERT_EQ(WriteDealText(read, Format::kTheGame), text);
    const Verdict verdict = Search(read, {}).verdict;
    ASSERT_EQ(verdict, Search(later, {}).verdict) << text;
    ++seen[verdict];
  }
  EXPECT_GT(std::min(seen[Verdict::kWinnable], seen[Verdict::kUnwinnable]), 20);
}

TEST(PositionText, MayCallItsLinesHandAndPiles) {
  const auto read = std::get<TheGameInstance>(Read(kPosition).instance);
  EXPECT_EQ(read.start(),
            (TheGameStart{{14, kEmptyPile, 41, 56}, {{16, 20, 23, 37, 39, 43, 91}}, 1}));
  EXPECT_EQ(read.rules(), std::get<TheGameInstance>(PresetDeal("the-game", 1)).rules());
  const std::string other = With(With(kPosition, "Tops: 14 -", "Piles: 14 1"), "Holds", "Hand");
  EXPECT_EQ(std::get<TheGameInstance>(Read(other).instance).start(), read.start());
  EXPECT_THAT(Read(With(kPosition, " 39 43 91", "")).notes, Contains(HasSubstr("hand size of 5")));
  EXPECT_THAT(Read(With(kPosition, " 66 24 65", "")).warnings,
              ElementsAre(HasSubstr("one card 64")));
}

TEST(PositionText, LeavesNoPartToADefault) {
  ExpectRefusals({
      {With(kPosition, "Played: 1\n", ""), "line 2: the hand has 7 cards, not 8"},
      {With(kPosition, "Tops: 14 - 41 56\n", ""), "give a line 'Tops:'"},
      {With(kPosition, "Deck: 64 66 24 65\n", ""), "a position needs its deck"},
      {"Tops: 14 - 41 56\nDeck: 3 4", "needs a line 'Holds:'"},
      {With(kPosition, " 39", "\n39"), "line 3: in a position, only the deck may go on"},
      {With(kPosition, "66", "20"), "line 4: 20 appears twice: in a hand and in the deck"},
      {With(kPosition, " 56", ""), "line 1: there are 3 tops for 4 piles"},
      {With(kPosition, "14 -", "1 100"), "line 1: 100 is not one of the cards"},
      {"First player: any\nPlayers: 2\n" + kPosition, "line 1: first player: "},
      {"Piles: 14 1 41 56\nHand: 5 6\nHand: 7\nDeck: -", "line 3: this could be the hand size"},
  });
}

std::string History(const std::string& text, const Instance& instance) {
  std::string written;
  const std::string error =
      ErrorOf([&] { written = WritePlayOrder(ReadHistory(text, instance, true).moves); });
  return written.empty() ? error : written;
}

TEST(BareHistory, OfGolfIsTheSameMovesOrRefused) {
  Random random(6);
  for (const GolfPreset& preset : GolfPresets()) {
    for (int number = 1; number <= 60; ++number) {
      const auto golf = std::get<GolfInstance>(PresetDeal(preset.name, number));
      GolfPosition position(golf);
      GolfPlayOrder moves;
      std::string text;
      const bool suits = number % 2 == 0;
      for (auto steps = position.LegalSteps(); !steps.empty(); steps = position.LegalSteps()) {
        const GolfMove& move = moves.emplace_back(position.Step(steps[random.Below(steps.size())]));
        if (move.from == kFromStock && number % 3 > 0) text += "draw ";
        if (move.from == kFromStock && number % 3 == 1) continue;
        text += ToString(suits || move.card == kWildCard ? move.card : Card{move.card.rank}) + "\n";
      }
      if (moves.empty()) continue;
      const std::string read = History(text, golf);
      const bool may_refuse = !suits || preset.rules.decks > 1 || preset.rules.wilds > 1;
      if (may_refuse && read.find("could be more than one") != std::string::npos) continue;
      ASSERT_EQ(read, WritePlayOrder(moves)) << text;
    }
  }
}

TEST(BareHistory, StopsAtAnIllegalMoveAndIsNeverCsv) {
  const Instance golf = PresetDeal("golf", 1);
  EXPECT_EQ(History("draw, JD, 4H", golf), "card,from\n8H,stock\nJD,1\n");
  EXPECT_THAT(History("4H,1\nTD,stock\n", golf), HasSubstr("no header"));
  EXPECT_EQ(History("draw\n7X", golf), "line 2: '7X' is neither a card nor 'draw'");
  EXPECT_THAT(History(Repeated("draw ", 17), golf), HasSubstr("no card left to draw"));
}

TEST(BareHistory, OfTheGameNeedsOnePileForEachCard) {
  const Instance deal = Read("Hand: 2\nPlay: 1\nPiles: up up\nJump: 0\nDeck: 3 1 2 4 5").instance;
  EXPECT_EQ(History("3 1 draw 2", deal), "turn,card,pile,player\n1,3,1,1\n1,1,2,1\n2,2,2,1\n");
  EXPECT_TRUE(ReadHistory("3 draw", deal, true).turn_ended);
  EXPECT_THAT(History("1 3", deal), HasSubstr("3 could have gone on pile 1 or 2"));
  EXPECT_THAT(History("draw", deal), HasSubstr("must follow a card"));
  EXPECT_THAT(History("1,3,1\n", deal), HasSubstr("no header"));
  for (const char* ended : {"draw", "turn,card,pile\n1,end,\n"}) {
    EXPECT_TRUE(ReadHistory(ended, Read(kPosition).instance, true).turn_ended);
  }
}

}  // namespace
}  // namespace dealproof::testing
