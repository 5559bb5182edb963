#include "solver/odds/rating.h"

#include <algorithm>
#include <array>

#include "solver/odds/effort.h"
#include "solver/odds/simulation.h"

namespace dealproof::odds {
namespace {

// The least ease of an easy, a medium and a hard deal: the quartiles among the preset's winnable
// deals, as `difficulty-bench calibrate-good` prints them. A change to the player needs a new
// table.
struct Cuts {
  std::string_view preset;
  std::array<double, 3> least_ease;
};

constexpr std::array kCuts = {
    Cuts{"golf", {0.020120, -0.002685, -0.005030}},
    Cuts{"golf-dead-king", {0.002590, -0.003840, -0.006200}},
    Cuts{"golf-wrap", {0.754550, 0.043095, -0.002050}},
    Cuts{"golf-iwamoto", {-0.001185, -0.003550, -0.006175}},
    Cuts{"double-golf", {0.749190, 0.173510, 0.003080}},
    Cuts{"thieves", {0.714420, 0.027580, -0.002500}},
    Cuts{"tripeaks", {0.939900, 0.699700, 0.128860}},
    Cuts{"escalator", {0.538815, 0.003875, -0.004155}},
    Cuts{"black-hole", {0.367700, 0.196995, 0.081565}},
    Cuts{"all-in-a-row", {0.076610, -0.000515, -0.009315}},
    Cuts{"the-game", {0.243315, 0.078565, 0.007205}},
    Cuts{"the-game-expert", {-0.020000, -0.026840, -0.031095}},
};

std::optional<Band> BandOf(const PartialDeal& deal, double ease) {
  const auto cuts = std::ranges::find(kCuts, PresetOfDeal(deal.instance), &Cuts::preset);
  if (cuts == kCuts.end()) return std::nullopt;
  if (const auto* golf = std::get_if<GolfInstance>(&deal.instance)) {
    const std::vector<bool> face_down = deal.FaceDownNodes();
    const bool usual = FindGolfPreset(cuts->preset).face_down();
    for (int node = 0; node < golf->size(); ++node) {
      if (!golf->covered_by(node).empty() && face_down[node] != usual) return std::nullopt;
    }
  }
  const auto missed = [ease](double least) { return ease < least; };
  return static_cast<Band>(std::ranges::count_if(cuts->least_ease, missed));
}

}  // namespace

std::optional<Rating> RateByGoodPlay(const PartialDeal& deal, int games, const StopSignal* stop) {
  const Budget budget = {.stop = stop};
  uint64_t wins = 0;
  uint64_t cards_left = 0;
  try {
    for (int game = 0; game < games; ++game) {
      const int left = PlayGame(deal, Player::kGood, game, budget).cards_left;
      wins += left == 0 ? 1 : 0;
      cards_left += left;
      if (budget.Check() != Limit::kNone) return std::nullopt;
    }
  } catch (const OutOfEffort&) {
    return std::nullopt;
  }
  Rating rating;
  rating.games.AddDeal(games, wins, cards_left);
  rating.band = BandOf(deal, rating.ease());
  return rating;
}

}  // namespace dealproof::odds
