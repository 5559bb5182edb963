#include "games/deals/dealer.h"
#include "games/formats/history.h"
#include "games/formats/play_order_csv.h"
#include "games/formats/rule_text.h"
#include "tests/formats/reading.h"

namespace dealproof::testing {
namespace {

GolfRules RulesRead(std::string_view text, const Draft& given = {}) {
  return std::get<GolfInstance>(Read(text, given).instance).rules();
}

TEST(WildCards, AreReadAnywhereAndCounted) {
  const std::string text = "Talon: jk 5H\nFoundations: JK\n<JK> 2C\nJK\nGone: Jk\n";
  const GolfCards cards = ReadCards(text);
  EXPECT_EQ(cards.foundation, kWildCard);
  EXPECT_EQ(cards.stock[0], kWildCard);
  EXPECT_EQ(cards.columns[0][0], kWildCard);
  EXPECT_THAT(cards.columns[1], ElementsAre(kWildCard));
  EXPECT_THAT(cards.gone, ElementsAre(kWildCard));
  EXPECT_EQ(RulesRead(text).wilds, 5);
  EXPECT_EQ(RulesRead(text, {"", GolfOptions{.wilds = 9}}).wilds, 9);
  EXPECT_THAT(Read(text).notes, Contains("assumed that the deck has no wild card but the 5 shown"));
  EXPECT_THAT(Refusal(text, {"", GolfOptions{.wilds = 2}}),
              HasSubstr("line 3: JK is one wild card too many; the deck has 2"));
  EXPECT_THAT(RuleWords(Read(text).instance), Contains("5 wild cards"));
  EXPECT_THAT(RuleWords(Read(kGolfOne).instance), Not(Contains(HasSubstr("wild"))));
}

TEST(WildCards, CountTowardsAWholeDeck) {
  const std::string thieves = TextOfDeal("thieves");
  EXPECT_EQ(RulesRead(thieves), FindGolfPreset("thieves").rules);
  EXPECT_THAT(Read(With(thieves, " JK 3S", " 3S"), {"thieves"}).notes,
              Contains("read a partial deck; JK is missing"));
  EXPECT_THAT(Read(With(thieves, " 3S", "")).notes, Contains("read a partial deck; 3S is missing"));

  const Instance peaks = DealInstance({"tripeaks", GolfOptions{.wilds = 3}}, 7);
  EXPECT_EQ(ReadCards(WriteDealText(peaks, Format::kTriPeaks)), CardsOf(peaks));
  EXPECT_EQ(CardsOf(peaks).stock.size(), 26);
  EXPECT_THAT(ErrorOf([] { WriteDealText(PresetDeal("thieves", 1), Format::kSolvitaire); }),
              HasSubstr("wild cards"));
}

TEST(WildCards, AreNotTheJackAndKingOfUnspacedRanks) {
  const ReadDeal read = Read("Talon: 5T8\nFoundations: 2\nJK\nKJ\n");
  EXPECT_EQ(CardsOf(read.instance).columns[0].size(), 2);
  EXPECT_THAT(read.warnings, Contains(HasSubstr("read JK in line 3 as a jack and a king")));
  EXPECT_THAT(ReadCards("Talon: 5 T\nFoundations: 2\nJK\n3 4\n").columns[0],
              ElementsAre(kWildCard));
  EXPECT_THAT(Refusal("Talon: 5JK8\nFoundations: 2\n3 4\n", {"thieves"}),
              HasSubstr("line 1: JK could be a wild card, or a jack and a king"));
  EXPECT_EQ(ReadCards("Golf deal by JK\n" + kGolfOne), ReadCards(kGolfOne));
  EXPECT_THAT(Refusal("Talon: 5H\nFoundations: 2C\nKJ\n3C\n"), HasSubstr("'KJ' is not a card"));
}

TEST(WildCards, MayBeUnseenOnlyIfTheDeckHasThem) {
  const auto read = [](const Draft& given) {
    return ReadDealText("Talon: 52 unseen\nFoundations: 2C\n3C\n", Format::kAuto, given, {}, {},
                        UnseenCards::kAllowed);
  };
  EXPECT_EQ(std::ranges::count(CardsOf(read({"thieves"}).instance).stock, kWildCard), 2);
  EXPECT_THAT(ErrorOf([&] { read({"golf"}); }), HasSubstr("only 50 are neither shown nor gone"));
}

TEST(WildCards, AreNamedInPlayOrders) {
  const Instance golf = Read("Talon: JK\nFoundations: 2C\n9H JK\n5D\n").instance;
  const PlayOrder moves = GolfPlayOrder{
      {kWildCard, 1}, {*ParseCard("9H"), 1}, {kWildCard, kFromStock}, {*ParseCard("5D"), 2}};
  EXPECT_EQ(ReadPlayOrder(WritePlayOrder(moves), Game::kGolf, false).moves, moves);
  EXPECT_EQ(ReadHistory("JK 9 draw 5", golf, false, {}).moves, moves);
}

}  // namespace
}  // namespace dealproof::testing
