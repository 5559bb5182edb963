#include "solver/analysis/difficulty.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "games/deals/dealer.h"
#include "games/rules/the_game_position.h"
#include "solver/analysis/players.h"

namespace dealproof {
namespace {

constexpr uint64_t kPlayerSeed = 1;
constexpr int kMostGames = 200;
constexpr int kMostCardsDealt = 200'000;  // Over all games, so that a huge deal gets fewer.

// The least Ease of an easy, a medium and a hard deal: the quartiles among the preset's winnable
// deals, as bench/difficulty.cc prints them. A change to a player needs a new table.
struct Calibration {
  std::string_view preset;
  std::array<int64_t, 3> least_ease;
};

constexpr std::array kCalibrations = {
    Calibration{"golf", {498545, -921, -1410}},
    Calibration{"golf-dead-king", {198133, -1249, -1687}},
    Calibration{"golf-wrap", {3299524, 798961, 97528}},
    Calibration{"golf-iwamoto", {498255, -917, -1496}},
    Calibration{"double-golf", {4699381, 1499228, 199326}},
    Calibration{"thieves", {2599614, 499246, -865}},
    Calibration{"black-hole", {95834, -3527, -4460}},
    Calibration{"all-in-a-row", {-5646, -6475, -7386}},
    Calibration{"tripeaks", {11299876, 6199575, 1998613}},
    Calibration{"escalator", {2498773, 298977, -1090}},
    Calibration{"the-game", {96801, -4228, -5503}},
    Calibration{"the-game-expert", {-6827, -7652, -8420}},
};

bool SameShape(const GolfInstance& a, const GolfInstance& b) {
  const auto same_column = [](const auto& x, const auto& y) { return x.size() == y.size(); };
  const auto same_slot = [](const GolfSlot& x, const GolfSlot& y) {
    return std::ranges::is_permutation(x.covered_by, y.covered_by);
  };
  return a.rules() == b.rules() && a.size() == b.size() && a.stock().size() == b.stock().size() &&
         a.card_count() == b.card_count() &&
         std::ranges::equal(a.cards().columns, b.cards().columns, same_column) &&
         std::ranges::equal(a.cards().slots, b.cards().slots, same_slot);
}

bool SameShape(const TheGameInstance& a, const TheGameInstance& b) {
  return !a.start() && a.history().empty() && a.rules() == b.rules();
}

template <typename Deal>
const Calibration* CalibrationOf(const Deal& deal) {
  static const std::vector<Instance> samples = [] {
    std::vector<Instance> deals;
    deals.reserve(kCalibrations.size());
    for (const Calibration& calibration : kCalibrations) {
      deals.push_back(DealInstance({.preset = std::string(calibration.preset)}, 1));
    }
    return deals;
  }();
  for (size_t i = 0; i < samples.size(); ++i) {
    const auto* sample = std::get_if<Deal>(&samples[i]);
    if (sample && SameShape(deal, *sample)) return &kCalibrations[i];
  }
  return nullptr;
}

int CardsLeft(const GolfInstance& instance, const GolfPlayOrder& moves) {
  const auto draws = std::ranges::count(moves, kFromStock, &GolfMove::from);
  return instance.size() - static_cast<int>(std::ssize(moves) - draws);
}

int CardsLeft(const TheGameInstance& instance, const TheGamePlayOrder& moves) {
  return TheGamePosition(instance).cards_left() - static_cast<int>(moves.size());
}

template <typename Deal>
std::optional<Difficulty> PlayGames(const Deal& deal, const StopSignal* stop) {
  Difficulty difficulty;
  difficulty.games = std::clamp(kMostCardsDealt / std::max(1, deal.card_count()), 1, kMostGames);
  Random random(kPlayerSeed);
  for (int game = 0; game < difficulty.games; ++game) {
    const auto moves = PlayLikeAPerson(deal, random, stop);
    if (!moves) return std::nullopt;
    const int left = CardsLeft(deal, *moves);
    difficulty.wins += left == 0 ? 1 : 0;
    difficulty.cards_left += left;
  }
  difficulty.win_rate = static_cast<double>(difficulty.wins) / difficulty.games;
  if (const Calibration* calibration = CalibrationOf(deal)) {
    const auto missed = [&](int64_t least) { return Ease(difficulty) < least; };
    difficulty.band = static_cast<Band>(std::ranges::count_if(calibration->least_ease, missed));
  }
  return difficulty;
}

}  // namespace

std::string_view ToString(Band band) {
  constexpr std::array<std::string_view, 4> kNames = {"easy", "medium", "hard", "expert"};
  return kNames[static_cast<size_t>(band)];
}

std::string_view PresetOfDeal(const Instance& instance) {
  const auto* found = std::visit([](const auto& deal) { return CalibrationOf(deal); }, instance);
  return found ? found->preset : "";
}

std::optional<Difficulty> RateDifficulty(const Instance& instance, const StopSignal* stop) {
  return std::visit([&](const auto& deal) { return PlayGames(deal, stop); }, instance);
}

}  // namespace dealproof
