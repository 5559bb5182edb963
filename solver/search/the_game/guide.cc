#include "solver/search/the_game/guide.h"

#include <algorithm>
#include <ranges>

#include "solver/search/the_game/rough_log.h"

namespace dealproof::the_game {
namespace {

// These four were fitted on numbered deals with hands of 5, 6 and 8.
constexpr float kLateness = 1.4F;     // Weighs a card that the forecast would have played by now.
constexpr double kLeastShare = 0.01;  // No card counts as later than this share of its takings.
constexpr float kNeglect = 0.7F;      // Weighs a card that the forecast takes too seldom.
// The forecast does not know which cards are gone, so it underrates a jump that is really there.
constexpr double kRealJump = 2;

}  // namespace

void ThriftyGuide::RateTops(State state, int /*move*/, float merit, std::span<float> merits,
                            EffortMeter& meter) {
  for (int slot = 0; slot < graph_.piles(); ++slot) {
    const bool monotone = graph_.TwinsOf(slot).kind != PileKind::kGraph;
    merits[slot] = merit + static_cast<float>(monotone ? graph_.Heights(state)[slot] : 0);
  }
  if (!graph_.has_graph_pile()) return;
  ways_in_.assign(graph_.cards() + 1, 0);
  for (const Twins& twins : graph_.twins()) {
    for (const Edge edge : twins.pile->edges) {
      ways_in_[graph_.CardOf(edge.to)] += graph_.Unplayed(state, graph_.CardOf(edge.from));
    }
    meter.Exert(std::ssize(twins.pile->edges));
  }
}

void ThriftyGuide::RateCards(const Twins& twins, std::span<const int32_t> cards,
                             std::span<float> merits) const {
  for (size_t i = 0; i < cards.size(); ++i) {
    const bool monotone = twins.kind != PileKind::kGraph;
    merits[i] = -static_cast<float>(monotone ? graph_.Height(twins, cards[i]) : ways_in_[cards[i]]);
  }
}

ForecastGuide::ForecastGuide(const StateGraph& graph, const Forecast& forecast)
    : graph_(graph), forecast_(forecast), burden_(graph.cards() + 1), futures_(graph.piles()) {}

void ForecastGuide::TurnToMove(int move) {
  move_ = move;
  const std::span<const double> weights = forecast_.WeightsAt(move - 1);
  const std::span<const double> ever = forecast_.TakenFrom(0);
  const std::span<const double> later = forecast_.TakenFrom(move);
  for (int card = 1; card <= graph_.cards(); ++card) {
    if (weights[card] == 0) continue;
    const double takings = ever[card] + 1e-3;
    burden_[card] = RoughLog(weights[card]) - kNeglect * RoughLog(takings) -
                    kLateness * RoughLog(later[card] / takings + kLeastShare);
  }
  for (size_t twins = 0; twins < graph_.twins().size(); ++twins) {
    const Twins& piles = graph_.twins()[twins];
    std::fill_n(&futures_[piles.begin], piles.size(), forecast_.FuturesAt(twins, move).data());
  }
}

// A card that has not arrived burdens all states alike, and counts as 0.
float ForecastGuide::Burden() const {
  float burden = 0;
  for (int player = 0; player < graph_.rules().players; ++player) {
    for (const int card : graph_.HandOf(state_, player)) burden += burden_[card];
  }
  if (graph_.open_turns()) return burden;
  // In mid-turn, the cards that the player is about to draw have arrived too.
  const std::span<const int> undrawn = graph_.Undrawn(state_);
  for (const int card : undrawn | std::views::take(graph_.rules().hand)) burden += burden_[card];
  return burden;
}

float ForecastGuide::Worth(const Twins& twins, int height) const {
  const Futures& futures = futures_[twins.begin][height];
  const int skip = height + twins.jump;
  const bool can_skip =
      skip <= graph_.cards() && graph_.Unplayed(state_, graph_.Height(twins, skip));
  return RoughLog(futures.onward + can_skip * futures.skip +
                  graph_.CanJump(state_, twins, height) * kRealJump * futures.jump);
}

void ForecastGuide::RateTops(State state, int move, float /*merit*/, std::span<float> merits,
                             EffortMeter& /*meter*/) {
  const int next = std::min(move + 1, forecast_.moves());
  if (next != move_) TurnToMove(next);
  state_ = state;
  float whole = -Burden();
  for (int slot = 0; slot < graph_.piles(); ++slot) {
    merits[slot] = Worth(graph_.TwinsOf(slot), graph_.Heights(state)[slot]);
    whole += merits[slot];
  }
  for (float& merit : merits) merit = whole - merit;
}

void ForecastGuide::RateCards(const Twins& twins, std::span<const int32_t> cards,
                              std::span<float> merits) const {
  for (size_t i = 0; i < cards.size(); ++i) {
    merits[i] = Worth(twins, graph_.Height(twins, cards[i])) + burden_[cards[i]];
  }
}

}  // namespace dealproof::the_game
