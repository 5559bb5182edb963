#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "games/deals/dealer.h"
#include "games/rules/input_error.h"

namespace dealproof::testing {
namespace {

using ::testing::HasSubstr;

// A draft without cards is dealt.
std::string Refusal(const Draft& draft, const InstanceLimits& limits = {}) {
  try {
    draft.cards.index() == 0 ? DealInstance(draft, 1, limits) : Complete(draft, limits);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

constexpr Card kAce = {1, Suit::kSpades};
constexpr Card kSeven = {7, Suit::kHearts};

TEST(Validation, NamesTheFieldInGolf) {
  const GolfCards twice = {.columns = {{kSeven}}, .stock = {kAce, kSeven}};
  EXPECT_EQ(Refusal({.cards = twice}), "golf.stock[1]: 7H appears twice");
  EXPECT_EQ(Refusal({.golf = {.decks = 2}, .cards = twice}), "accepted");
  EXPECT_EQ(Refusal({.golf = {.ranks = 5}, .cards = twice}),
            "golf.columns[0].cards[0]: 7H is not in a deck of 5 ranks");
  EXPECT_THAT(Refusal({.cards = twice}, {.cards = 2}),
              HasSubstr("3 cards are past the limit of 2"));
  EXPECT_THAT(Refusal({.cards = GolfCards{.slots = {{kAce, {3}}}}}),
              HasSubstr("golf.slots[0].covered_by: there is no slot 3"));
  EXPECT_THAT(Refusal({.cards = GolfCards{.slots = {{kAce, {2}}, {kSeven, {2}}}}}),
              HasSubstr("golf.slots[1].covered_by: the cover graph has a cycle through slot 2"));
  EXPECT_THAT(Refusal({.cards = GolfCards()}), HasSubstr("no tableau"));
}

TEST(Validation, NamesTheFieldInTheGame) {
  const TheGameDeck deck = {2, 1, 3};
  EXPECT_EQ(Refusal({.cards = deck}), "accepted");
  EXPECT_EQ(Refusal({.cards = TheGameDeck{1, 3, 3}}),
            "the_game.deck[2]: 3 appears twice; 2 is missing");
  EXPECT_EQ(Refusal({.the_game = {.hand = 2, .play = 3}, .cards = deck}),
            "the_game_rules.play: the play number 3 is above the hand size 2");
  const PileOptions graph = {.kind = PileKind::kGraph, .edges = {{0, 1}, {1, 9}}};
  EXPECT_THAT(Refusal({.the_game = {.piles = {graph}}, .cards = deck}),
              HasSubstr("the_game_rules.piles[0].edges: the edge from 1 to 9 names no card"));
  EXPECT_THAT(Refusal({.cards = deck}, {.piles = 3}), HasSubstr("1 to 3 piles, not 4"));
}

TEST(Validation, TakesANearlyBoxedDeckForAMistypedOne) {
  TheGameDeck deck(97);
  std::iota(deck.begin(), deck.end(), 2);
  EXPECT_THAT(Refusal({.cards = deck}), HasSubstr("99 is missing"));
  EXPECT_EQ(Refusal({.the_game = {.cards = CardRange{2, 98}}, .cards = deck}), "accepted");
}

TEST(Validation, RefusesWhatCannotBeDealt) {
  EXPECT_THAT(Refusal({.preset = "gofl"}), HasSubstr("did you mean 'golf'?"));
  EXPECT_THAT(Refusal({.preset = "golf", .golf = {.ranks = 5}}), HasSubstr("too small"));
  EXPECT_THAT(Refusal({.preset = "golf", .golf = {.ranks = 1'000'000'000}}),
              HasSubstr("past the limit"));
  EXPECT_THAT(Refusal({.preset = "golf", .the_game = {.hand = 3}}), HasSubstr("do not apply"));
  EXPECT_THAT(Refusal({.preset = "the-game", .the_game = {.cards = CardRange{1, 50'001}}}),
              HasSubstr("past the limit of 50000"));
}

}  // namespace
}  // namespace dealproof::testing
