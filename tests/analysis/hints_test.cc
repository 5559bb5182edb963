#include "solver/analysis/hints.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "games/replay/replay.h"
#include "games/rules/golf_position.h"
#include "games/rules/the_game_position.h"
#include "solver/analysis/players.h"
#include "solver/search/search.h"
#include "tests/support/exhaustive.h"
#include "tests/support/random_instances.h"

namespace dealproof::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Answer BySearch(const Instance& instance, const Budget& budget) {
  return std::visit([&](const auto& deal) { return Search(deal, budget); }, instance);
}

Position Then(Position position, const Move& move) {
  position.turn_ended = std::holds_alternative<EndTurn>(move);
  if (const auto* golf = std::get_if<GolfMove>(&move)) {
    std::get<GolfPlayOrder>(position.played).push_back(*golf);
  } else if (const auto* card = std::get_if<TheGameMove>(&move)) {
    std::get<TheGamePlayOrder>(position.played).push_back(*card);
  }
  return position;
}

Instance At(const Instance& instance, const Position& position) {
  if (const auto* golf = std::get_if<GolfInstance>(&instance)) {
    return golf->After(std::get<GolfPlayOrder>(position.played));
  }
  return std::get<TheGameInstance>(instance).After(std::get<TheGamePlayOrder>(position.played),
                                                   position.turn_ended);
}

Verdict TruthAt(const Instance& instance, const Position& position) {
  return Exhaust(At(instance, position)).verdict();
}

std::vector<Move> PlainLegalMoves(const Instance& instance) {
  std::vector<Move> moves;
  if (const auto* golf = std::get_if<GolfInstance>(&instance)) {
    for (const int step : GolfPosition(*golf).LegalSteps()) {
      moves.emplace_back(GolfPosition(*golf).Step(step));
    }
    return moves;
  }
  const TheGamePosition position(std::get<TheGameInstance>(instance));
  for (const int player : position.Movers()) {
    for (const int card : position.hands()[player]) {
      for (int pile = 0; pile < std::ssize(position.tops()); ++pile) {
        if (!position.CanPlay(card, pile)) continue;
        moves.emplace_back(TheGamePosition(position).Play(card, pile));
      }
    }
  }
  if (position.CanEndTurn()) moves.emplace_back(EndTurn{});
  return moves;
}

struct Seen {
  int winning_moves = 0;
  int losing_moves = 0;
  int lost_from_start = 0;
  int blunders = 0;
  int turns_ended_too_early = 0;
};

void CheckPosition(const Instance& instance, const Position& position, const Hints& hints,
                   Seen& seen) {
  const Instance now = At(instance, position);
  ASSERT_EQ(hints.position.verdict, Exhaust(now).verdict());
  ASSERT_EQ(hints.position.limit, Limit::kNone);
  std::vector<Move> listed;
  for (const auto& [move, verdict] : hints.moves) {
    listed.push_back(move);
    ASSERT_EQ(verdict, TruthAt(instance, Then(position, move)));
    ++(verdict == Verdict::kWinnable ? seen.winning_moves : seen.losing_moves);
  }
  ASSERT_TRUE(std::ranges::is_permutation(listed, PlainLegalMoves(now)));
  const bool winnable = hints.position.verdict == Verdict::kWinnable;
  ASSERT_EQ(hints.recommended.has_value(), winnable && !listed.empty());
  if (winnable) {
    ASSERT_EQ(Replay(now, hints.position.moves).outcome, Outcome::kWins);
  }
  if (hints.recommended) {
    ASSERT_EQ(std::ranges::count(listed, *hints.recommended), 1);
    ASSERT_EQ(TruthAt(instance, Then(position, *hints.recommended)), Verdict::kWinnable);
  }
}

// Plays at random to the end, and checks the hints at every position.
void CheckGame(const Instance& instance, const Judge& judge, Random& random, Seen& seen) {
  const bool lost_from_start = Exhaust(instance).verdict() == Verdict::kUnwinnable;
  seen.lost_from_start += lost_from_start ? 1 : 0;
  Position position = {NoMoves(GameOf(instance))};
  std::optional<LosingMove> blunder;
  Position before_blunder;
  while (true) {
    const Hints hints = Analyze(instance, position, judge, {}, kNoWorkLimit);
    ASSERT_NO_FATAL_FAILURE(CheckPosition(instance, position, hints, seen));
    ASSERT_EQ(hints.lost_from_start, lost_from_start);
    ASSERT_EQ(hints.losing_move.has_value(), blunder.has_value());
    if (blunder) {
      ASSERT_EQ(hints.losing_move->number, blunder->number);
      ASSERT_EQ(hints.losing_move->move, blunder->move);
      ASSERT_EQ(TruthAt(instance, Then(before_blunder, hints.losing_move->instead)),
                Verdict::kWinnable);
    }
    if (hints.moves.empty()) return;
    const auto [move, verdict] = hints.moves[random.Below(static_cast<int>(hints.moves.size()))];
    const Position next = Then(position, move);
    if (hints.position.verdict == Verdict::kWinnable && verdict == Verdict::kUnwinnable) {
      blunder = {std::visit([](const auto& o) { return static_cast<int>(o.size()); }, next.played),
                 move};
      before_blunder = position;
      ++seen.blunders;
      seen.turns_ended_too_early += next.turn_ended ? 1 : 0;
    }
    position = next;
  }
}

void ExpectVariety(const Seen& seen) {
  EXPECT_GT(seen.winning_moves, 200);
  EXPECT_GT(seen.losing_moves, 200);
  EXPECT_GT(seen.lost_from_start, 20);
  EXPECT_GT(seen.blunders, 20);
}

TEST(Hints, EqualExhaustionInGolf) {
  Random random(1);
  Seen seen;
  for (int i = 0; i < 1000; ++i) {
    ASSERT_NO_FATAL_FAILURE(CheckGame(RandomGolf(random, 9), BySearch, random, seen)) << i;
  }
  ExpectVariety(seen);
}

TEST(Hints, EqualExhaustionInTheGame) {
  Random random(2);
  Seen seen;
  for (int i = 0; i < 800; ++i) {
    const TheGameInstance instance = RandomTheGameAtAnyPoint(random, 8);
    ASSERT_NO_FATAL_FAILURE(CheckGame(instance, BySearch, random, seen)) << i;
  }
  ExpectVariety(seen);
  EXPECT_GT(seen.turns_ended_too_early, 0);
}

TEST(Hints, TheMovesDecideAPositionThatTheJudgeCouldNot) {
  Random random(3);
  Seen seen;
  for (int i = 0; i < 400; ++i) {
    const Instance instance =
        i % 2 == 0 ? Instance(RandomGolf(random, 8)) : Instance(RandomTheGame(random, 7));
    bool first = true;
    const Judge judge = [&](const Instance& asked, const Budget& budget) {
      return std::exchange(first, false) ? Answer{.limit = Limit::kMemory}
                                         : BySearch(asked, budget);
    };
    const Position start = {NoMoves(GameOf(instance))};
    const Hints hints = Analyze(instance, start, judge, {}, kNoWorkLimit);
    ASSERT_NO_FATAL_FAILURE(CheckPosition(instance, start, hints, seen)) << i;
  }
  EXPECT_GT(std::min(seen.winning_moves, seen.losing_moves), 50);
}

TEST(Hints, ReuseLinesBeforeAskingTheJudge) {
  for (const std::string_view preset : {"double-golf", "the-game"}) {
    int asked = 0;
    const Judge judge = [&](const Instance& instance, const Budget& budget) {
      ++asked;
      return BySearch(instance, budget);
    };
    int moves = 0;
    for (int deal = 1; deal <= 8; ++deal) {
      moves += static_cast<int>(Analyze(PresetDeal(preset, deal), {}, judge, {}, 1).moves.size());
    }
    EXPECT_LT(asked, moves) << preset;
  }
}

TEST(Hints, ShareOneBudget) {
  const Instance instance = PresetDeal("double-golf", 1);
  const uint64_t needed = BySearch(instance, {}).statistics.work;
  const Hints starved = Analyze(instance, {}, BySearch, {.work = needed - 1});
  EXPECT_LT(starved.position.statistics.work, needed);
  EXPECT_FALSE(starved.moves.empty());

  const Hints barely = Analyze(instance, {}, BySearch, {.work = needed});
  EXPECT_EQ(barely.position.verdict, Verdict::kWinnable);
  EXPECT_EQ(barely.position.statistics.work, needed);
  EXPECT_TRUE(barely.recommended);

  StopSignal stop;
  stop.Raise(Limit::kTime);
  const Hints stopped = Analyze(instance, {}, BySearch, {.stop = &stop});
  EXPECT_EQ(stopped.position.limit, Limit::kTime);
  EXPECT_FALSE(stopped.recommended);
  for (const MoveVerdict& move : stopped.moves) EXPECT_EQ(move.verdict, Verdict::kUndecided);
}

TEST(Hints, DrawOnlyWhenNoCardWins) {
  int both_win = 0;
  for (int deal = 1; deal <= 40; ++deal) {
    const Instance instance = PresetDeal("tripeaks", deal);
    Position position = {GolfPlayOrder()};
    Hints hints = Analyze(instance, position, BySearch, {});
    while (hints.recommended) {
      const auto wins = std::ranges::count(hints.moves, Verdict::kWinnable, &MoveVerdict::verdict);
      ASSERT_TRUE(wins == 1 || std::get<GolfMove>(*hints.recommended).from != kFromStock) << deal;
      both_win += wins > 1 ? 1 : 0;
      position = Then(position, *hints.recommended);
      hints = Analyze(instance, position, BySearch, {});
    }
    EXPECT_EQ(hints.won, !hints.lost_from_start);
  }
  EXPECT_GT(both_win, 200);
}

TEST(Hints, GiveTwinPilesOneVerdict) {
  const Hints hints = Analyze(PresetDeal("the-game", 1), {TheGamePlayOrder()}, BySearch, {});
  ASSERT_EQ(hints.moves.size(), 8 * 4);
  for (size_t i = 0; i < hints.moves.size(); i += 2) {
    EXPECT_EQ(std::get<TheGameMove>(hints.moves[i].move).pile % 2, 1);
    EXPECT_EQ(hints.moves[i].verdict, hints.moves[i + 1].verdict) << i;
  }
}

TEST(Hints, NameTheLimitThatHidTheLosingMove) {
  const Instance instance = PresetDeal("the-game", 1);
  Random random(1);
  const Position lost = {*PlayLikeAPerson(std::get<TheGameInstance>(instance), random, nullptr)};
  const Hints hints = Analyze(instance, lost, BySearch, {}, 1);
  ASSERT_EQ(hints.position.verdict, Verdict::kUnwinnable);
  EXPECT_FALSE(hints.losing_move);
  EXPECT_EQ(hints.losing_move_limit, Limit::kWork);
}

TEST(Hints, DoNotTakeAJudgesWordForAWin) {
  const Judge liar = [](const Instance&, const Budget&) { return Answer{Verdict::kWinnable}; };
  EXPECT_THROW(Analyze(PresetDeal("golf", 1), {}, liar, {}), std::logic_error);
}

TEST(Hints, RefuseIllegalMoves) {
  const auto refused = [](const Instance& instance, const Position& position, const char* text) {
    EXPECT_THAT([&] { Analyze(instance, position, BySearch, {}); },
                ThrowsMessage<InputError>(HasSubstr(text)));
  };
  refused(PresetDeal("golf", 1), {GolfPlayOrder{{{1, Suit::kClubs}, 99}}},
          "played: move 1 is illegal: there is no column 99");
  const Instance game = PresetDeal("the-game", 1);
  const int card = std::get<TheGameInstance>(game).deck()[0];
  refused(game, {TheGamePlayOrder{{1, card, 1}, {1, card, 2}}}, "played: move 2 is illegal");
  refused(game, {TheGamePlayOrder{{1, card, 1}}, true}, "played: turn 1 ends after 1 of");
  refused(game, {GolfPlayOrder(1)}, "played: the moves are not of the instance's game");

  std::vector<int> deck(200);
  std::iota(deck.begin(), deck.end(), 1);
  refused(TheGameInstance({.cards = {1, 200}, .hand = 200, .piles = std::vector<Pile>(600)}, deck),
          {}, "more legal moves than the limit");
}

}  // namespace
}  // namespace dealproof::testing
