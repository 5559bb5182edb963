#include "solver/analysis/difficulty.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "games/deals/dealer.h"
#include "games/replay/replay.h"
#include "games/rules/golf_position.h"
#include "games/rules/presets.h"
#include "games/rules/the_game_position.h"
#include "solver/analysis/players.h"
#include "tests/support/exhaustive.h"
#include "tests/support/random_instances.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

template <typename Deal>
auto PlayWithSeed(const Deal& deal, uint64_t seed) {
  Random random(seed);
  return PlayLikeAPerson(deal, random, nullptr).value();
}

TEST(Players, PlayLegallyUntilNoMoveIsLeft) {
  Random random(1);
  int wins = 0;
  for (int i = 0; i < 2000; ++i) {
    SCOPED_TRACE(i);
    const GolfInstance golf = RandomGolf(random);
    const GolfPlayOrder golf_moves = PlayWithSeed(golf, i);
    ASSERT_NE(Replay(golf, golf_moves).outcome, Outcome::kIllegal);
    const GolfInstance golf_end = golf.After(golf_moves);
    ASSERT_TRUE(GolfPosition(golf_end).LegalSteps().empty());

    const TheGameInstance game = RandomMidGame(random, RandomTheGame(random));
    const Outcome outcome = Replay(game, PlayWithSeed(game, i)).outcome;
    ASSERT_NE(outcome, Outcome::kIllegal);
    wins += outcome == Outcome::kWins ? 1 : 0;
  }
  EXPECT_GT(wins, 100);
  EXPECT_LT(wins, 1900);
}

// Each of the next three rearranges hidden cards, and expects the same moves until one of them
// shows.
TEST(Players, DoNotSeeTheStock) {
  for (int deal = 1; deal <= 50; ++deal) {
    const auto golf = std::get<GolfInstance>(PresetDeal("golf", deal));
    GolfCards cards = golf.cards();
    std::reverse(cards.stock.begin() + 8, cards.stock.end());
    const GolfPlayOrder first = PlayWithSeed(golf, 1);
    const GolfPlayOrder second = PlayWithSeed(GolfInstance(golf.rules(), cards), 1);
    const auto differs = std::ranges::mismatch(first, second).in1;
    if (differs != first.end()) {
      EXPECT_EQ(differs->card, golf.stock()[8]) << deal;
    }
  }
}

TEST(Players, DoNotSeeCoveredSlots) {
  for (int deal = 1; deal <= 50; ++deal) {
    const auto golf = std::get<GolfInstance>(PresetDeal("tripeaks", deal));
    GolfCards cards = golf.cards();
    for (int slot = 0; slot < 4; ++slot)
      std::swap(cards.slots[slot].card, cards.slots[8 - slot].card);
    const GolfPlayOrder first = PlayWithSeed(golf, 1);
    const GolfPlayOrder second = PlayWithSeed(GolfInstance(golf.rules(), cards), 1);
    const auto differs = std::ranges::mismatch(first, second).in1;
    if (differs == first.end()) continue;
    const GolfInstance then = golf.After({first.begin(), differs});
    bool shows = false;
    for (int node = 0; node < then.size(); ++node) {
      shows = shows || (then.place(node) <= 9 && then.covered_by(node).empty());
    }
    EXPECT_TRUE(shows) << deal;
  }
}

TEST(Players, DoNotSeeTheDeck) {
  for (int deal = 1; deal <= 50; ++deal) {
    const auto game = std::get<TheGameInstance>(PresetDeal("the-game", deal));
    std::vector<int> deck = game.deck();
    std::reverse(deck.begin() + 40, deck.end());
    const TheGamePlayOrder first = PlayWithSeed(game, 1);
    const TheGamePlayOrder second = PlayWithSeed(TheGameInstance(game.rules(), deck), 1);
    EXPECT_GT(std::ranges::mismatch(first, second).in1 - first.begin(), 40 - game.rules().hand);
  }
}

TEST(Difficulty, NobodyWinsALostDeal) {
  Random random(2);
  int won = 0;
  int lost = 0;
  for (int i = 0; i < 200; ++i) {
    const Instance instance =
        i % 2 == 0 ? Instance(RandomGolf(random)) : Instance(RandomTheGame(random, 8));
    const Difficulty difficulty = RateDifficulty(instance, nullptr).value();
    const Truth truth = Exhaust(instance);
    ASSERT_GE(difficulty.cards_left, difficulty.games * truth.fewest_cards_left);
    ASSERT_TRUE(difficulty.win_rate == 0 || truth.verdict() == Verdict::kWinnable);
    ASSERT_FALSE(difficulty.band);
    ++(difficulty.win_rate > 0 ? won : lost);
  }
  EXPECT_GT(std::min(won, lost), 20);
}

TEST(Difficulty, OnlyAPresetsOwnRulesAndShapeHaveABand) {
  for (const Preset& preset : Presets()) {
    EXPECT_TRUE(RateDifficulty(PresetDeal(preset.name, 2), nullptr)->band) << preset.name;
  }
  for (const Draft& draft : {Draft{"golf", GolfOptions{.columns = 6}},
                             Draft{"golf-wrap", GolfOptions{.dead_king = true}},
                             Draft{"the-game", TheGameOptions{.hand = 7}}}) {
    EXPECT_FALSE(RateDifficulty(DealInstance(draft, 1), nullptr)->band) << draft.preset;
  }
}

TEST(Difficulty, BandsSplitWinnableDealsAndFollowTheWinRate) {
  const std::vector<Verdict> verdicts = KnownVerdicts("golf");
  std::array<std::vector<double>, 4> rates;
  for (int deal = 1; deal <= 300; ++deal) {
    if (verdicts[deal - 1] != Verdict::kWinnable) continue;
    const Difficulty difficulty = RateDifficulty(PresetDeal("golf", deal), nullptr).value();
    rates[static_cast<size_t>(difficulty.band.value())].push_back(difficulty.win_rate);
  }
  for (const std::vector<double>& band : rates) ASSERT_GT(band.size(), 15);
  for (size_t band = 1; band < rates.size(); ++band) {
    EXPECT_GE(std::ranges::min(rates[band - 1]), std::ranges::max(rates[band]));
  }
}

// The calibration holds only for these very players.
TEST(Difficulty, IsTheSameOnEveryMachine) {
  EXPECT_EQ(Ease(*RateDifficulty(PresetDeal("golf-wrap", 1), nullptr)), 698'861);
  EXPECT_EQ(Ease(*RateDifficulty(PresetDeal("the-game", 1), nullptr)), -6615);
}

TEST(Difficulty, HeedsTheStopSignal) {
  StopSignal stop;
  stop.Raise(Limit::kCancelled);
  EXPECT_FALSE(RateDifficulty(PresetDeal("golf", 1), &stop));
  EXPECT_FALSE(RateDifficulty(PresetDeal("the-game", 1), &stop));
}

}  // namespace
}  // namespace dealproof::testing
