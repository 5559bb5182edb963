// Exact chances, and proofs that there is none.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "games/rules/the_game_position.h"
#include "solver/odds/golf/tableaux.h"
#include "tests/odds/deals.h"
#include "tests/support/exhaustive.h"
#include "tests/support/plain_chances.h"
#include "tests/support/planted.h"

namespace dealproof::testing {
namespace {

// The player remembers some of the cards that the deal lacks, and may not see covered ones.
PartialDeal RandomGolfTable(Random& random, int most_cards, bool open) {
  const GolfInstance deal = RandomGolf(random, most_cards);
  GolfCards cards = deal.cards();
  std::vector<Card> used = cards.stock;
  cards.face_down.emplace();
  for (int node = 0; node < deal.size(); ++node) {
    used.push_back(deal.card(node));
    if (!open && random.OneIn(2)) cards.face_down->insert(deal.spot(node));
  }
  if (cards.foundation) used.push_back(*cards.foundation);
  const int remembered = random.Between(1, 4);
  for (int i = 0; i < kSuits * deal.rules().ranks; ++i) {
    const Card card = {i / kSuits + 1, static_cast<Suit>(i % kSuits + 1)};
    for (auto n = std::ranges::count(used, card); n < deal.rules().decks; ++n) {
      if (random.Below(4) < remembered) cards.gone.push_back(card);
    }
  }
  for (auto n = std::ranges::count(used, kWildCard); n < deal.rules().wilds; ++n) {
    if (random.Below(4) < remembered) cards.gone.push_back(kWildCard);
  }
  return {GolfInstance(deal.rules(), cards)};
}

void ExpectChance(const odds::Chance& chance, double truth) {
  ASSERT_TRUE(chance.exact);
  ASSERT_NEAR(chance.value, truth, 1e-6);
  ASSERT_EQ(chance.none(), truth == 0);
}

std::pair<int, int> KeyOfMove(const Move& move) {
  const auto* card = std::get_if<TheGameMove>(&move);
  return card ? std::pair(card->card, card->pile) : std::pair(0, 0);
}

struct Variety {
  int none = 0;
  int open = 0;
  std::map<std::string_view, int> methods;

  template <typename Key, typename KeyOf>
  void Check(const odds::Advice& advice, const std::map<Key, Prospect>& truth, KeyOf key_of) {
    ASSERT_EQ(advice.moves.size(), truth.size());
    for (const odds::MoveChance& move : advice.moves) {
      const Prospect prospect = truth.at(key_of(move.step));
      ASSERT_NO_FATAL_FAILURE(ExpectChance(move.chance, prospect.chance));
      ASSERT_GE(advice.chance.value, prospect.chance - 1e-6);
      none += prospect.chance == 0 ? 1 : 0;
      open += prospect.chance > 0 && prospect.chance < 0.999 ? 1 : 0;
      if (!advice.chance.none() || advice.method != "expectimax") continue;
      ASSERT_NEAR(move.cards_left.value(), prospect.cards_left, 1e-9);
      ASSERT_LE(advice.moves[0].cards_left.value(), prospect.cards_left + 1e-9);
    }
    ++methods[advice.method];
  }
};

TEST(ExactChances, OfGolfEqualAPlainExpectimaxUnderEveryRule) {
  Random random(1);
  Variety seen;
  for (int i = 0; i < 800; ++i) {
    const PartialDeal deal = RandomGolfTable(random, i % 2 == 0 ? 9 : 7, i % 2 == 0);
    const auto truth = PlainProspects(std::get<GolfInstance>(deal.instance), deal.FaceDownNodes());
    ASSERT_NO_FATAL_FAILURE(seen.Check(AdviceAtStart(deal, {}, true), truth, [](const Move& move) {
      return std::get<GolfMove>(move).from;
    })) << i;
  }
  EXPECT_GT(std::min(seen.none, seen.open), 150);
  for (const char* method :
       {"a sweep over the stock", "expectimax", "search with every card known"}) {
    EXPECT_GT(seen.methods[method], 50) << method;
  }
}

TEST(ExactChances, OfTheSweepHoldLateInRealGamesAndBoundThePlan) {
  int open = 0;
  double by_plan = 0;
  double at_best = 0;
  for (int number = 1; number <= 200; ++number) {
    const std::array presets = {"golf", "golf-wrap", "golf-dead-king", "golf-iwamoto", "escalator"};
    const auto deal = std::get<GolfInstance>(PresetDeal(presets[number % 5], number));
    odds::GolfTable table(deal, std::vector<bool>(deal.size()));
    odds::Effort effort({});
    GolfPlayOrder moves;
    while (table.view().stock() > 4 && table.view().cards_left() > 0) {
      const odds::Care care = {.work = kLittleWork / 10, .choice_only = true};
      Record(table, JudgePosition(table.view(), care, effort).line[0], moves);
    }
    const GolfView& view = table.view();
    if (view.cards_left() == 0) continue;
    GolfCards cards = deal.After(moves).cards();
    cards.gone = {*deal.cards().foundation};
    for (const GolfMove& move : std::span(moves).first(moves.size() - 1)) {
      cards.gone.push_back(move.card);
    }
    const auto truth = PlainProspects({deal.rules(), cards}, std::vector<bool>(deal.size()));
    odds::GolfJudgment swept(view.LegalSteps());
    odds::GolfJudgment planned = swept;
    JudgeBySweep(view, effort, swept);
    JudgeByPlan(view, 2000, effort, planned);
    for (size_t i = 0; i < swept.steps.size(); ++i) {
      const int step = swept.steps[i].step;
      const double chance = truth.at(step == kDrawStep ? kFromStock : view.place(step)).chance;
      ASSERT_NO_FATAL_FAILURE(ExpectChance(swept.steps[i].chance, chance)) << number;
      const odds::Chance estimate = planned.steps[i].chance;
      EXPECT_TRUE(!estimate.none() || chance == 0) << number;
      EXPECT_LE(2 * estimate.interval.low - estimate.value, chance + 1e-5) << number;
      open += chance > 0 && chance < 1 ? 1 : 0;
      by_plan += estimate.value;
      at_best += chance;
    }
  }
  EXPECT_GT(open, 20);
  EXPECT_GT(by_plan, 0.9 * at_best);
}

// A stated position with few hidden cards, of whose played ones the player may have forgotten some.
PartialDeal RandomTheGameTable(Random& random, bool alone) {
  while (true) {
    const TheGameInstance deal = RandomTheGame(random, 8);
    const TheGameInstance position = Stated(random.OneIn(4) ? deal : RandomMidGame(random, deal));
    const TheGameStart& start = *position.start();
    if (alone != (start.hands.size() == 1)) continue;
    std::vector<int> hidden = position.deck();
    for (const std::vector<int>& hand : std::span(start.hands).subspan(1)) {
      hidden.insert(hidden.end(), hand.begin(), hand.end());
    }
    const bool forgets = !hidden.empty() && random.OneIn(3);
    for (int card = deal.rules().cards.lowest; card <= deal.rules().cards.highest; ++card) {
      const auto in = [&](const auto& cards) { return std::ranges::count(cards, card) > 0; };
      if (forgets && !in(hidden) && !in(start.hands[0]) && !in(start.tops)) hidden.push_back(card);
    }
    std::ranges::sort(hidden);
    if (hidden.size() <= 5) return {position, {.cards = hidden}};
  }
}

std::vector<TheGameInstance> WaysOf(const PartialDeal& deal) {
  const auto& position = std::get<TheGameInstance>(deal.instance);
  return LookAlikes(position, ForgottenCards(position, deal.stand_ins));
}

TEST(ExactChances, OfTheGameEqualAPlainExpectimaxUnderEveryRule) {
  Random random(2);
  Variety seen;
  for (int i = 0; i < 700; ++i) {
    const PartialDeal deal = RandomTheGameTable(random, true);
    const auto truth = PlainProspects(WaysOf(deal));
    ASSERT_NO_FATAL_FAILURE(seen.Check(AdviceAtStart(deal, {}, true), truth, KeyOfMove)) << i;
  }
  EXPECT_GT(std::min(seen.none, seen.open), 100);
  EXPECT_GT(seen.methods["search with every card known"], 50);
}

TEST(ExactChances, OfSeveralPlayersAreOnlyWhatAllHiddenHandsAgreeOn) {
  Random random(3);
  std::map<double, int> exact;
  int estimates = 0;
  for (int i = 0; i < 400; ++i) {
    const PartialDeal deal = RandomTheGameTable(random, false);
    const std::vector<TheGameInstance> ways = WaysOf(deal);
    const odds::Advice advice = AdviceAtStart(deal, {.work = kLittleWork}, true);
    for (const odds::MoveChance& move : advice.moves) {
      estimates += move.chance.exact ? 0 : 1;
      if (!move.chance.exact) continue;
      ++exact[move.chance.value];
      const auto* card = std::get_if<TheGameMove>(&move.step);
      for (const TheGameInstance& way : ways) {
        const Truth truth = Exhaust(card ? way.After({card, 1}, false) : way.After({}, true));
        ASSERT_EQ(move.chance.value, truth.fewest_cards_left == 0 ? 1 : 0) << i;
      }
    }
  }
  EXPECT_GT(std::min({exact[0], exact[1], estimates}), 30);
}

// With no estimate and no other method before them.
TEST(NoChance, IsNeverSaidOnTheWayOfAPlantedWinOfGolf) {
  Random random(4);
  int swept = 0;
  for (int i = 0; i < 150; ++i) {
    const auto [deal, win] =
        PlantGolf(random, {.cards = random.Between(8, i % 3 == 0 ? 70 : 24),
                           .ranks = random.Between(3, 17),
                           .stock = random.Between(1, 6),
                           .width = random.Between(2, 6),
                           .draw = random.OneIn(3) ? DrawRule::kWhenStuck : DrawRule::kAnyTime});
    odds::GolfTable table(deal, std::vector<bool>(deal.size(), random.OneIn(4)));
    for (const GolfMove& move : win) {
      const GolfView& view = table.view();
      const std::vector<int> legal = view.LegalSteps();
      const auto step = std::ranges::find(legal, move.from, [&](int one) {
        return one == kDrawStep ? kFromStock : view.place(one);
      });
      odds::Effort effort({});
      const odds::GolfJudgment judgment =
          JudgePosition(view, {.work = kLittleWork / 4, .exact_only = true}, effort);
      ASSERT_FALSE(judgment.steps.at(step - legal.begin()).chance.none()) << i;
      swept += judgment.method == "a sweep over the stock" ? 1 : 0;
      if (view.hidden() > 0 && odds::Tableaux::Suits(view) && random.OneIn(4)) {
        odds::GolfJudgment planned(legal);
        effort.Try(kLittleWork, [&] { JudgeByPlan(view, 2, effort, planned); });
        ASSERT_FALSE(planned.steps[step - legal.begin()].chance.none()) << i;
      }
      table.Take(*step);
    }
  }
  EXPECT_GT(swept, 500);
}

TEST(NoChance, IsNeverSaidOnTheWayOfAPlantedWinOfTheGame) {
  Random random(5);
  for (int i = 0; i < 400; ++i) {
    const auto [deal, win] =
        PlantTheGame(random, RandomRulesToPlant(random, random.Between(6, 60)));
    for (size_t moves = 0; moves < win.size(); ++moves) {
      const bool ends = moves > 0 && win[moves].turn != win[moves - 1].turn;
      const TheGameInstance now = deal.After(std::span(win).first(moves), ends);
      odds::TheGameTable table(now);
      table.PassTo(win[moves].player - 1);
      odds::Effort effort({});
      ASSERT_FALSE(IsProvedLost(table.view(), effort)) << i << " " << moves;
    }
  }
}

TEST(NoChance, IsProvedForAStrandedCardAndForTooFewBases) {
  const TheGameRules rules = {.hand = 2, .piles = {{PileKind::kAscending, 10}}};
  const auto lost = [&](int held, const std::vector<int>& deck) {
    const TheGameInstance position(rules, {{30}, {{held, 50}}}, deck);
    odds::Effort effort({});
    return odds::IsProvedLost(odds::TheGameTable(position).view(), effort);
  };
  EXPECT_TRUE(lost(40, {24, 60}));
  EXPECT_FALSE(lost(40, {24, 34}));
  EXPECT_FALSE(lost(40, {19, 29, 24, 34}));
  EXPECT_TRUE(lost(40, {18, 29, 24, 34}));

  // Four aces, and no two but the one on the foundation.
  GolfCards cards = {.columns = {{}}, .foundation = Card{2, Suit::kClubs}};
  for (int suit = 1; suit <= kSuits; ++suit) {
    const auto card = [&](int rank) { return Card{rank, static_cast<Suit>(suit)}; };
    cards.columns[0].push_back(card(1));
    for (int rank = 3; rank <= 9; ++rank) cards.stock.push_back(card(rank));
    if (card(2) != *cards.foundation) cards.gone.push_back(card(2));
  }
  const odds::Advice advice = AdviceAtStart({GolfInstance({}, cards)}, {.work = kLittleWork});
  EXPECT_TRUE(advice.chance.none());
  EXPECT_EQ(advice.method, "a count of bases");
  EXPECT_EQ(advice.moves.at(0).cards_left, 3);
}

// One ace, and every two is gone or on the foundation. The stock is too long for expectimax, which
// would correct a wrong count.
TEST(NoChance, IsNotSaidWhenTheFoundationIsTheOnlyBase) {
  for (const auto top : {std::optional(Card{2, Suit::kClubs}), std::optional<Card>()}) {
    GolfCards cards = {.columns = {{Card{1, Suit::kClubs}}}, .foundation = top};
    for (int suit = 1; suit <= kSuits; ++suit) {
      const Card two = {2, static_cast<Suit>(suit)};
      if (two != top) cards.gone.push_back(two);
      for (int rank = 5; rank <= 9; ++rank) cards.stock.push_back({rank, two.suit});
    }
    ExpectChance(AdviceAtStart({GolfInstance({}, cards)}, {}).chance, 1);
  }
}

}  // namespace
}  // namespace dealproof::testing
