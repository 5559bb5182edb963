// Deals with unseen, face-down and gone cards, as advice and simulations read them.

#include "tests/formats/reading.h"

namespace dealproof::testing {
namespace {

const std::string kStockOfGolfOne = "8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H";

ReadDeal ReadPartly(std::string_view bytes, const Draft& given = {}) {
  return ReadDealText(CleanText(bytes), Format::kAuto, given, {}, {}, UnseenCards::kAllowed);
}

GolfCards Stated(const ReadDeal& read) {
  return WithoutStandIns(CardsOf(read.instance), read.stand_ins);
}

void ExpectRefusedForAdvice(std::initializer_list<Refused> cases) {
  for (const Refused& one : cases) {
    EXPECT_THAT(ErrorOf([&] { ReadPartly(one.text); }), HasSubstr(one.message)) << one.text;
  }
}

TEST(Unseen, EveryUsualMarkIsOneCardOfTheStock) {
  GolfCards meant = ReadCards(kGolfOne);
  meant.stock.assign(16, kUnseenCard);
  for (const std::string& stock :
       {std::string("16 unseen"), std::string("?? 14 hidden ??"), Repeated("?? ", 16),
        Repeated("## ", 16), Repeated("[] ", 16), Repeated("XX ", 16), Repeated("🂠 ", 16)}) {
    const std::string text = With(kGolfOne, kStockOfGolfOne, stock);
    EXPECT_EQ(Stated(ReadPartly(text)), meant) << stock;
    EXPECT_THAT(Refusal(text), HasSubstr("a verdict needs every card")) << stock;
  }
}

TEST(Unseen, AWholeDealReadsAsItDoesForAVerdict) {
  const std::string text = "## deal 1\n" + With(kGolfOne, "Foundations: TH", "Foundations: 0H");
  const ReadDeal read = ReadPartly(text);
  EXPECT_TRUE(read.stand_ins.empty());
  EXPECT_EQ(CardsOf(read.instance), ReadCards(kGolfOne));
}

TEST(Unseen, StandInsAreNeitherShownNorGone) {
  const ReadDeal read = ReadPartly("Talon: 2 unseen\nGone: AH AS 2C\nFoundations: 2H\n: ?? 2S\n",
                                   {"golf", GolfOptions{.ranks = 2}});
  const PartialDeal deal = {read.instance, read.stand_ins};
  Random random(1);
  std::set<std::string> first_drawn;
  for (int shuffle = 0; shuffle < 50; ++shuffle) {
    const GolfCards cards = CardsOf(deal.Shuffled(random));
    EXPECT_THAT((std::set{ToString(cards.stock[0]), ToString(cards.stock[1]),
                          ToString(cards.columns[0][0])}),
                ElementsAre("2D", "AC", "AD"));
    first_drawn.insert(ToString(cards.stock[0]));
  }
  EXPECT_THAT(first_drawn, ElementsAre("2D", "AC", "AD"));
}

TEST(Unseen, FaceDownAndGoneCardsAreWrittenBack) {
  const std::string text = "Talon: 8H\nGone: 4H 9C\nFoundations: TH\n<JD> 5H\n2D <KD> 3H\n";
  const ReadDeal read = Read(text, {"golf"});
  GolfCards meant = ReadCards(With(With(text, "<", ""), ">", ""), {"golf"});
  meant.face_down = std::set<Spot>{{1, 0}, {2, 1}};
  EXPECT_EQ(CardsOf(read.instance), meant);
  EXPECT_EQ(ReadCards(WriteDealText(read.instance, Format::kBoard), {"golf"}),
            CardsOf(read.instance));
  EXPECT_THAT(RulesNotHeld(read.instance, Format::kSolvitaire), HasSubstr("face down or gone"));
}

TEST(Unseen, APositionOfTheGameKeepsWhatIsForgotten) {
  const std::string position = "Cards: 2..12\nHand: 2\nTops: 5 - 9 -\nHolds: 6 8\nDeck: 4 unseen\n";
  const ReadDeal forgetful = ReadPartly(position + "Gone: 2\n");
  EXPECT_THAT(forgetful.stand_ins.cards, ElementsAre(3, 4, 7, 10, 11, 12));
  EXPECT_EQ(std::get<TheGameInstance>(forgetful.instance).deck().size(), 4);
  EXPECT_THAT(ReadPartly(position + "Gone: 2 3 12\n").stand_ins.cards, ElementsAre(4, 7, 10, 11));
  EXPECT_THAT(Refusal(position), HasSubstr("a verdict needs every card"));
}

TEST(Unseen, WhatCannotBeCountedIsRefused) {
  const auto with_stock = [](const char* stock) { return With(kGolfOne, kStockOfGolfOne, stock); };
  ExpectRefusedForAdvice({
      {with_stock("..."), "does not say how many cards are unseen"},
      {with_stock("????"), "does not say how many cards are unseen"},
      {with_stock("16"), "write '16 unseen'"},
      {with_stock("17 unseen"), "17 cards are unseen, but only 16"},
      {with_stock("999999999 unseen"), "limit"},
      {with_stock("15 unseen") + "Gone: JD\n", "JD appears twice"},
      {With(kGolfOne, "Foundations: TH", "Foundations: ??"), "only cards of the tableau and the"},
      {"Tops: ?? - - -\nHolds: 6 8\nDeck: 4 unseen\n", "only cards of the deck and the hands"},
      {"Holds: 2 3 4 5 6 7 8 9\nDeck: 89 unseen\n", "90 of the cards 2..99 are unseen, not 89"},
      {"Tops: 5 - - -\nHolds: 6 8\nGone: 6\nDeck: 4 unseen\n", "6 appears twice"},
  });
}

}  // namespace
}  // namespace dealproof::testing
