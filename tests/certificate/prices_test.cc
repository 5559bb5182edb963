// Prices, in the search and in the checker. Each is tested alone, and against the other.

#include "solver/search/the_game/prices.h"

#include <gtest/gtest.h>

#include <cmath>

#include "tests/certificate/certificates.h"
#include "tests/support/exhaustive.h"
#include "tests/the_game_search/deals.h"

namespace dealproof::testing {
namespace {

using the_game::Prices;

constexpr Budget kEndless;

Written PricesOf(const TheGameInstance& instance) {
  Written written;
  certificate::EffortMeter meter(kEndless);
  written.verdict = certificate::WritePrices(instance, kEndless.memory, meter, [&](auto bytes) {
    written.bytes += bytes;
    return true;
  });
  return written;
}

TEST(PriceCertificate, IsWrittenOnlyForALoss) {
  Random random(1);
  int proved = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const TheGameInstance instance = trial % 2 == 0 ? TightDeal(random) : AnySmallDeal(random);
    const Written written = PricesOf(instance);
    if (written.verdict == Verdict::kUndecided) continue;
    ASSERT_EQ(Exhaust(instance).verdict(), Verdict::kUnwinnable) << trial;
    const CertificateCheck check = CheckCertificate(instance, written.bytes);
    ASSERT_TRUE(check.proves_loss) << trial << check.reason;
    ASSERT_FALSE(CheckCertificate(instance, written.bytes + '\0').proves_loss);
    ASSERT_FALSE(
        CheckCertificate(instance, written.bytes.substr(0, written.bytes.size() - 1)).proves_loss);
    ++proved;
  }
  EXPECT_GT(proved, 100);
}

TEST(PriceCertificate, IsNeverFoundForAPlantedWin) {
  Random random(2);
  for (int trial = 0; trial < 403; ++trial) {
    const int cards = trial < 400 ? random.Between(5, 30) : random.Between(100, 140);
    const TheGameInstance position = PlantedPosition(random, MonotoneRulesToPlant(random, cards));
    ASSERT_EQ(PricesOf(position).verdict, Verdict::kUndecided) << trial;
  }
}

// Coarse prices often leave a sum of 0 or -1, so the checker's must be the very same.
TEST(PriceCertificate, IsJudgedAlikeByTheSearchAndTheChecker) {
  Random random(3);
  int close = 0;
  for (int trial = 0; trial < 6000; ++trial) {
    const TheGameInstance instance = trial % 2 == 0 ? TightDeal(random) : AnySmallDeal(random);
    const the_game::StateGraph graph(instance);
    if (graph.has_graph_pile() || graph.cards_left() == 0) continue;
    Prices prices(graph);
    certificate::EffortMeter meter(kEndless);
    for (int steps = random.Below(12); steps > 0; --steps) prices.Improve(meter);
    std::vector<double> offered = prices.Rounded();
    for (double& price : offered) price = std::round(price / 64) + (random.OneIn(9) ? 1 : 0);
    std::string bytes = "dealproof certificate 1\n" + Numbers({3});
    for (int card = 0; const double price : offered) {
      ++card;
      if (card <= graph.cards() && !graph.Unplayed(graph.start(), card)) continue;
      bytes += Numbers({static_cast<uint64_t>(price < 0 ? -2 * price - 1 : 2 * price)});
    }
    const double excess = prices.Excess(offered, 0, meter);
    ASSERT_EQ(CheckCertificate(instance, bytes).proves_loss, excess < 0) << trial;
    close += excess == 0 || excess == -1 ? 1 : 0;
  }
  EXPECT_GT(close, 200);
}

TEST(PriceCertificate, IsRefusedForAGraphPileOrAHugePrice) {
  const std::string header = "dealproof certificate 1\n" + Numbers({3});
  TheGameRules rules = {.cards = {1, 2}, .hand = 1, .play = 1, .piles = {{}}};
  const std::string both_cards = header + Numbers({2, 2, 0, 0});
  EXPECT_TRUE(CheckCertificate(TheGameInstance(rules, {2, 1}), both_cards).proves_loss);
  EXPECT_EQ(CheckCertificate(TheGameInstance(rules, {1, 2}), both_cards).reason,
            "the piles could earn all of its prices");
  EXPECT_EQ(CheckCertificate(TheGameInstance(rules, {2, 1}), header + Numbers({1ULL << 32})).reason,
            "it has a price beyond 2^31");
  rules.piles = {{PileKind::kGraph, 0, {{kEmptyPile, 2}, {2, 1}}}};
  EXPECT_EQ(CheckCertificate(TheGameInstance(rules, {2, 1}), both_cards).reason,
            "prices prove nothing with a graph pile");
}

TEST(PriceCertificate, CoversALongDeck) {
  const Instance deal = NumberedDeal(1, {.cards = CardRange{2, 261}, .hand = 5});
  std::string bytes;
  const Answer answer = SolveWithCertificate(deal, {.engine = Engine::kSearch}, {}, [&](auto more) {
    bytes += more;
    return true;
  });
  EXPECT_EQ(answer.statistics.method, "relaxation");
  EXPECT_LT(bytes.size(), 2000);
  EXPECT_TRUE(CheckCertificate(deal, bytes).proves_loss);
}

}  // namespace
}  // namespace dealproof::testing
