// Finds the tastes of Golf's quick player by the cross-entropy method, and prints them for
// solver/odds/golf/quick_player.cc:
//
//   tune-golf ROUNDS GAMES PRESET...
//
// Each round takes fresh deals from number 10^9 on, far from those that are reported on.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "games/deals/dealer.h"
#include "solver/odds/golf/quick_player.h"

namespace dealproof::odds {
namespace {

constexpr int kCandidates = 24;
constexpr int kElite = 6;

struct Candidate {
  Tastes tastes;
  double wins = 0;
  double score = 0;
};

GolfTable TableOf(const std::string& preset, DealNumber number) {
  const auto deal = std::get<GolfInstance>(DealInstance({.preset = preset}, number));
  return {deal, std::vector<bool>(deal.size(), FindGolfPreset(preset).face_down())};
}

// A near miss counts a little, which makes the score far less noisy than the wins alone.
void PlayOnce(const GolfTable& table, Candidate& candidate) {
  Effort effort({});
  QuickGolfer golfer(table.view(), candidate.tastes);
  while (const std::optional<int> step = golfer.Choose(effort)) golfer.Take(*step, table.world());
  candidate.wins += golfer.cards_left() == 0 ? 1 : 0;
  candidate.score += std::pow(0.4, golfer.cards_left());
}

void Tune(int rounds, int games, const std::vector<std::string>& presets) {
  Tastes mean = TastesFor(TableOf(presets[0], 1).view());
  Tastes spread;
  for (int t = 0; t < kTastes; ++t) spread[t] = 0.1F + std::abs(mean[t]) / 2;
  std::mt19937 random(1);
  DealNumber next = 1'000'000'000;
  for (int round = 0; round < rounds; ++round) {
    std::vector<Candidate> candidates(kCandidates, {mean});
    for (Candidate& candidate : std::span(candidates).subspan(1)) {
      for (int t = 0; t < kTastes; ++t) {
        float& taste = candidate.tastes[t] = std::normal_distribution(mean[t], spread[t])(random);
        if (t == kLeastBases || t == kBasesInTableau) taste = std::max(taste, 0.02F);
      }
    }
    for (int game = 0; game < games; ++game) {
      const GolfTable table = TableOf(presets[game % presets.size()], next++);
      for (Candidate& candidate : candidates) PlayOnce(table, candidate);
    }
    fmt::print(stderr, "round {}: {:.2f}% won\n", round + 1, 100 * candidates[0].wins / games);
    std::ranges::sort(candidates, std::greater(), &Candidate::score);
    for (int t = 0; t < kTastes; ++t) {
      float sum = 0;
      float squares = 0;
      for (const Candidate& elite : std::span(candidates).first(kElite)) {
        sum += elite.tastes[t];
        squares += (elite.tastes[t] - mean[t]) * (elite.tastes[t] - mean[t]);
      }
      mean[t] = sum / kElite;
      spread[t] = 0.7F * spread[t] + 0.3F * std::sqrt(squares / kElite);
    }
  }
  fmt::print("{{{:.3f}F}}\n", fmt::join(mean, "F, "));
}

}  // namespace
}  // namespace dealproof::odds

int main(int argc, char** argv) try {
  if (argc < 4) throw std::invalid_argument("usage: tune-golf ROUNDS GAMES PRESET...");
  dealproof::odds::Tune(std::stoi(argv[1]), std::stoi(argv[2]), {argv + 3, argv + argc});
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
