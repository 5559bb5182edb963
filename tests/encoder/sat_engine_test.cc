// Real deals, refusals and limits.
#include "solver/sat/sat_engine.h"

#include <gmock/gmock.h>

#include "encoder/encodings.h"
#include "games/deals/dealer.h"
#include "games/reductions/problems.h"
#include "games/replay/replay.h"
#include "tests/support/random_instances.h"
#include "tests/support/shared_files.h"

namespace dealproof {
namespace {

using ::testing::HasSubstr;
using testing::PresetDeal;
using ::testing::ThrowsMessage;

Answer ExpectVerdict(const Instance& instance, Verdict verdict, const std::string& encoding = "") {
  Answer answer = SolveBySat(instance, {.encoding = encoding}, {});
  EXPECT_EQ(answer.verdict, verdict);
  EXPECT_EQ(Replay(instance, answer.moves).outcome,
            verdict == Verdict::kWinnable ? Outcome::kWins : Outcome::kUnfinished);
  return answer;
}

Instance TheGameWith(TheGameOptions options, int deal) {
  return DealInstance({.preset = "the-game", .options = std::move(options)}, deal);
}

TEST(SatEngine, MatchesKnownVerdicts) {
  for (const std::string& preset : testing::PresetsWithKnownVerdicts()) {
    const std::vector<Verdict> known = testing::KnownVerdicts(preset);
    const bool has_stock = !std::get<GolfInstance>(PresetDeal(preset, 1)).stock().empty();
    for (int deal = 1; deal <= (has_stock ? 6 : 3); ++deal) {
      SCOPED_TRACE(preset + " " + std::to_string(deal));
      ExpectVerdict(PresetDeal(preset, deal), known[deal - 1]);
    }
  }
}

TEST(SatEngine, WinsTheBoxedGameByHolding) {
  for (int deal = 1; deal <= 6; ++deal) {
    const Answer answer = ExpectVerdict(PresetDeal("the-game", deal), Verdict::kWinnable);
    EXPECT_EQ(answer.statistics.engine, Engine::kSat);
    EXPECT_EQ(answer.statistics.method, "holding");
    EXPECT_GT(answer.statistics.clauses, answer.statistics.variables);
  }
}

TEST(SatEngine, OnlyACompleteEncodingProvesALoss) {
  const Instance lost = TheGameWith({.hand = 2}, 1);
  EXPECT_EQ(ExpectVerdict(lost, Verdict::kUnwinnable).statistics.method, "free-piles");
  EXPECT_EQ(ExpectVerdict(lost, Verdict::kUndecided, "holding").limit, Limit::kRestrictedEncoding);
}

TEST(SatEngine, FindsAWinThatHoldingCannotExpress) {
  const auto chain_of = [](std::vector<int> deck) {
    const CardRange cards = {1, deck.front()};
    return TheGameInstance({.cards = cards, .hand = 1, .play = 1, .piles = {{.jump = 1}}},
                           std::move(deck));
  };
  ExpectVerdict(chain_of({3, 2, 1}), Verdict::kWinnable, "holding");
  // The third jump lands two below the first.
  const TheGameInstance chain = chain_of({4, 3, 2, 1});
  ExpectVerdict(chain, Verdict::kUndecided, "holding");
  ExpectVerdict(chain, Verdict::kWinnable);
}

TEST(SatEngine, DecidesReducedInstances) {
  const auto expect = [](std::string_view problem, int size, Plant plant) {
    SCOPED_TRACE(problem);
    ExpectVerdict(Reduce(problem, RandomSource{size, plant, 1}).instance,
                  plant == Plant::kYes ? Verdict::kWinnable : Verdict::kUnwinnable);
  };
  expect("hamiltonian-path", 100, Plant::kYes);
  expect("hamiltonian-path", 300, Plant::kNo);
  expect("swap-or-not", 10, Plant::kYes);
  expect("swap-or-not", 10, Plant::kNo);
  expect("3sat", 6, Plant::kYes);
  expect("3sat", 12, Plant::kNo);
}

TEST(SatEngine, RefusesAnEncodingWithTheReason) {
  const auto expect_refusal = [](const Instance& instance, const char* name, const char* reason) {
    EXPECT_THAT([&] { SolveBySat(instance, {.encoding = name}, {}); },
                ThrowsMessage<InputError>(AllOf(HasSubstr("options.encoding"), HasSubstr(reason))));
  };
  expect_refusal(PresetDeal("golf", 1), "sucessor", "did you mean 'successor'");
  expect_refusal(PresetDeal("golf", 1), "holding", "of The Game, not of Golf");
  expect_refusal(PresetDeal("golf", 1), "rank-order", "it has a stock");
  expect_refusal(TheGameWith({.players = 2}, 1), "successor", "2 players");
  expect_refusal(Reduce("swap-or-not", RandomSource{3}).instance, "holding", "pile 1 is a graph");
}

TEST(SatEngine, RefusesTheLargestInstancesUnderEveryEncoding) {
  const Instance golf = DealInstance(
      {.preset = "golf", .options = GolfOptions{.decks = 900, .columns = 200, .rows = 200}}, 1);
  const Instance no_stock =
      DealInstance({.preset = "all-in-a-row", .options = GolfOptions{.decks = 900}}, 1);
  const Instance the_game = TheGameWith({.cards = CardRange{1, 50'000}}, 1);
  const Budget budget = {.memory = size_t{64} << 20};
  for (const Encoding& encoding : Encodings()) {
    const Instance& instance = encoding.game != Game::kGolf ? the_game
                               : encoding.Expresses(golf)   ? golf
                                                            : no_stock;
    EXPECT_THROW(SolveBySat(instance, {.encoding = std::string(encoding.name)}, budget),
                 CnfTooLarge);
  }
  for (const Instance& instance : {golf, the_game}) {
    EXPECT_THROW(SolveBySat(instance, {}, budget), CnfTooLarge);
    EXPECT_THROW(BestBySat(instance, {}, budget), CnfTooLarge);
  }
}

TEST(SatEngine, IsUndecidedWhenOnlyARestrictedEncodingFits) {
  const Answer answer = SolveBySat(TheGameWith({.hand = 2}, 1), {}, {.memory = size_t{8} << 20});
  EXPECT_EQ(answer.verdict, Verdict::kUndecided);
  EXPECT_EQ(answer.limit, Limit::kMemory);
}

TEST(SatEngine, KeepsTheWorkLimitOverAllAttempts) {
  const Answer answer = SolveBySat(TheGameWith({.hand = 5}, 1), {}, {.work = 3500});
  EXPECT_EQ(answer.verdict, Verdict::kUndecided);
  EXPECT_EQ(answer.limit, Limit::kWork);
  EXPECT_EQ(answer.statistics.work, 3500);
}

TEST(SatEngine, CountsRoundsOfRefinementAsWork) {
  const Instance instance = Reduce("hamiltonian-path", RandomSource{300, Plant::kNo}).instance;
  const uint64_t needed = SolveBySat(instance, {}, {}).statistics.work;
  for (uint64_t work = 1; work < needed / 2; work += 1 + work / 3) {
    const Answer answer = SolveBySat(instance, {}, {.work = work});
    EXPECT_EQ(answer.limit, Limit::kWork);
    EXPECT_EQ(answer.statistics.work, work);
  }
  EXPECT_GT(needed, 10);
}

TEST(SatEngine, TakesOnlyOptionsThatTuneTheSearch) {
  CheckCadicalOptions({{"elim", 0}, {"restartint", 50}});
  const auto expect_refusal = [](const std::string& name, int value, const char* reason) {
    EXPECT_THAT([&] { CheckCadicalOptions({{name, value}}); },
                ThrowsMessage<InputError>(AllOf(HasSubstr("sat_options"), HasSubstr(reason))));
  };
  expect_refusal("elimm", 0, "has no option 'elimm'");
  expect_refusal(std::string("elim\0x", 6), 0, "has no option");
  expect_refusal("quiet", 0, "not among the options that tune");
  expect_refusal("binary", 1, "not among the options that tune");
  expect_refusal("elim", 2, "'elim' is at most 1, not 2");
  expect_refusal("restartint", 0, "at least 1");
}

TEST(SatEngine, RepeatsItsAnswerForOneSeed) {
  for (const Instance& instance : {PresetDeal("golf", 2), PresetDeal("the-game", 3)}) {
    const Answer first = SolveBySat(instance, {}, {.seed = 7});
    const Answer second = SolveBySat(instance, {}, {.seed = 7});
    EXPECT_EQ(first.verdict, Verdict::kWinnable);
    EXPECT_EQ(first.moves, second.moves);
    EXPECT_EQ(first.statistics.work, second.statistics.work);
  }
}

TEST(SatEngine, StopsWhileEncodingAndWhileSolving) {
  const Instance hard = PresetDeal("the-game-expert", 1);
  StopSignal cancelled;
  cancelled.Raise(Limit::kCancelled);
  const Answer early = SolveBySat(hard, {}, {.stop = &cancelled});
  EXPECT_EQ(early.limit, Limit::kCancelled);
  EXPECT_EQ(early.statistics.clauses, 0);

  const StopSignal soon(nullptr, Clock::now() + std::chrono::milliseconds(300));
  const Answer late = SolveBySat(hard, {.encoding = "successor"}, {.stop = &soon});
  EXPECT_EQ(late.verdict, Verdict::kUndecided);
  EXPECT_EQ(late.limit, Limit::kTime);
}

TEST(SatEngine, GivesTheBestLineSoFarAtALimit) {
  const Instance instance = PresetDeal("golf-wrap", 1);
  const Answer answer = BestBySat(instance, {}, {.work = 600});
  EXPECT_EQ(answer.limit, Limit::kWork);
  ASSERT_TRUE(answer.score);
  EXPECT_FALSE(answer.score->optimal());
  EXPECT_LT(answer.score->cards_left, 35);
  EXPECT_LE(answer.score->cards_left_bound, answer.score->cards_left);
  EXPECT_EQ(Replay(instance, answer.moves).cards_left, answer.score->cards_left);
}

}  // namespace
}  // namespace dealproof
