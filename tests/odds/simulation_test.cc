// Simulated players, and the ratings that rest on them.

#include "solver/odds/simulation.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "games/replay/replay.h"
#include "solver/odds/rating.h"
#include "solver/odds/the_game/network.h"
#include "solver/search/instructions.h"
#include "tests/odds/deals.h"
#include "tests/support/exhaustive.h"

namespace dealproof::testing {
namespace {

using odds::Player;

TEST(Simulation, PlaysEveryRuleToTheEnd) {
  Random random(1);
  int wins = 0;
  for (int i = 0; i < 600; ++i) {
    const PartialDeal deal = {i % 2 == 0
                                  ? Instance(RandomGolf(random))
                                  : Instance(WithRandomFirstPlayer(random, RandomTheGame(random))),
                              {},
                              random.OneIn(2)};
    const int fewest = Exhaust(deal.instance).fewest_cards_left;
    for (const Player player : {Player::kCasual, Player::kGood, Player::kBest}) {
      const odds::PlayedGame game = PlayGame(deal, player, i, {.work = kLittleWork / 10});
      ASSERT_EQ(Replay(deal.instance, game.moves).cards_left, game.cards_left) << i;
      ASSERT_GE(game.cards_left, fewest) << i;
      wins += game.cards_left == 0 ? 1 : 0;
      if (player != Player::kBest || i % 2 == 1) continue;
      ASSERT_TRUE(odds::Advise(deal, {game.moves}, {}, {}).moves.empty()) << i;
    }
  }
  EXPECT_GT(wins, 300);
}

TEST(Simulation, TheNetworkGivesTheSameBitsWithAnyInstructions) {
  using Bits = std::array<uint32_t, sizeof(odds::Network::Activity) / sizeof(float)>;
  Random random(2);
  int active = 0;
  for (int i = 0; i < 1000; ++i) {
    odds::Features features;
    for (int count = random.Below(80); count > 0; --count) {
      features.Add(random.Below(odds::kFeatures), static_cast<float>(random.Below(1000)) / 999);
    }
    const odds::Network& network = odds::Network::For(1 + i % 2);
    portable_instructions_only = true;
    const odds::Network::Activity portable = network.Run(features);
    portable_instructions_only = false;
    ASSERT_EQ(std::bit_cast<Bits>(network.Run(features)), std::bit_cast<Bits>(portable)) << i;
    active += std::ranges::max(portable.second) > 0 ? 1 : 0;
  }
  EXPECT_GT(active, 500);
}

TEST(Simulation, BestFollowsAdvice) {
  ForEachKindOfDeal(1, [&](const PartialDeal& deal) {
    const Budget budget = {.work = kLittleWork, .seed = 7};
    const Move advised = AdviceAtStart(deal, budget).line.at(0);
    std::visit(
        [&](auto moves) {
          if constexpr (requires { moves[0].from; }) {
            if (moves[0].from == kFromStock) moves[0].card = kUnseenCard;
          }
          EXPECT_EQ(Move(moves[0]), advised);
        },
        PlayGame(deal, Player::kBest, 0, budget).moves);
  });
}

int WinsOf(Player player, const std::string& preset, int deals, int players = 1) {
  int wins = 0;
  for (int number = 1; number <= deals; ++number) {
    const PartialDeal deal = AtTheTable(preset, number, players);
    wins += PlayGame(deal, player, 0, {}).cards_left == 0 ? 1 : 0;
  }
  return wins;
}

TEST(Simulation, GoodWinsFarMoreThanCasual) {
  EXPECT_GT(WinsOf(Player::kGood, "golf", 1000), 3 * WinsOf(Player::kCasual, "golf", 1000));
  EXPECT_GT(WinsOf(Player::kGood, "tripeaks", 1000), 520);
  EXPECT_GT(WinsOf(Player::kGood, "the-game", 300), 40);
  EXPECT_GT(WinsOf(Player::kGood, "the-game", 100, 3), 50);
}

TEST(Simulation, CasualSeesSlotsThatAreSaidToLieFaceUp) {
  int gained = 0;
  for (int number = 1; number <= 1000; ++number) {
    const PartialDeal peaks = AtTheTable("tripeaks", number);
    const auto& golf = std::get<GolfInstance>(peaks.instance);
    GolfCards cards = golf.cards();
    cards.face_down.emplace();
    const PartialDeal open = {GolfInstance(golf.rules(), cards), {}, true};
    gained += PlayGame(peaks, Player::kCasual, 0, {}).cards_left -
              PlayGame(open, Player::kCasual, 0, {}).cards_left;
  }
  EXPECT_GT(gained, 100);
}

TEST(Rating, DoesNotDependOnHowSlotsAreNumbered) {
  Random random(2);
  for (int number = 1; number <= 20; ++number) {
    const PartialDeal deal = AtTheTable(number % 2 == 0 ? "tripeaks" : "escalator", number);
    const auto& golf = std::get<GolfInstance>(deal.instance);
    GolfCards cards = golf.cards();
    std::vector<int> to(cards.slots.size());
    std::iota(to.begin(), to.end(), 0);
    random.Shuffle(to);
    for (size_t s = 0; s < to.size(); ++s) {
      GolfSlot& slot = cards.slots[to[s]] = golf.cards().slots[s];
      for (int& upper : slot.covered_by) upper = to[upper - 1] + 1;
    }
    const PartialDeal renumbered = {GolfInstance(golf.rules(), cards), {}, deal.face_down};
    EXPECT_EQ(odds::RateByGoodPlay(deal, 100, nullptr)->games.wins(),
              odds::RateByGoodPlay(renumbered, 100, nullptr)->games.wins())
        << number;
  }
}

TEST(Rating, HasBandsForEveryPresetAndForNothingElse) {
  for (const Preset& preset : Presets()) {
    const PartialDeal deal = AtTheTable(std::string(preset.name), 1);
    EXPECT_TRUE(odds::RateByGoodPlay(deal, 2, nullptr)->band) << preset.name;
  }
  EXPECT_FALSE(odds::RateByGoodPlay(AtTheTable("the-game", 1, 2), 2, nullptr)->band);
  EXPECT_FALSE(odds::RateByGoodPlay({PresetDeal("tripeaks", 1)}, 2, nullptr)->band);
}

TEST(WinTally, CountsTheGamesOfOneDealAsFewerWhenDealsDiffer) {
  WinTally one;
  one.AddDeal(100, 50, 300);
  EXPECT_NEAR(one.interval().low, 0.4038, 1e-4);
  EXPECT_EQ(one.cards_left(), 3);
  WinTally all_or_nothing;
  WinTally single_games;
  for (int deal = 0; deal < 100; ++deal) {
    all_or_nothing.AddDeal(1000, deal % 2 * 1000, 0);
    single_games.AddDeal(1, deal % 2, 0);
  }
  EXPECT_NEAR(all_or_nothing.interval().low, 0.4038, 2e-3);
  EXPECT_NEAR(single_games.interval().low, 0.4038, 2e-3);
}

}  // namespace
}  // namespace dealproof::testing
