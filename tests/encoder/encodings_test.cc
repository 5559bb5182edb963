// Every encoding in the list, under every option, against exhaustive search.
#include "encoder/encodings.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>

#include "games/reductions/problems.h"
#include "games/replay/replay.h"
#include "solver/sat/job.h"
#include "solver/sat/sat_engine.h"
#include "tests/support/exhaustive.h"
#include "tests/support/planted.h"
#include "tests/support/random_instances.h"

namespace dealproof {
namespace {

constexpr int kAtMostOneChoices = 5;

Instance SmallInstance(Game game, int seed) {
  Random random(seed);
  if (game == Game::kGolf) return testing::RandomGolf(random);
  return testing::RandomTheGameAtAnyPoint(random);
}

// Every ten seeds go through all the options.
EncodingOptions OptionsOfSeed(std::string_view encoding, int seed) {
  return {.encoding = std::string(encoding),
          .at_most_one = static_cast<AtMostOne>(seed % kAtMostOneChoices),
          .symmetry_breaking = seed % 2 == 0};
}

// The moves of a model of one CNF, with none of the attempts that the engine makes before it.
std::optional<PlayOrder> ModelOf(const Instance& instance, const Attempt& attempt) {
  const Budget budget;
  SatJob job(instance, budget, NewCadical);
  Fitted fitted = {attempt};
  Loaded loaded = job.Load(fitted);
  if (job.Solve(loaded, {}, kNoWorkLimit) != SatSolver::Result::kSatisfiable) return std::nullopt;
  return loaded.moves;
}

bool Wins(const Instance& instance, const std::optional<PlayOrder>& moves) {
  return moves && Replay(instance, *moves).outcome == Outcome::kWins;
}

// The CNF on which the encoding's verdict of a loss would rest, lazy if the engine's is.
Attempt LastAttempt(const Instance& instance, const EncodingOptions& options) {
  return PlanToWin(instance, options).back();
}

void ExpectBestScore(const Instance& instance, const Answer& answer) {
  const testing::Truth truth = testing::Exhaust(instance);
  EXPECT_EQ(answer.verdict, truth.verdict());
  EXPECT_EQ(answer.limit, Limit::kNone);
  ASSERT_TRUE(answer.score);
  EXPECT_TRUE(answer.score->optimal());
  EXPECT_EQ(answer.score->cards_left, truth.fewest_cards_left);
  EXPECT_EQ(answer.score->draws, truth.fewest_draws);
  const ReplayResult replay = Replay(instance, answer.moves);
  EXPECT_NE(replay.outcome, Outcome::kIllegal) << replay.reason;
  EXPECT_EQ(replay.cards_left, truth.fewest_cards_left);
  EXPECT_EQ(replay.cards_left == 0 ? replay.draws : 0, truth.fewest_draws);
}

class EveryEncoding : public ::testing::TestWithParam<Encoding> {};

// Planted deals have few wins, so that a window or a symmetry clause cannot lose one unnoticed.
Instance PlantedInstance(Game game, Random& random, int cards) {
  if (game == Game::kGolf) {
    return testing::PlantGolf(random, {cards, random.Between(3, 4 + cards / 2),
                                       random.Below(cards / 2 + 1), random.Between(1, 5),
                                       random.OneIn(3) ? DrawRule::kWhenStuck : DrawRule::kAnyTime})
        .deal;
  }
  const auto [deal, win] =
      testing::PlantTheGame(random, testing::RandomRulesToPlant(random, cards));
  return deal.After(std::span(win).first(random.OneIn(2) ? 0 : random.Below(cards / 2)), false);
}

TEST_P(EveryEncoding, KeepsTheWinsThatASymmetryClauseComesCloseTo) {
  const auto clubs = [](std::initializer_list<int> ranks) {
    std::vector<Card> cards;
    for (const int rank : ranks) cards.push_back({rank, Suit::kClubs});
    return cards;
  };
  const std::vector<Instance> deals = {
      // The lone 3 must go first. The other would uncover the 7, and the first 6 would force it out
      // before the 8 can follow.
      GolfInstance({.decks = 2, .draw = DrawRule::kWhenStuck},
                   {.columns = {clubs({3}), clubs({7, 3}), clubs({8, 11})},
                    .foundation = Card{2, Suit::kClubs},
                    .stock = clubs({6, 12, 2, 6})}),
      // Only a first turn of three cards draws the 4 in time.
      TheGameInstance({.cards = {1, 6}, .hand = 3, .piles = {{}}}, {1, 2, 3, 6, 5, 4}),
      // A turn that has three cards already must have a fourth, to draw the 5 in time.
      TheGameInstance({.cards = {1, 8}, .hand = 4, .piles = {{}}}, {{3}, {{4}}, 3}, {7, 8, 6, 5})};
  const Encoding& encoding = GetParam();
  for (const Instance& deal : deals) {
    if (!encoding.Expresses(deal)) continue;
    EXPECT_TRUE(Wins(deal, ModelOf(deal, LastAttempt(deal, {std::string(encoding.name)}))));
  }
}

TEST_P(EveryEncoding, NeverCallsAPlantedDealLost) {
  const Encoding& encoding = GetParam();
  Random random(1);
  for (int trial = 0; trial < 400 && !HasFailure(); ++trial) {
    const int cards = trial < 390 ? random.Between(4, 14) : random.Between(25, 35);
    const Instance instance = PlantedInstance(encoding.game, random, cards);
    if (!encoding.Expresses(instance)) continue;
    const auto moves = ModelOf(instance, LastAttempt(instance, {std::string(encoding.name)}));
    EXPECT_EQ(Wins(instance, moves), encoding.complete || moves) << trial;
  }
}

TEST_P(EveryEncoding, AgreesWithExhaustiveSearch) {
  const Encoding& encoding = GetParam();
  int wins = 0;
  int wins_found = 0;
  int losses = 0;
  for (int seed = 0; wins + losses < 2000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Instance instance = SmallInstance(encoding.game, seed);
    if (!encoding.Expresses(instance)) continue;
    const Verdict truth = testing::Exhaust(instance).verdict();
    ++(truth == Verdict::kWinnable ? wins : losses);
    const Answer answer = SolveBySat(instance, OptionsOfSeed(encoding.name, seed), {});
    EXPECT_EQ(answer.statistics.method, encoding.name);
    if (PlanToWin(instance, {std::string(encoding.name)}).size() > 1) {
      const auto moves =
          ModelOf(instance, LastAttempt(instance, OptionsOfSeed(encoding.name, seed)));
      EXPECT_EQ(Wins(instance, moves), encoding.complete ? truth == Verdict::kWinnable : !!moves);
    }
    if (answer.verdict == Verdict::kWinnable) {
      ++wins_found;
      const ReplayResult replay = Replay(instance, answer.moves);
      EXPECT_EQ(replay.outcome, Outcome::kWins) << replay.reason;
    } else if (encoding.complete) {
      EXPECT_EQ(answer.verdict, truth);
    } else {
      EXPECT_EQ(answer.verdict, Verdict::kUndecided);
      EXPECT_EQ(answer.limit, Limit::kRestrictedEncoding);
    }
  }
  EXPECT_GT(wins, 300);
  EXPECT_GT(losses, 300);
  EXPECT_GT(wins_found, wins * 3 / 4);
}

TEST_P(EveryEncoding, FindsTheBestScoreOrSaysThatItIsRestricted) {
  const Encoding& encoding = GetParam();
  for (int seed = 10'000; seed < 10'600 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Instance instance = SmallInstance(encoding.game, seed);
    if (!encoding.Expresses(instance)) continue;
    const Answer answer = BestBySat(instance, OptionsOfSeed(encoding.name, seed), {});
    if (encoding.complete || answer.verdict != Verdict::kUndecided) {
      ExpectBestScore(instance, answer);
    } else {
      EXPECT_EQ(answer.limit, Limit::kRestrictedEncoding);
      EXPECT_EQ(answer.score->cards_left_bound, 0);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(List, EveryEncoding,
                         ::testing::ValuesIn(Encodings().begin(), Encodings().end()),
                         [](const auto& test) {
                           std::string name(test.param.name);
                           std::ranges::replace(name, '-', '_');
                           return (test.param.game == Game::kGolf ? "golf_" : "the_game_") + name;
                         });

TEST(GolfEncodings, AgreeWithExhaustiveSearchUnderAWiderTable) {
  Random random(1);
  int gained = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const GolfInstance usual = testing::RandomGolf(random, 8);
    const GolfInstance deal = testing::WithWiderTable(random, usual);
    const Verdict truth = testing::Exhaust(deal).verdict();
    gained += truth != testing::Exhaust(usual).verdict();
    for (const Encoding& encoding : Encodings()) {
      if (!encoding.Expresses(deal)) continue;
      ASSERT_EQ(SolveBySat(deal, OptionsOfSeed(encoding.name, trial), {}).verdict, truth)
          << encoding.name << ' ' << trial;
    }
  }
  EXPECT_GT(gained, 30);
}

TEST_P(EveryEncoding, NamesNoVariableTwiceInAClause) {
  struct : ClauseSink {
    void AddClause(std::span<const Literal> clause) override {
      std::set<int> variables;
      for (const Literal literal : clause) variables.insert(std::abs(literal.dimacs()));
      EXPECT_EQ(variables.size(), clause.size());
      ++clauses;
    }
    int clauses = 0;
  } sink;
  for (int seed = 0; seed < 100 && !HasFailure(); ++seed) {
    const Instance instance = SmallInstance(GetParam().game, seed);
    Cnf cnf(sink);
    if (GetParam().Expresses(instance)) GetParam().encode(instance, {}, cnf);
  }
  EXPECT_GT(sink.clauses, 1000);
}

// Boxed rules in small: many jumps, twin piles, and hands that lose about as often as they win.
Instance SmallBoxedGame(Random& random) {
  const int cards = random.Between(8, 13);
  const int jump = random.Between(1, 4);
  TheGameRules rules = {
      .cards = {1, cards}, .hand = random.Between(1, 3), .players = random.OneIn(4) ? 2 : 1};
  rules.play = random.Between(1, rules.hand);
  for (int piles = random.Between(1, 3); piles > 0; --piles) {
    rules.piles.push_back({random.OneIn(3) ? PileKind::kDescending : PileKind::kAscending, jump});
  }
  std::vector<int> deck(cards);
  std::iota(deck.begin(), deck.end(), 1);
  random.Shuffle(deck);
  const TheGameInstance deal(rules, deck);
  return random.OneIn(3) ? testing::RandomMidGame(random, deal) : deal;
}

TEST(FreePiles, RefutesOnlyLostDealsAtEveryHorizon) {
  Random random(1);
  int wins = 0;
  int refuted_early = 0;
  for (int trial = 0; trial < 600 && !HasFailure(); ++trial) {
    const Instance instance = SmallBoxedGame(random);
    const bool winnable = testing::Exhaust(instance).verdict() == Verdict::kWinnable;
    Attempt attempt = LastAttempt(instance, OptionsOfSeed("free-piles", trial));
    EXPECT_EQ(Wins(instance, ModelOf(instance, attempt)), winnable) << trial;
    attempt.request.horizon = random.Between(1, CardCount(instance));
    const std::optional<PlayOrder> start = ModelOf(instance, attempt);
    EXPECT_TRUE(start ? Replay(instance, *start).outcome != Outcome::kIllegal : !winnable) << trial;
    wins += winnable;
    refuted_early += !start;
  }
  EXPECT_GT(wins, 100);
  EXPECT_GT(refuted_early, 100);
}

TEST(HoldLimits, LeaveOnlyModelsThatWin) {
  Random random(2);
  int wins = 0;
  for (int trial = 0; trial < 1000 && !HasFailure(); ++trial) {
    const Instance instance = SmallBoxedGame(random);
    Attempt attempt = LastAttempt(instance, {trial % 2 == 0 ? "holding" : "time-indexed"});
    attempt.request.hold_limit = random.Between(1, 5);
    EXPECT_FALSE(attempt.proves_a_loss());
    const std::optional<PlayOrder> moves = ModelOf(instance, attempt);
    EXPECT_EQ(Wins(instance, moves), moves.has_value()) << trial;
    wins += moves.has_value();
  }
  EXPECT_GT(wins, 150);
}

TEST(SparseInstances, HaveCnfsThatGrowAboutLinearly) {
  const auto clauses = [](const Instance& instance) {
    const Answer answer = SolveBySat(instance, {}, {});
    EXPECT_TRUE(Wins(instance, answer.moves));
    return answer.statistics.clauses;
  };
  const auto planted = [](int cards) {
    Random random(1);
    const std::vector<Pile> graphs(2, {PileKind::kGraph});
    return testing::PlantTheGame(random, {.cards = {1, cards}, .hand = 6, .piles = graphs}).deal;
  };
  EXPECT_LT(clauses(planted(1000)), 6 * clauses(planted(250)));
  for (const auto& [problem, size] : {std::pair("hamiltonian-path", 200), {"3sat", 10}}) {
    EXPECT_LT(clauses(Reduce(problem, RandomSource{4 * size}).instance),
              6 * clauses(Reduce(problem, RandomSource{size}).instance));
  }
}

TEST(DefaultPlan, DecidesAndScoresEverySmallInstance) {
  for (int seed = 20'000; seed < 20'600 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Instance instance = SmallInstance(seed % 3 == 0 ? Game::kGolf : Game::kTheGame, seed);
    EXPECT_EQ(SolveBySat(instance, {}, {}).verdict, testing::Exhaust(instance).verdict());
    ExpectBestScore(instance, BestBySat(instance, {}, {}));
  }
}

}  // namespace
}  // namespace dealproof
