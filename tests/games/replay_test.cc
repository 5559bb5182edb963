#include "games/replay/replay.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "games/rules/golf_position.h"
#include "games/rules/the_game_position.h"
#include "tests/support/random_instances.h"

namespace dealproof::testing {
namespace {

// "wins", "leaves 2", or the illegal move's number and the reason.
template <typename Deal, typename Move>
std::string Judged(const Deal& instance, const std::vector<Move>& moves) {
  const ReplayResult result = Replay(instance, moves);
  if (result.outcome == Outcome::kWins) return "wins";
  if (result.outcome == Outcome::kUnfinished) return "leaves " + std::to_string(result.cards_left);
  return std::to_string(result.illegal_move) + ": " + result.reason;
}

Card Named(const char* text) { return ParseCard(text).value(); }
GolfMove From(const char* card, int place) { return {Named(card), place}; }

TEST(GolfReplay, RejectsEachKindOfCorruption) {
  const GolfCards cards = {.columns = {{Named("AH"), Named("KH")}, {Named("5C")}, {}},
                           .foundation = Named("QS"),
                           .stock = {Named("4D")}};
  const auto judged = [&](const GolfPlayOrder& moves, GolfRules rules = {.wrap = true}) {
    return Judged(GolfInstance(rules, cards), moves);
  };
  const GolfPlayOrder win = {From("KH", 1), From("AH", 1), From("4D", 0), From("5", 2)};
  EXPECT_EQ(judged(win), "wins");
  EXPECT_EQ(judged({win[0]}), "leaves 2");
  EXPECT_EQ(judged(win, {}), "2: AH is not one rank away from KH");
  EXPECT_EQ(judged(win, {.wrap = true, .dead_king = true}),
            "2: nothing may be played on KH: the king is dead");
  EXPECT_EQ(judged({win[2]}, {.draw = DrawRule::kWhenStuck}),
            "1: drawing is allowed only when stuck, and KH of column 1 can be played");
  EXPECT_EQ(judged({win[1]}), "1: column 1 shows KH, not AH");
  EXPECT_EQ(judged({From("KS", 1)}), "1: column 1 shows KH, not KS");
  EXPECT_EQ(judged({From("KH", 3)}), "1: column 3 is empty");
  EXPECT_EQ(judged({From("KH", 4)}), "1: there is no column 4");
  EXPECT_EQ(judged({From("KH", 0)}), "1: the next card of the stock is 4D, not KH");
  EXPECT_EQ(judged({win[2], win[2]}), "2: the stock is empty");
  EXPECT_EQ(judged({win[0], win[1], win[2], win[3], win[3]}), "5: the deal is already won");
  const GolfInstance peak({}, {.slots = {{Named("2H"), {2}}, {Named("3H")}}});
  EXPECT_EQ(Judged(peak, GolfPlayOrder{From("2H", 1)}), "1: 2H is still covered by slot 2");
}

TEST(GolfReplay, LetsWildCardsGoOnAllButADeadKing) {
  const GolfCards cards = {.columns = {{Named("5C"), kWildCard, kWildCard}, {Named("9D")}},
                           .foundation = Named("KS"),
                           .stock = {kWildCard, Named("2H")}};
  const auto judged = [&](const GolfPlayOrder& moves, GolfRules rules = {}) {
    rules.wilds = 3;
    return Judged(GolfInstance(rules, cards), moves);
  };
  const GolfMove wild = From("JK", 1);
  const GolfMove draw = From("JK", 0);
  EXPECT_EQ(judged({wild, wild, From("5C", 1), draw, From("9D", 2)}), "wins");
  EXPECT_EQ(judged({wild, wild, From("5C", 1), From("9D", 2)}),
            "4: 9D is not one rank away from 5C");
  EXPECT_EQ(judged({From("J", 1)}), "1: column 1 shows JK, not J");
  EXPECT_EQ(judged({wild}, {.dead_king = true}),
            "1: nothing may be played on KS: the king is dead");
  EXPECT_EQ(judged({draw}, {.draw = DrawRule::kWhenStuck}),
            "1: drawing is allowed only when stuck, and JK of column 1 can be played");
  EXPECT_EQ(judged({draw, From("2H", 0)}, {.dead_king = true, .draw = DrawRule::kWhenStuck}),
            "2: drawing is allowed only when stuck, and JK of column 1 can be played");
}

TEST(TheGameReplay, RejectsEachKindOfCorruption) {
  const TheGameRules solo = {.cards = {1, 6}, .hand = 3, .piles = {{PileKind::kAscending, 3}}};
  const auto judged = [](const TheGamePlayOrder& moves, const TheGameRules& rules) {
    return Judged(TheGameInstance(rules, {1, 5, 2, 3, 4, 6}), moves);
  };
  const TheGamePlayOrder win = {{1, 1, 1}, {1, 5, 1}, {1, 2, 1}, {2, 3, 1}, {3, 4, 1}, {3, 6, 1}};
  EXPECT_EQ(judged(win, solo), "wins");
  EXPECT_EQ(judged({win[0]}, solo), "leaves 5");
  EXPECT_EQ(judged({{1, 1, 1}, {2, 5, 1}}, solo),
            "2: turn 1 ends after 1 of its minimum of 2 cards");
  EXPECT_EQ(judged({{1, 1, 1}, {1, 3, 1}}, solo), "2: 3 is not in the hand");
  EXPECT_EQ(judged({{1, 1, 1}, {1, 1, 1}}, solo), "2: 1 is not in the hand");
  EXPECT_EQ(judged({{1, 2, 1}, {1, 1, 1}}, solo), "2: pile 1 does not take 1 on 2");
  EXPECT_EQ(judged({{1, 2, 2}}, solo), "1: there is no pile 2");
  EXPECT_EQ(judged({{2, 1, 1}}, solo), "1: it is turn 1, not turn 2");
  EXPECT_EQ(judged({{1, 1, 1, 2}}, solo), "1: turn 1 is player 1's, not player 2's");

  TheGameRules other = solo;
  other.play_rule = PlayRule::kExactly;
  EXPECT_EQ(judged(win, other), "3: turn 1 already has its 2 cards");
  other = solo;
  other.endgame_minimum = 2;
  EXPECT_EQ(judged(win, other), "5: turn 2 ends after 1 of its minimum of 2 cards");
  other = solo;
  other.piles = {{.kind = PileKind::kGraph, .edges = {{0, 5}}}};
  EXPECT_EQ(judged(win, other), "1: pile 1 cannot start with 1");
  other = solo;
  other.players = 2;
  EXPECT_EQ(judged({{1, 1, 1}, {2, 3, 1}, {3, 4, 1}}, other), "3: 4 is not in player 1's hand");
}

TEST(TheGameReplay, StartsWithTheFirstPlayer) {
  const auto judged = [](int first_player, const TheGamePlayOrder& moves) {
    const TheGameRules rules = {.cards = {1, 3},
                                .hand = 1,
                                .play = 1,
                                .players = 2,
                                .piles = {{}},
                                .first_player = first_player};
    return Judged(TheGameInstance(rules, {2, 1, 3}), moves);
  };
  const TheGamePlayOrder win = {{1, 1, 1, 2}, {2, 2, 1, 1}, {3, 3, 1, 2}};
  EXPECT_EQ(judged(1, win), "1: turn 1 is player 1's, not player 2's");
  EXPECT_EQ(judged(2, win), "wins");
  EXPECT_EQ(judged(kAnyPlayer, win), "wins");
  EXPECT_EQ(judged(kAnyPlayer, {{1, 1, 1}, {2, 2, 1}, {3, 3, 1}}), "wins");
  EXPECT_EQ(judged(kAnyPlayer, {{1, 1, 1, 1}}), "1: 1 is not in player 1's hand");
  EXPECT_EQ(judged(kAnyPlayer, {{1, 1, 1, 3}}), "1: there is no player 3");
  EXPECT_EQ(judged(kAnyPlayer, {{1, 3, 1}}), "1: 3 is in no player's hand");
  EXPECT_EQ(judged(kAnyPlayer, {win[0], {2, 3, 1, 2}}), "2: turn 2 is player 1's, not player 2's");
}

// The checker and the engines' position classes are two readings of the rules. Along random games
// they must agree on every possible next move.
TEST(GolfReplay, AgreesWithThePositionClass) {
  Random random(1);
  for (int round = 0; round < 1500; ++round) {
    const GolfInstance instance = RandomGolf(random);
    GolfPosition position(instance);
    GolfPlayOrder moves;
    for (std::vector<int> legal; !(legal = position.LegalSteps()).empty();) {
      for (int step = kDrawStep; step < instance.size(); ++step) {
        if (step == kDrawStep && position.drawn() == std::ssize(instance.stock())) continue;
        // A buried or played card may have the name of its column's exposed one.
        const bool names_repeat = instance.rules().decks > 1 || instance.rules().wilds > 1;
        if (step != kDrawStep && names_repeat && !position.exposed(step)) continue;
        moves.push_back(GolfPosition(position).Step(step));
        ASSERT_EQ(Replay(instance, moves).outcome != Outcome::kIllegal,
                  std::ranges::count(legal, step) == 1)
            << round;
        moves.pop_back();
      }
      moves.push_back(position.Step(legal[random.Below(static_cast<int>(legal.size()))]));
      ASSERT_EQ(instance.After(moves).size(), position.cards_left());
    }
    ASSERT_EQ(Replay(instance, moves).cards_left, position.cards_left());
  }
}

TEST(TheGameReplay, AgreesWithThePositionClass) {
  Random random(2);
  for (int round = 0; round < 3000; ++round) {
    const TheGameInstance instance = RandomMidGame(random, RandomTheGameAtAnyPoint(random));
    TheGamePosition position(instance);
    position.ChooseMover(position.Movers().back());
    ASSERT_EQ(Replay(instance, TheGamePlayOrder()).cards_left, position.cards_left());
    TheGamePosition next_turn = position;
    next_turn.EndTurn();
    for (const bool ends_turn : {false, true}) {
      const TheGamePosition& from = ends_turn ? next_turn : position;
      for (int card = 1; card <= instance.rules().cards.highest; ++card) {
        const int pile = random.Below(static_cast<int>(from.tops().size()));
        const bool legal = (!ends_turn || position.CanEndTurn()) &&
                           std::ranges::count(from.hand(), card) == 1 && from.CanPlay(card, pile);
        const TheGamePlayOrder move = {{from.turn(), card, pile + 1, from.player() + 1}};
        ASSERT_EQ(Replay(instance, move).outcome != Outcome::kIllegal, legal) << round;
      }
    }
  }
}

}  // namespace
}  // namespace dealproof::testing
