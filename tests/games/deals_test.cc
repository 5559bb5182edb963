#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tuple>

#include "games/deals/dealer.h"
#include "games/rules/input_error.h"
#include "tests/support/random_instances.h"

namespace dealproof::testing {
namespace {

using ::testing::ElementsAre;

GolfCards DealtCards(std::string_view preset, DealNumber number) {
  return std::get<GolfInstance>(PresetDeal(preset, number)).cards();
}

std::string Spelled(const std::vector<Card>& cards) {
  std::string text;
  for (const Card card : cards) text += (text.empty() ? "" : " ") + ToString(card);
  return text;
}

TEST(DealNumbers, GiveThePublishedFirstCards) {
  const std::vector<std::tuple<const char*, const char*, std::vector<int>>> table = {
      {"1", "JD 2D 9H JC 5D 7H 7C 5H", {15, 84, 75, 26, 48, 43, 61, 73}},
      {"31999", "JD JH AD QH KH 6S 6D JC", {90, 17, 44, 28, 58, 69, 5, 24}},
      {"32000", "7S 4D JS 8D 6D 3H 3D TH", {38, 83, 47, 92, 89, 58, 84, 73}},
      {"1000000", "TD AD 8D 7C 7H 3S KS KD", {92, 77, 91, 14, 65, 32, 53, 96}},
      {"45678901234567890123", "QS KH 4D 9D 8H QD 8S 9S", {48, 74, 84, 93, 67, 79, 42, 45}}};
  for (const auto& [text, golf, the_game] : table) {
    const DealNumber number = ParseDealNumber(text);
    std::vector<Card> first_row;
    for (const auto& column : DealtCards("golf-iwamoto", number).columns)
      first_row.push_back(column[0]);
    EXPECT_EQ(Spelled(first_row), golf) << text;
    std::vector<int> deck = std::get<TheGameInstance>(PresetDeal("the-game", number)).deck();
    deck.resize(8);
    EXPECT_EQ(deck, the_game) << text;
  }
}

TEST(DealNumbers, ShuffleWildCardsIn) {
  EXPECT_EQ(Spelled(DealtCards("thieves", 1).stock),
            "2D 7H 9H JD TH 9C 3C 7D JK 3S AH 5C 8C QH KS KC 4S AD");
  EXPECT_EQ(DealtCards("thieves", 1).columns[4][1], kWildCard);
  EXPECT_EQ(Spelled(DealtCards("thieves", 32000).stock),
            "9H 4D 7D AD 7C 8H 7H KC 3D AS 2D 2S 8C KS QD 5C 6C KH");
  const Instance plain = DealInstance({"thieves", GolfOptions{.wilds = 0}}, 1);
  EXPECT_EQ(std::get<GolfInstance>(plain).cards(), DealtCards("golf", 1));
}

TEST(DealNumbers, LayOutEachFamily) {
  const GolfCards golf = DealtCards("golf", 1);
  EXPECT_EQ(Spelled(golf.columns[0]), "JD 5H KH AS 4H");
  EXPECT_EQ(ToString(*golf.foundation), "TH");
  EXPECT_EQ(Spelled(golf.stock), "8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H");
  EXPECT_EQ(Spelled(DealtCards("black-hole", 1).columns[0]), "JD KS TH");
  EXPECT_EQ(ToString(*DealtCards("black-hole", 1).foundation), "AS");
  EXPECT_EQ(Spelled(DealtCards("all-in-a-row", 24).columns[12]), "KD AC 8H AS");
  EXPECT_EQ(DealtCards("double-golf", 1).stock.size(), 40U);
  EXPECT_THAT(DealtCards("tripeaks", 1).slots[5].covered_by, ElementsAre(13, 14));
  EXPECT_THAT(DealtCards("tripeaks", 1).slots[17].covered_by, ElementsAre(27, 28));
  EXPECT_THAT(DealtCards("escalator", 1).slots[15].covered_by, ElementsAre(22, 23));
  EXPECT_EQ(DealtCards("escalator", 1).stock.size(), 23U);
}

TEST(DealNumbers, RunFromOneToTenToTheTwenty) {
  EXPECT_EQ(ToDecimal(ParseDealNumber("100000000000000000000")), "100000000000000000000");
  for (const char* bad : {"", "0", "-1", "1e3", "2 ", "100000000000000000001",
                          "340282366920938463463374607431768211457"}) {
    EXPECT_THROW(ParseDealNumber(bad), InputError) << bad;
  }
}

TEST(Presets, ShrinkTheHandWithThePlayers) {
  const auto hand = [](const char* preset, int players) {
    const Instance dealt =
        DealInstance({.preset = preset, .options = TheGameOptions{.players = players}}, 1);
    return std::get<TheGameInstance>(dealt).rules().hand;
  };
  EXPECT_THAT((std::vector{hand("the-game", 1), hand("the-game", 2), hand("the-game", 5),
                           hand("the-game-expert", 1), hand("the-game-expert", 3)}),
              ElementsAre(8, 7, 6, 7, 5));
}

}  // namespace
}  // namespace dealproof::testing
