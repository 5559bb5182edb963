#include "solver/search/search.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "games/deals/dealer.h"
#include "games/replay/replay.h"
#include "solver/search/golf/depth_first.h"
#include "solver/search/golf/matching_bound.h"
#include "solver/search/golf/packed_deal.h"
#include "tests/support/exhaustive.h"
#include "tests/support/random_instances.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

GolfInstance GolfDeal(std::string_view preset, int number, const GolfOptions& options = {}) {
  return std::get<GolfInstance>(
      DealInstance({.preset = std::string(preset), .options = options}, number));
}

ReplayResult ReplayAnswer(const GolfInstance& instance, const Answer& answer) {
  return Replay(instance, std::get<GolfPlayOrder>(answer.moves));
}

int StockSize(const GolfInstance& instance) { return static_cast<int>(instance.stock().size()); }

void CheckVerdict(const GolfInstance& instance, const Answer& answer, Verdict verdict) {
  ASSERT_EQ(answer.verdict, verdict);
  ASSERT_EQ(answer.limit, Limit::kNone);
  ASSERT_EQ(ReplayAnswer(instance, answer).outcome,
            verdict == Verdict::kWinnable ? Outcome::kWins : Outcome::kUnfinished);
}

// Holds at a limit too: the line has the score, and the truth lies between bound and score.
void CheckScore(const GolfInstance& instance, const Answer& answer, const Truth& truth) {
  const Score score = answer.score.value();
  const ReplayResult replay = ReplayAnswer(instance, answer);
  ASSERT_NE(replay.outcome, Outcome::kIllegal) << replay.reason;
  ASSERT_EQ(replay.cards_left, score.cards_left);
  ASSERT_EQ(replay.cards_left == 0 ? replay.draws : 0, score.draws);
  ASSERT_LE(score.cards_left_bound, truth.fewest_cards_left);
  ASSERT_LE(score.draws_bound, truth.fewest_draws);
  ASSERT_EQ(score.optimal(), answer.limit == Limit::kNone);
  if (answer.verdict != Verdict::kUndecided) {
    ASSERT_EQ(answer.verdict, truth.verdict());
  }
}

void CheckAgainstExhaustion(uint64_t seed, int instances, const Budget& budget) {
  Random random(seed);
  int wins = 0;
  for (int i = 0; i < instances; ++i) {
    SCOPED_TRACE(i);
    const GolfInstance instance = RandomGolf(random, 13);
    const Truth truth = Exhaust(instance);
    wins += truth.verdict() == Verdict::kWinnable ? 1 : 0;
    ASSERT_NO_FATAL_FAILURE(CheckVerdict(instance, Search(instance, budget), truth.verdict()));
    const Answer best = SearchBest(instance, budget);
    ASSERT_NO_FATAL_FAILURE(CheckVerdict(instance, best, truth.verdict()));
    ASSERT_NO_FATAL_FAILURE(CheckScore(instance, best, truth));
  }
  EXPECT_GT(wins, instances / 10);
  EXPECT_LT(wins, instances * 9 / 10);
}

TEST(GolfSearch, VerdictsAndBestScoresEqualExhaustion) { CheckAgainstExhaustion(1, 6000, {}); }

TEST(GolfSearch, AFullTableOnlyForgets) {
  for (const size_t memory : {0, 100, 1000, 26'000}) {
    CheckAgainstExhaustion(2 + memory, 700, {.memory = memory});
  }
}

TEST(GolfSearch, AWorkLimitLeavesAnswersTrue) {
  Random random(3);
  int undecided = 0;
  for (int i = 0; i < 3000; ++i) {
    SCOPED_TRACE(i);
    const GolfInstance instance = RandomGolf(random, 12);
    const Truth truth = Exhaust(instance);
    const Budget budget = {.work = static_cast<uint64_t>(random.Below(60))};
    const Answer answer = Search(instance, budget);
    ASSERT_LE(answer.statistics.work, budget.work);
    if (answer.verdict == Verdict::kUndecided) {
      ++undecided;
      ASSERT_EQ(answer.limit, Limit::kWork);
    } else {
      ASSERT_NO_FATAL_FAILURE(CheckVerdict(instance, answer, truth.verdict()));
    }
    const Answer best = SearchBest(instance, budget);
    ASSERT_LE(best.statistics.work, budget.work);
    ASSERT_NO_FATAL_FAILURE(CheckScore(instance, best, truth));
  }
  EXPECT_GT(undecided, 100);
}

// Few columns keep these small enough for the depth-first search, with cards in both words.
TEST(GolfSearch, BothSearchesAgreeBeyondOneWord) {
  Random random(6);
  int wins = 0;
  int losses = 0;
  for (int deal = 1; deal <= 80; ++deal) {
    const int ranks = random.OneIn(3) ? random.Between(17, 22) : random.Between(5, 8);
    const int columns = random.Between(3, 4);
    const int rows = random.Between(65, 80) / columns + 1;
    const int cards = columns * rows * (ranks < 17 ? 4 : 10) / 3;
    const GolfInstance instance = GolfDeal("golf", deal,
                                           {.ranks = ranks,
                                            .decks = cards / (kSuits * ranks) + 1,
                                            .wrap = random.OneIn(2),
                                            .dead_king = random.OneIn(3),
                                            .columns = columns,
                                            .rows = rows});
    if (golf::WordsToPack(instance) == 0) continue;
    golf::NodeMeter meter({});
    const bool won =
        golf::StartDepthFirst(instance, {StockSize(instance)}, meter)->Continue().line.has_value();
    const Answer answer = Search(instance, {});
    if (!won) {
      ASSERT_EQ(answer.statistics.method, "layered");
    }
    ASSERT_NO_FATAL_FAILURE(
        CheckVerdict(instance, answer, won ? Verdict::kWinnable : Verdict::kUnwinnable))
        << deal;
    ++(won ? wins : losses);
  }
  EXPECT_GT(std::min(wins, losses), 10);
}

// The largest matching of cards to bases, by augmenting paths. Wild cards are taken to need none.
int UnmatchedCards(const GolfInstance& instance) {
  std::vector<int> bases = {instance.foundation_rank()};
  for (const Card card : instance.stock()) bases.push_back(instance.rules().RankOf(card));
  for (int node = 0; node < instance.size(); ++node) bases.push_back(instance.rank(node));
  std::vector<int> served(bases.size(), -1);
  std::vector<bool> tried;
  const auto match = [&](const auto& self, int node) -> bool {
    for (size_t base = 0; base < bases.size(); ++base) {
      if (tried[base] || !instance.Fits(instance.rank(node), bases[base])) continue;
      tried[base] = true;
      if (served[base] >= 0 && !self(self, served[base])) continue;
      served[base] = node;
      return true;
    }
    return false;
  };
  int unmatched = 0;
  for (int node = 0; node < instance.size(); ++node) {
    tried.assign(bases.size(), false);
    unmatched += instance.card(node) == kWildCard || match(match, node) ? 0 : 1;
  }
  return unmatched;
}

TEST(GolfSearch, TheMatchingBoundIsThatOfALargestMatching) {
  Random random(5);
  int positive = 0;
  for (int i = 0; i < 2000; ++i) {
    const GolfInstance instance = RandomGolf(random, 30);
    const int bound = golf::MatchingBound(instance, StockSize(instance)).CardsLeft();
    ASSERT_EQ(bound, UnmatchedCards(instance)) << i;
    positive += bound > 0 ? 1 : 0;
  }
  EXPECT_GT(positive, 200);
}

TEST(GolfSearch, MatchesEveryKnownVerdict) {
  for (const std::string& preset : PresetsWithKnownVerdicts()) {
    int deal = 0;
    for (const Verdict verdict : KnownVerdicts(preset)) {
      const GolfInstance instance = GolfDeal(preset, ++deal);
      ASSERT_NO_FATAL_FAILURE(CheckVerdict(instance, Search(instance, {}), verdict))
          << preset << " " << deal;
    }
  }
}

TEST(GolfSearch, TakesOverFromALayeredSearchThatRunsOutOfMemory) {
  const std::vector<Verdict> verdicts = KnownVerdicts("golf");
  int handed_over = 0;
  for (int deal = 1; deal <= 12; ++deal) {
    const GolfInstance instance = GolfDeal("golf", deal);
    const Answer answer = Search(instance, {.memory = 400'000});
    ASSERT_NO_FATAL_FAILURE(CheckVerdict(instance, answer, verdicts[deal - 1])) << deal;
    handed_over += answer.statistics.method == "depth-first" ? 1 : 0;
  }
  EXPECT_GT(handed_over, 0);
}

TEST(GolfSearch, ProvesBestScoresOfFullDeals) {
  for (const std::string_view preset : {"golf", "golf-iwamoto", "tripeaks", "black-hole"}) {
    for (int deal = 1; deal <= 10; ++deal) {
      const GolfInstance instance = GolfDeal(preset, deal);
      const Answer best = SearchBest(instance, {});
      ASSERT_TRUE(best.score->optimal());
      ASSERT_EQ(best.verdict, Search(instance, {}).verdict);
      ASSERT_EQ(ReplayAnswer(instance, best).cards_left, best.score->cards_left);
    }
  }
}

TEST(GolfSearch, DoesNotDependOnEarlierSearches) {
  const GolfInstance instance = GolfDeal("golf-wrap", 7);
  const Answer first = Search(instance, {});
  Search(GolfDeal("black-hole", 1), {});
  const Answer second = Search(instance, {});
  EXPECT_EQ(first.moves, second.moves);
  EXPECT_EQ(first.statistics.work, second.statistics.work);
}

TEST(GolfSearch, HeedsTheStopSignal) {
  StopSignal stop;
  stop.Raise(Limit::kCancelled);
  for (const std::string_view preset : {"golf", "golf-iwamoto"}) {
    const std::vector<Verdict> verdicts = KnownVerdicts(preset);
    const GolfInstance winnable =
        GolfDeal(preset, std::ranges::find(verdicts, Verdict::kWinnable) - verdicts.begin() + 1);
    for (const Answer& answer :
         {Search(winnable, {.stop = &stop}), SearchBest(winnable, {.stop = &stop})}) {
      EXPECT_EQ(answer.verdict, Verdict::kUndecided);
      EXPECT_EQ(answer.limit, Limit::kCancelled);
    }
  }
}

TEST(GolfSearch, WinsDealsAtTheEdgeOfAMachineWordAndFarBeyond) {
  const std::vector<GolfOptions> shapes = {{.decks = 2, .columns = 16, .rows = 4},
                                           {.decks = 2, .columns = 13, .rows = 5},
                                           {.decks = 4, .columns = 16, .rows = 8},
                                           {.decks = 4, .columns = 43, .rows = 3},
                                           {.decks = 960, .columns = 1000, .rows = 30}};
  for (const GolfOptions& shape : shapes) {
    const GolfInstance instance = GolfDeal("golf-wrap", 1, shape);
    CheckVerdict(instance, Search(instance, {.work = 1'000'000}), Verdict::kWinnable);
  }
}

TEST(GolfSearch, WinsOneColumnOfManyRanks) {
  constexpr int kRanks = 49'000;
  GolfCards cards = {.columns = {{}}};
  for (int rank = 1; rank <= kRanks; ++rank) cards.columns[0].push_back({rank, Suit::kClubs});
  const GolfInstance instance({.ranks = kRanks}, cards);
  CheckVerdict(instance, SearchBest(instance, {}), Verdict::kWinnable);
}

}  // namespace
}  // namespace dealproof::testing
