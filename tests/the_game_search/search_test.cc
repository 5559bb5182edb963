#include "solver/search/search.h"

#include <gtest/gtest.h>

#include <functional>
#include <thread>

#include "games/replay/replay.h"
#include "games/rules/the_game_position.h"
#include "tests/support/exhaustive.h"
#include "tests/the_game_search/deals.h"

namespace dealproof {
namespace {

using testing::NumberedDeal;

const TheGamePlayOrder& MovesOf(const Answer& answer) {
  return std::get<TheGamePlayOrder>(answer.moves);
}

void ExpectWin(const TheGameInstance& instance, const Answer& answer) {
  ASSERT_EQ(answer.verdict, Verdict::kWinnable);
  EXPECT_EQ(answer.limit, Limit::kNone);
  const ReplayResult replay = Replay(instance, MovesOf(answer));
  EXPECT_EQ(replay.outcome, Outcome::kWins) << replay.reason;
}

void ExpectLineHasScore(const TheGameInstance& instance, const Answer& answer) {
  ASSERT_TRUE(answer.score);
  const ReplayResult replay = Replay(instance, MovesOf(answer));
  EXPECT_NE(replay.outcome, Outcome::kIllegal) << replay.reason;
  EXPECT_EQ(replay.cards_left, answer.score->cards_left);
}

void ExpectTruth(int trials, const std::function<TheGameInstance(Random&)>& deal) {
  Random random(trials);
  int wins = 0;
  for (int trial = 0; trial < trials && !::testing::Test::HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const TheGameInstance instance = deal(random);
    const testing::Truth truth = testing::Exhaust(instance);
    const Answer answer = Search(instance, {});
    EXPECT_EQ(answer.verdict, truth.verdict());
    if (truth.verdict() == Verdict::kWinnable) {
      ExpectWin(instance, answer);
      ++wins;
    } else {
      EXPECT_TRUE(MovesOf(answer).empty());
    }
    const Answer best = SearchBest(instance, {});
    ExpectLineHasScore(instance, best);
    EXPECT_EQ(best.verdict, truth.verdict());
    EXPECT_EQ(best.score->cards_left, truth.fewest_cards_left);
    EXPECT_TRUE(best.score->optimal());
  }
  EXPECT_GT(wins, trials / 10);
  EXPECT_LT(wins, trials - trials / 10);
}

TEST(TheGameSearch, AgreesWithExhaustionUnderEveryRule) {
  ExpectTruth(4000, testing::AnySmallDeal);
}

TEST(TheGameSearch, AgreesWithExhaustionOnTightDeals) { ExpectTruth(2000, testing::TightDeal); }

TEST(TheGameSearch, AgreesWithExhaustionOnTheBoxedPiles) {
  ExpectTruth(30, [](Random& random) {
    return NumberedDeal(random.Between(1, 1'000'000),
                        {.cards = CardRange{2, 35}, .hand = 2, .jump = 4});
  });
}

// More cards and more piles than a layer's sketches tell apart.
TEST(TheGameSearch, AgreesWithExhaustionOnLongDecksAndManyPiles) {
  ExpectTruth(100, [](Random& random) {
    const TheGameRules rules = {.cards = {1, 200},
                                .hand = 3,
                                .piles = {{PileKind::kAscending, 3}, {PileKind::kAscending, 2}}};
    std::vector<int> deck = testing::SortedDeck(rules.cards);
    std::vector<int> last(deck.end() - 18, deck.end());
    random.Shuffle(last);
    std::ranges::copy(last, deck.end() - 18);
    TheGamePlayOrder history;
    for (int i = 0; i < 182; ++i) history.push_back({i / 2 + 1, deck[i], i % 2 + 1});
    return TheGameInstance(rules, deck).After(history, true);
  });
  ExpectTruth(20, [](Random& random) {
    TheGameRules rules = {.cards = {1, 20}, .hand = 1, .play = 1};
    for (const int jump : {0, 0, 0, 1, 1}) rules.piles.push_back({PileKind::kAscending, jump});
    return testing::Shuffled(random, rules);
  });
}

// A lone player's turns are not left open when the play number is this large.
TEST(TheGameSearch, AgreesWithExhaustionOnVeryLongTurns) {
  ExpectTruth(100, [](Random& random) {
    TheGameRules rules = {.cards = {1, 40}, .hand = 17, .play = 16};
    Pile chain = {.kind = PileKind::kGraph};
    for (int card = 1; card <= 40; ++card) chain.edges.push_back({card - 1, card});
    rules.piles = {chain};
    std::vector<int> deck = testing::SortedDeck(rules.cards);
    for (int swaps = 0; swaps < 8; ++swaps) {
      const int place = random.Below(35);
      std::swap(deck[place], deck[place + random.Between(1, 5)]);
    }
    return TheGameInstance(rules, deck);
  });
}

TEST(TheGameSearch, WinsTheBoxedGamesWithLittleWork) {
  for (int number = 1; number <= 10; ++number) {
    for (int players = 1; players <= 5; ++players) {
      for (const char* preset : {"the-game", "the-game-expert"}) {
        SCOPED_TRACE(::testing::Message() << preset << ' ' << number << ", " << players);
        const TheGameInstance deal = NumberedDeal(number, {.players = players}, preset);
        ExpectWin(deal, Search(deal, {.work = 200'000}));
      }
    }
  }
}

TEST(TheGameSearch, GoesOnFromEveryPointOfAWin) {
  for (const int players : {1, 3}) {
    const TheGameInstance deal = NumberedDeal(7, {.players = players});
    const TheGamePlayOrder win = MovesOf(Search(deal, {}));
    ASSERT_EQ(win.size(), 98);
    for (size_t played = 1; played <= win.size(); ++played) {
      SCOPED_TRACE(played);
      const TheGameInstance position = deal.After(std::span(win).first(played), false);
      const Answer answer = Search(position, {});
      ExpectWin(position, answer);
      EXPECT_EQ(MovesOf(answer).size(), win.size() - played);
    }
  }
}

TEST(TheGameSearch, ProvesLossesOfTheFullDeck) {
  const Answer small_hand = Search(NumberedDeal(1, {.hand = 3}), {.work = 100'000});
  EXPECT_EQ(small_hand.verdict, Verdict::kUnwinnable);
  EXPECT_EQ(small_hand.statistics.method, "exhaustive");

  const Answer long_deck = Search(NumberedDeal(1, {.cards = CardRange{2, 491}}), {.work = 500'000});
  EXPECT_EQ(long_deck.verdict, Verdict::kUnwinnable);
  EXPECT_EQ(long_deck.statistics.method, "relaxation");
}

TEST(TheGameSearch, ALimitNeverTurnsIntoAWrongAnswer) {
  Random random(5);
  int out_of_work = 0;
  int out_of_memory = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    SCOPED_TRACE(trial);
    const TheGameInstance instance = testing::TightDeal(random);
    const testing::Truth truth = testing::Exhaust(instance);
    Budget budget;
    if (random.OneIn(2)) {
      budget.work = random.Below(300);
    } else {
      budget.memory = random.Below(20'000);
    }
    const Answer answer = Search(instance, budget);
    ASSERT_LE(answer.statistics.work, budget.work);
    ASSERT_EQ(answer.verdict, answer.limit == Limit::kNone ? truth.verdict() : Verdict::kUndecided);
    out_of_work += answer.limit == Limit::kWork;
    out_of_memory += answer.limit == Limit::kMemory;

    const Answer best = SearchBest(instance, budget);
    ExpectLineHasScore(instance, best);
    ASSERT_LE(best.score->cards_left_bound, truth.fewest_cards_left);
    ASSERT_EQ(best.score->optimal(), best.limit == Limit::kNone);
  }
  EXPECT_GT(out_of_work, 50);
  EXPECT_GT(out_of_memory, 50);
}

TEST(TheGameSearch, StopsWhenTold) {
  const TheGameInstance hard = NumberedDeal(1, {.hand = 5});
  StopSignal stop;
  const std::jthread canceller([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    stop.Raise(Limit::kCancelled);
  });
  const Answer best = SearchBest(hard, {.stop = &stop});
  EXPECT_EQ(best.limit, Limit::kCancelled);
  ExpectLineHasScore(hard, best);

  const Answer late = Search(hard, {.stop = &stop});
  EXPECT_EQ(late.verdict, Verdict::kUndecided);
  EXPECT_EQ(late.statistics.work, 0);
}

TEST(TheGameSearch, RepeatsItselfWithinTheWorkItReported) {
  const TheGameInstance deal = NumberedDeal(3, {.hand = 6});
  const Answer first = Search(deal, {});
  const Answer again = Search(deal, {.work = first.statistics.work});
  ExpectWin(deal, again);
  EXPECT_EQ(MovesOf(again), MovesOf(first));
  EXPECT_EQ(Search(deal, {.work = first.statistics.work - 1}).limit, Limit::kWork);
}

TEST(TheGameSearch, FindsAPlantedHamiltonianPath) {
  constexpr int kVertices = 100;
  Random random(9);
  TheGameRules rules = {.cards = {1, kVertices}, .hand = kVertices, .play = 1};
  std::vector<int> path = testing::SortedDeck(rules.cards);
  random.Shuffle(path);
  Pile pile = {.kind = PileKind::kGraph, .edges = {{kEmptyPile, path[0]}}};
  const auto join = [&](int a, int b) { pile.edges.insert(pile.edges.end(), {{a, b}, {b, a}}); };
  for (int i = 1; i < kVertices; ++i) join(path[i - 1], path[i]);
  for (int i = 0; i < 2 * kVertices; ++i) join(path[i / 2], random.Between(1, kVertices));
  rules.piles = {pile};
  const TheGameInstance instance = testing::Shuffled(random, rules);
  ExpectWin(instance, Search(instance, {.work = 200'000}));
}

TEST(TheGameSearch, ServesTheLargestInstances) {
  Random random(11);
  TheGameRules rules = {.cards = {1, 50'000}, .hand = 2, .play = 1};
  rules.piles.resize(1000);
  const TheGameInstance many_piles = testing::Shuffled(random, rules);
  const Answer best = SearchBest(many_piles, {.work = 4000});
  ExpectLineHasScore(many_piles, best);
  EXPECT_GT(MovesOf(best).size(), 1000);

  rules.hand = 50'000;
  rules.players = 16;
  const TheGameInstance whole_deck_in_hand = testing::Shuffled(random, rules);
  EXPECT_EQ(Search(whole_deck_in_hand, {.work = 2}).limit, Limit::kWork);
  EXPECT_EQ(Search(whole_deck_in_hand, {.memory = 1 << 20}).limit, Limit::kMemory);
}

}  // namespace
}  // namespace dealproof
