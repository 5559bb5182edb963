#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "games/deals/dealer.h"
#include "games/rules/input_error.h"

namespace dealproof::testing {
namespace {

using ::testing::HasSubstr;

// Without cards, the draft is dealt.
template <typename Cards = std::monostate>
std::string Refusal(const Draft& draft, const Cards& cards = {},
                    const InstanceLimits& limits = {}) {
  try {
    if constexpr (std::is_same_v<Cards, std::monostate>) {
      DealInstance(draft, 1, limits);
    } else {
      Complete(draft, cards, limits);
    }
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

constexpr Card kAce = {1, Suit::kSpades};
constexpr Card kSeven = {7, Suit::kHearts};

TEST(Validation, NamesTheFieldInGolf) {
  const GolfCards twice = {.columns = {{kSeven}}, .stock = {kAce, kSeven}};
  EXPECT_EQ(Refusal({}, twice), "golf.stock[1]: 7H appears twice");
  EXPECT_EQ(Refusal({.options = GolfOptions{.decks = 2}}, twice), "accepted");
  EXPECT_EQ(Refusal({.options = GolfOptions{.ranks = 5}}, twice),
            "golf.columns[0].cards[0]: 7H is not in a deck of 5 ranks");
  EXPECT_THAT(Refusal({}, twice, {.cards = 2}), HasSubstr("3 cards are past the limit of 2"));
  EXPECT_THAT(Refusal({}, GolfCards{.slots = {{kAce, {3}}}}),
              HasSubstr("golf.slots[0].covered_by: there is no slot 3"));
  EXPECT_THAT(Refusal({}, GolfCards{.slots = {{kAce, {2}}, {kSeven, {2}}}}),
              HasSubstr("golf.slots[1].covered_by: the cover graph has a cycle through slot 2"));
  EXPECT_THAT(Refusal({}, GolfCards()), HasSubstr("no tableau"));
}

TEST(Validation, NamesTheFieldInTheGame) {
  const TheGameDeck deck = {2, 1, 3};
  EXPECT_EQ(Refusal({}, deck), "accepted");
  EXPECT_EQ(Refusal({}, TheGameDeck{1, 3, 3}), "the_game.deck[2]: 3 appears twice; 2 is missing");
  EXPECT_EQ(Refusal({.options = TheGameOptions{.hand = 2, .play = 3}}, deck),
            "the_game_rules.play: the play number 3 is above the hand size 2");
  const PileOptions graph = {.kind = PileKind::kGraph, .edges = {{0, 1}, {1, 9}}};
  EXPECT_THAT(Refusal({.options = TheGameOptions{.piles = {graph}}}, deck),
              HasSubstr("the_game_rules.piles[0].edges: the edge from 1 to 9 names no card"));
  EXPECT_THAT(Refusal({}, deck, {.piles = 3}), HasSubstr("1 to 3 piles, not 4"));
}

TEST(Validation, NamesTheFaultOfAPosition) {
  const TheGameRules two = {.cards = {1, 9}, .hand = 2, .players = 2, .piles = {{}, {}}};
  const auto refusal = [&](const TheGameStart& start, const std::vector<int>& deck,
                           int first_player = 1) -> std::string {
    TheGameRules rules = two;
    rules.first_player = first_player;
    try {
      return std::to_string(TheGameInstance(rules, start, deck).card_count()) + " cards";
    } catch (const InputError& error) {
      return error.what();
    }
  };
  EXPECT_EQ(refusal({{3, 0}, {{4}, {5, 6}}, 1}, {7}), "9 cards");
  EXPECT_EQ(refusal({{3, 0}, {{4}, {}}}, {}), "9 cards");
  EXPECT_EQ(refusal({{3}, {{4}, {5}}}, {}), "the_game.tops: there are 1 tops for 2 piles");
  EXPECT_EQ(refusal({{3, 0}, {{4}}}, {}), "the_game.hands: there are 1 hands for 2 players");
  EXPECT_EQ(refusal({{3, 10}, {{4}, {5}}}, {}),
            "the_game.tops[1]: 10 is not one of the cards 1..9");
  EXPECT_EQ(refusal({{3, 0}, {{4}, {5, 3}}}, {}),
            "the_game.hands[1].cards[1]: 3 appears twice: on a pile and in a hand");
  EXPECT_EQ(refusal({{3, 0}, {{4, 7}, {5, 6}}}, {8, 7}),
            "the_game.deck[1]: 7 appears twice: in a hand and in the deck");
  EXPECT_EQ(refusal({{0, 0}, {{1, 2}, {3, 4}}}, {5, 6, 7, 9}),
            "the_game.tops: every pile is empty, so no card has been played; 8 is missing");
  EXPECT_THAT(refusal({{3, 0}, {{4}, {5, 6}}}, {7}),
              HasSubstr("hands[0]: player 1 holds 1 cards, but a turn starts with a hand of 2"));
  EXPECT_THAT(refusal({{3, 0}, {{4, 7}, {5}}, 1}, {}),
              HasSubstr("holds 2 cards after playing 1, but a turn starts with at most 2"));
  EXPECT_THAT(refusal({{3, 0}, {{}, {5}}}, {}), HasSubstr("no cards is passed over"));
  EXPECT_THAT(refusal({{3, 0}, {{}, {5}}, 3}, {}), HasSubstr("the_game.played"));
  EXPECT_THAT(refusal({{1, 0}, {{}, {2, 3}}, 2}, {4, 5, 6, 7, 8, 9}),
              HasSubstr("only 1 in the whole game"));
  for (const int first_player : {kAnyPlayer, 2, 3}) {
    EXPECT_THAT(refusal({{3, 0}, {{4}, {5}}}, {}, first_player),
                HasSubstr("the_game_rules.first_player"));
  }
}

TEST(Validation, TakesANearlyBoxedDeckForAMistypedOne) {
  TheGameDeck deck(97);
  std::iota(deck.begin(), deck.end(), 2);
  EXPECT_THAT(Refusal({}, deck), HasSubstr("99 is missing"));
  EXPECT_EQ(Refusal({.options = TheGameOptions{.cards = CardRange{2, 98}}}, deck), "accepted");
}

TEST(Validation, RefusesWhatCannotBeDealt) {
  EXPECT_THAT(Refusal({.preset = "gofl"}), HasSubstr("did you mean 'golf'?"));
  EXPECT_THAT(Refusal({.preset = "golf", .options = GolfOptions{.ranks = 5}}),
              HasSubstr("too small"));
  EXPECT_THAT(Refusal({.preset = "golf", .options = GolfOptions{.ranks = 1'000'000'000}}),
              HasSubstr("past the limit"));
  EXPECT_THAT(Refusal({.preset = "golf", .options = TheGameOptions{.hand = 3}}),
              HasSubstr("do not apply"));
  EXPECT_THAT(
      Refusal({.preset = "the-game", .options = TheGameOptions{.cards = CardRange{1, 50'001}}}),
      HasSubstr("past the limit of 50000"));
}

}  // namespace
}  // namespace dealproof::testing
