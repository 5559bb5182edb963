// Advice does not peek, and its estimates mean what they say.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "solver/odds/golf/quick_player.h"
#include "solver/odds/golf/sweep.h"
#include "solver/odds/simulation.h"
#include "tests/odds/deals.h"

namespace dealproof::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// The same deal with the cards shuffled that nobody has seen before the next move.
PartialDeal WithHiddenCardsShuffled(const PartialDeal& deal, const PlayOrder& played,
                                    Random& random) {
  const auto shuffle = [&](const auto& places) {
    for (int i = static_cast<int>(places.size()) - 1; i > 0; --i) {
      std::swap(*places[i], *places[random.Below(i + 1)]);
    }
  };
  if (const auto* game = std::get_if<TheGameInstance>(&deal.instance)) {
    const TheGameInstance now = game->After(std::get<TheGamePlayOrder>(played), false);
    const odds::TheGameTable table(now);
    std::vector<int> deck = game->deck();
    std::vector<int*> hidden;
    for (int& card : deck) {
      if (table.view().IsUnseen(card)) hidden.push_back(&card);
    }
    shuffle(hidden);
    return {TheGameInstance(game->rules(), deck)};
  }
  const auto& golf = std::get<GolfInstance>(deal.instance);
  const GolfInstance now = golf.After(std::get<GolfPlayOrder>(played));
  GolfCards cards = golf.cards();
  std::vector<Card*> hidden;
  for (Card& card : std::span(cards.stock).last(now.stock().size())) hidden.push_back(&card);
  for (int node = 0; node < now.size() && deal.face_down; ++node) {
    if (!now.covered_by(node).empty()) hidden.push_back(&*cards.slots[now.place(node) - 1].card);
  }
  shuffle(hidden);
  return {GolfInstance(golf.rules(), cards), {}, deal.face_down};
}

bool HasSeveralPlayers(const PartialDeal& deal) {
  const auto* game = std::get_if<TheGameInstance>(&deal.instance);
  return game && game->rules().players > 1;
}

auto AllOf(const odds::Advice& advice) {
  std::vector<std::tuple<Move, double, double, double, int>> all;
  const auto add = [&](const odds::MoveChance& move, int number) {
    const odds::Chance& chance = move.chance;
    all.emplace_back(move.step, chance.value, chance.interval.low, chance.interval.high, number);
  };
  for (const odds::MoveChance& move : advice.moves) add(move, 0);
  for (const odds::Mistake& mistake : advice.mistakes) add(mistake.better, mistake.number);
  return std::tuple(all, advice.line, advice.work);
}

TEST(Advice, IsTheSameForDealsThatLookAlike) {
  Random random(1);
  ForEachKindOfDeal(4, [&](const PartialDeal& deal) {
    PlayOrder played = PlayGame(deal, odds::Player::kCasual, 0, {}).moves;
    std::visit([&](auto& moves) { moves.resize(random.Below(1 + moves.size() * 3 / 4)); }, played);
    const Budget budget = {.work = kLittleWork, .seed = random.Next()};
    // A review judges each player's moves by that player's hand.
    const odds::AdviceOptions options = {.review = !HasSeveralPlayers(deal) && random.OneIn(3)};
    const PartialDeal other = WithHiddenCardsShuffled(deal, played, random);
    EXPECT_EQ(AllOf(odds::Advise(deal, {played}, options, budget)),
              AllOf(odds::Advise(other, {played}, options, budget)));
  });
}

// Games end with cards that were never turned up. Had those lain otherwise, nothing would change.
TEST(SimulatedPlayers, DoNotPeek) {
  Random random(2);
  ForEachKindOfDeal(4, [&](const PartialDeal& deal) {
    for (const odds::Player player :
         {odds::Player::kCasual, odds::Player::kGood, odds::Player::kBest}) {
      const Budget budget = {.work = kLittleWork / 4};
      PlayOrder start = PlayGame(deal, player, 0, budget).moves;
      // A hand is seen by its holder, so with several players only the first turn is bound to
      // agree.
      const bool team = HasSeveralPlayers(deal);
      std::visit([&](auto& moves) { moves.resize(team ? 2 : 1 + moves.size() / 2); }, start);
      const PartialDeal other = WithHiddenCardsShuffled(deal, start, random);
      std::visit(
          [&]<typename Line>(const Line& moves) {
            const Line again = std::get<Line>(PlayGame(other, player, 0, budget).moves);
            EXPECT_EQ(std::ranges::mismatch(moves, again).in1, moves.end());
          },
          start);
    }
  });
}

int QuickStep(const GolfView& view, odds::Effort& effort) {
  return odds::QuickGolfer(view).Choose(effort).value();
}

TheGameStep QuickStep(const TheGameView& view, odds::Effort& effort) {
  return odds::QuickTurn(view, effort).at(0);
}

bool WinsFrom(odds::GolfTable& table, int first) {
  odds::Effort effort({});
  odds::QuickGolfer golfer(table.view());
  for (std::optional<int> step = first; step; step = golfer.Choose(effort)) {
    golfer.Take(*step, table.world());
  }
  return golfer.cards_left() == 0;
}

bool WinsFrom(odds::TheGameTable& table, TheGameStep first) {
  odds::Effort effort({});
  table.Take(first);
  PlayQuickly(table, effort);
  return table.view().cards_left() == 0;
}

// Of the games rated near x, about x are won, with the cards that really lie there.
void ExpectCalibrated(const std::string& preset, int players, int deals) {
  struct Bin {
    int games = 0;
    double excess = 0;
    double variance = 0;
  };
  std::array<Bin, 3> bins;
  Random random(3);
  const auto rate = [&](auto table) {
    odds::Effort effort({.seed = random.Next()});
    for (int steps = random.Below(table.view().cards_left() * 5 / 4); steps > 0; --steps) {
      if (table.view().LegalSteps().empty()) return;
      table.Take(QuickStep(table.view(), effort));
    }
    // With much less work, noise alone would put good positions in the lowest bin.
    const auto judgment = JudgePosition(table.view(), {.work = odds::kUsualWork / 8}, effort);
    if (judgment.exact()) return;
    const auto& one = judgment.steps[random.Below(static_cast<int>(judgment.steps.size()))];
    const auto& chosen = random.OneIn(2) ? one : judgment.steps[judgment.Best()];
    const double said = chosen.chance.value;
    Bin& bin = bins[said < 0.2 ? 0 : said < 0.6 ? 1 : 2];
    ++bin.games;
    bin.excess += (WinsFrom(table, chosen.step) ? 1 : 0) - said;
    bin.variance += said * (1 - said);
  };
  for (int number = 1; number <= deals; ++number) {
    const PartialDeal deal = AtTheTable(preset, number, players);
    std::visit([&](const auto& cards) { rate(odds::TableOf(cards, deal)); }, deal.instance);
  }
  for (const Bin& bin : bins) {
    EXPECT_GT(bin.games, 20) << preset;
    EXPECT_LT(std::abs(bin.excess), 3 * std::sqrt(bin.variance) + 0.02 * bin.games)
        << fmt::format("{}, {} players, {} games", preset, players, bin.games);
  }
}

TEST(Estimates, AreCalibrated) {
  ExpectCalibrated("tripeaks", 1, 800);
  ExpectCalibrated("the-game", 1, 600);
  ExpectCalibrated("the-game", 3, 400);
}

TEST(Advice, SpendsNoMoreThanTheUsualWorkOnTheCardsLeftOfALostGame) {
  int lost = 0;
  for (int number = 1; number <= 40; ++number) {
    const PartialDeal deal = {
        DealInstance({"golf", GolfOptions{.ranks = 7, .columns = 4, .rows = 6}}, number)};
    const odds::Advice advice = AdviceAtStart(deal, {.work = 400 * odds::kUsualWork});
    if (!advice.chance.none()) continue;
    ++lost;
    EXPECT_TRUE(advice.moves[0].cards_left);
    EXPECT_LT(advice.work, 2 * odds::kUsualWork);
  }
  EXPECT_GT(lost, 5);
}

TEST(RivalRuns, AreLegalAndEndElsewhereWithTheChanceAskedFor) {
  std::map<DrawRule, int> seen;
  for (int number = 1; number <= 80; ++number) {
    const DrawRule draw = number % 2 == 0 ? DrawRule::kAnyTime : DrawRule::kWhenStuck;
    const auto deal = std::get<GolfInstance>(DealInstance(
        {"golf", GolfOptions{.ranks = 7, .draw = draw, .columns = 5, .rows = 4}}, number));
    const odds::GolfTable start(deal, std::vector<bool>(deal.size()));
    odds::Effort effort({});
    const odds::Tableaux tableaux(start.view(), 10'000, effort);
    odds::Stages stages = odds::IndependentStages(start.view());
    const odds::Sweep sweep(start.view(), tableaux, stages, odds::Sweep::Keep::kPresent, effort);
    for (const int first : start.view().LegalSteps()) {
      const odds::Sweep::Run best = sweep.BestRun(first);
      if (best.chance == 0) continue;
      for (const odds::Sweep::Run& rival : sweep.RivalsOf(best, best.chance / 4)) {
        ++seen[draw];
        EXPECT_EQ(rival.steps[0], first);
        EXPECT_FALSE(std::ranges::is_permutation(rival.steps, best.steps));
        EXPECT_GE(rival.chance, best.chance / 4);
        EXPECT_LE(rival.chance, best.chance);
        odds::GolfTable table = start;
        for (const int step : rival.steps) {
          ASSERT_THAT(table.view().LegalSteps(), ::testing::Contains(step));
          table.Take(step);
        }
        EXPECT_EQ(table.view().stock(), start.view().stock() - 1);
      }
    }
  }
  EXPECT_GT(seen[DrawRule::kAnyTime], 20);
  EXPECT_GT(seen[DrawRule::kWhenStuck], 20);
}

// Nobody can beat the exact chance, and the plan comes close to it.
TEST(Estimates, OfGolfLieJustBelowTheExactChances) {
  double estimated = 0;
  double exact = 0;
  for (int number = 1; number <= 40; ++number) {
    const PartialDeal deal = {
        DealInstance({"golf", GolfOptions{.ranks = 7, .columns = 5, .rows = 4}}, number)};
    const GolfView view(std::get<GolfInstance>(deal.instance), deal.FaceDownNodes());
    odds::GolfJudgment planned(view.LegalSteps());
    odds::Effort effort({});
    JudgeByPlan(view, 400, effort, planned);
    estimated += planned.steps[planned.Best()].chance.value;
    exact += AdviceAtStart(deal, {}, true).chance.value;
  }
  EXPECT_GT(exact, 4);
  EXPECT_LT(estimated, 1.02 * exact);
  EXPECT_GT(estimated, 0.85 * exact);
}

TEST(Advice, SaysWhatItIsUnderAnyLimit) {
  StopSignal stop;
  stop.Raise(Limit::kTime);
  ForEachKindOfDeal(1, [&](const PartialDeal& deal) {
    for (const Budget& budget : {Budget{.work = 1}, Budget{.stop = &stop}}) {
      const odds::Advice advice = AdviceAtStart(deal, budget, true);
      if (advice.chance.exact) continue;
      EXPECT_NE(advice.limit, Limit::kNone);
      EXPECT_FALSE(advice.chance.none());
      EXPECT_FALSE(advice.player.empty());
      EXPECT_EQ(advice.line.at(0), advice.moves.at(0).step);
    }
  });
}

TEST(Review, BlamesAMoveByWhatCouldBeSeen) {
  // The 6 starts a run through all four cards.
  const auto card = [](int rank, Suit suit = Suit::kClubs) { return Card{rank, suit}; };
  const GolfInstance deal({}, {.columns = {{card(4)}, {card(5, Suit::kHearts), card(6)}, {card(3)}},
                               .foundation = card(5),
                               .stock = {card(2)}});
  const GolfPlayOrder careless = {{card(4), 1}, {card(2), kFromStock}, {card(3), 3}};
  const odds::Advice advice = odds::Advise({deal}, {careless}, {.review = true}, {});
  ASSERT_FALSE(advice.mistakes.empty());
  const odds::Mistake& worst = advice.mistakes[0];
  EXPECT_EQ(worst.number, 1);
  EXPECT_EQ(worst.better.step, Move(GolfMove{card(6), 2}));
  EXPECT_EQ(worst.better.chance.value, 1);
  // After the 4 and the 3, one of 2 fives and 4 sevens must come of the 47 unseen cards.
  EXPECT_NEAR(worst.played.chance.value, 6.0 / 47, 1e-6);

  const GolfPlayOrder best = {
      {card(6), 2}, {card(5, Suit::kHearts), 2}, {card(4), 1}, {card(3), 3}};
  const odds::Advice won = odds::Advise({deal}, {best}, {.review = true}, {});
  EXPECT_TRUE(won.won);
  EXPECT_TRUE(won.mistakes.empty());
  EXPECT_THAT([&] { odds::Advise({deal}, {GolfPlayOrder{{card(3), 3}}}, {}, {}); },
              ThrowsMessage<InputError>(HasSubstr("move 1 is illegal")));
}

}  // namespace
}  // namespace dealproof::testing
