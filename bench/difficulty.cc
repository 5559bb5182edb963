// Calibrates the difficulty bands, and tests them on other deals with another player.
//
//   difficulty-bench calibrate      [DEALS [PRESET...]]  the table of solver/analysis/difficulty.cc
//   difficulty-bench validate       [DEALS [PRESET...]]  win rates by band
//   difficulty-bench calibrate-good [DEALS [PRESET...]]  the table of solver/odds/rating.cc
//   difficulty-bench validate-good  [DEALS [PRESET...]]  win rates by band, in other games
//
// DEALS counts winnable deals. Calibration takes them from deal 1 on, validation from 1,000,001.
#include "solver/analysis/difficulty.h"

#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include "games/deals/dealer.h"
#include "games/rules/golf_position.h"
#include "games/rules/input_error.h"
#include "games/rules/presets.h"
#include "games/rules/random.h"
#include "games/rules/the_game_position.h"
#include "solver/odds/rating.h"
#include "solver/odds/simulation.h"
#include "solver/search/search.h"

namespace dealproof {
namespace {

constexpr int kSecondPlayerGames = 100;

std::vector<Instance> WinnableDeals(const std::string& preset, DealNumber first, int count) {
  std::vector<Instance> deals;
  for (DealNumber number = first; std::ssize(deals) < count; ++number) {
    Instance instance = DealInstance({.preset = preset}, number);
    const auto search = [](const auto& deal) { return Search(deal, {.work = 500'000}); };
    if (std::visit(search, instance).verdict == Verdict::kWinnable) {
      deals.push_back(std::move(instance));
    }
  }
  return deals;
}

// Never looks ahead. It prefers a card that covers another, and then the rank that it has taken
// least often. One time in three it takes any card.
bool SecondPlayerWins(const GolfInstance& instance, Random& random) {
  GolfPosition position(instance);
  std::vector<int> taken(instance.rules().ranks + 1);
  for (std::vector<int> steps; !(steps = position.LegalSteps()).empty();) {
    if (steps.size() > 1 && steps.back() == kDrawStep) steps.pop_back();
    random.Shuffle(steps);
    int step = steps.front();
    if (step != kDrawStep) {
      const auto order = [&](int n) {
        return std::pair(instance.covers(n).empty(), taken[instance.rank(n)]);
      };
      if (!random.OneIn(3)) step = std::ranges::min(steps, {}, order);
      ++taken[instance.rank(step)];
    }
    position.Step(step);
  }
  return position.cards_left() == 0;
}

// Counts cards. It makes the move that passes the fewest unplayed cards, plans no jumps, and plays
// past the minimum only when it passes none.
bool SecondPlayerWins(const TheGameInstance& instance, Random& random) {
  const TheGameRules& rules = instance.rules();
  TheGamePosition position(instance);
  std::vector<int> unplayed_below(rules.cards.highest + 2);
  for (int card = 0; card < std::ssize(unplayed_below); ++card) {
    unplayed_below[card] = std::max(0, card - rules.cards.lowest);
  }
  const auto passed = [&](int card, int pile) {
    const int top = position.tops()[pile];
    if (rules.piles[pile].kind == PileKind::kAscending) {
      return unplayed_below[card] - unplayed_below[top];
    }
    return unplayed_below[top == kEmptyPile ? rules.cards.highest + 1 : top] -
           unplayed_below[card + 1];
  };
  while (position.cards_left() > 0) {
    std::array<int, 4> best = {INT_MAX};  // Cards passed, a tie-break, the card and the pile.
    for (const int card : position.hand()) {
      for (int pile = 0; pile < std::ssize(rules.piles); ++pile) {
        if (!position.CanPlay(card, pile)) continue;
        best = std::min(best, {passed(card, pile), random.Below(100), card, pile});
      }
    }
    if (best[0] > 0 && position.CanEndTurn()) {
      position.EndTurn();
      continue;
    }
    if (best[0] == INT_MAX) return false;
    position.Play(best[2], best[3]);
    for (int card = best[2] + 1; card < std::ssize(unplayed_below); ++card) --unplayed_below[card];
  }
  return true;
}

void Calibrate(const std::string& preset, int count) {
  std::vector<int64_t> eases;
  for (const Instance& deal : WinnableDeals(preset, 1, count)) {
    eases.push_back(Ease(*RateDifficulty(deal, nullptr)));
  }
  std::ranges::sort(eases);
  fmt::print("    Calibration{{\"{}\", {{{}, {}, {}}}}},\n", preset, eases[count * 3 / 4],
             eases[count / 2], eases[count / 4]);
}

void Validate(const std::string& preset, int count) {
  struct Tally {
    int deals = 0;
    double rated = 0;
    int second_wins = 0;
  };
  std::array<Tally, 4> bands;
  Random random(2);
  for (const Instance& deal : WinnableDeals(preset, 1'000'001, count)) {
    const Difficulty difficulty = *RateDifficulty(deal, nullptr);
    Tally& tally = bands[static_cast<size_t>(difficulty.band.value())];
    ++tally.deals;
    tally.rated += difficulty.win_rate;
    const auto play = [&](const auto& cards) { return SecondPlayerWins(cards, random); };
    for (int game = 0; game < kSecondPlayerGames; ++game) {
      tally.second_wins += std::visit(play, deal) ? 1 : 0;
    }
  }
  fmt::print("| `{}` |", preset);
  for (const Tally& tally : bands) {
    const double deals = std::max(1, tally.deals);
    fmt::print(" {:.1f} / {:.2f} ({}) |", 100 * tally.rated / deals,
               100 * tally.second_wins / deals / kSecondPlayerGames, tally.deals);
  }
  fmt::print("\n");
}

PartialDeal AtTheTable(const Instance& deal, const std::string& preset) {
  return {deal, {}, GameOf(deal) == Game::kGolf && FindGolfPreset(preset).face_down()};
}

void CalibrateGood(const std::string& preset, int count) {
  std::vector<double> eases;
  for (const Instance& deal : WinnableDeals(preset, 1, count)) {
    eases.push_back(
        odds::RateByGoodPlay(AtTheTable(deal, preset), odds::kGamesOfBands, nullptr)->ease());
  }
  std::ranges::sort(eases);
  fmt::print("    Cuts{{\"{}\", {{{:.6f}, {:.6f}, {:.6f}}}}},\n", preset, eases[count * 3 / 4],
             eases[count / 2], eases[count / 4]);
}

void ValidateGood(const std::string& preset, int count) {
  std::array<WinTally, 4> bands;
  for (const Instance& cards : WinnableDeals(preset, 1'000'001, count)) {
    const PartialDeal deal = AtTheTable(cards, preset);
    const Band band = odds::RateByGoodPlay(deal, odds::kGamesOfBands, nullptr)->band.value();
    int wins = 0;
    int cards_left = 0;
    for (int game = 0; game < kSecondPlayerGames; ++game) {
      const int left = PlayGame(deal, odds::Player::kGood, game, {.seed = 2}).cards_left;
      wins += left == 0 ? 1 : 0;
      cards_left += left;
    }
    bands[static_cast<size_t>(band)].AddDeal(kSecondPlayerGames, wins, cards_left);
  }
  fmt::print("| `{}` |", preset);
  for (const WinTally& band : bands) {
    fmt::print(" {:.1f} / {:.1f} ({}) |", 100 * band.win_rate(), band.cards_left(), band.deals());
  }
  fmt::print("\n");
}

int Run(const std::vector<std::string>& arguments) {
  const std::map<std::string, void (*)(const std::string&, int)> jobs = {
      {"calibrate", Calibrate},
      {"validate", Validate},
      {"calibrate-good", CalibrateGood},
      {"validate-good", ValidateGood}};
  int count = 1000;
  if (arguments.empty() || !jobs.contains(arguments[0]) ||
      (arguments.size() > 1 && (!absl::SimpleAtoi(arguments[1], &count) || count < 1))) {
    throw InputError("usage", "difficulty-bench (calibrate | validate)[-good] [DEALS [PRESET...]]");
  }
  std::vector<std::string> presets;
  if (arguments.size() > 2) {
    presets.assign(arguments.begin() + 2, arguments.end());
  } else {
    for (const Preset& preset : Presets()) presets.emplace_back(preset.name);
  }
  if (arguments[0].starts_with("validate")) {
    fmt::print("Per band: % won by {} (deals)\n\n", arguments[0] == "validate"
                                                        ? "the rating player / by the second player"
                                                        : "good / its mean cards left");
    fmt::print("| Preset | Easy | Medium | Hard | Expert |\n|---|---|---|---|---|\n");
  }
  for (const std::string& preset : presets) {
    jobs.at(arguments[0])(preset, count);
    std::fflush(stdout);
  }
  return 0;
}

}  // namespace
}  // namespace dealproof

int main(int argc, char** argv) {
  try {
    return dealproof::Run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
