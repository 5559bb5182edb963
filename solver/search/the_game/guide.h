// What tells a beam which states to keep. A guide only orders states, so it cannot change a
// verdict.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/search/the_game/meter.h"
#include "solver/search/the_game/ratings.h"
#include "solver/search/the_game/state_graph.h"

namespace dealproof::the_game {

// The merit of the state after a card is a sum of three parts: one for the state before, one for
// leaving the pile's top, and one for the card.
class Guide {
 public:
  virtual ~Guide() = default;

  // Turns to a state that was reached after `move` cards and given `merit`. Writes the first two
  // parts together, for each slot.
  virtual void RateTops(State state, int move, float merit, std::span<float> merits,
                        EffortMeter& meter) = 0;
  // Writes the third part for some cards of that state, on one of these twins.
  virtual void RateCards(const Twins& twins, std::span<const int32_t> cards,
                         std::span<float> merits) const = 0;
};

// Serves any piles and any size, and looks at no card before it is drawn. A monotone pile should
// advance little, and a graph pile should take the card with the fewest other ways to be played.
class ThriftyGuide final : public Guide {
 public:
  explicit ThriftyGuide(const StateGraph& graph) : graph_(graph) {}

  void RateTops(State state, int move, float merit, std::span<float> merits,
                EffortMeter& meter) override;
  void RateCards(const Twins& twins, std::span<const int32_t> cards,
                 std::span<float> merits) const override;

 private:
  const StateGraph& graph_;
  std::vector<int> ways_in_;  // For each card, the graph edges to it from unplayed cards.
};

// Follows the Ratings of a forecast.
class ForecastGuide final : public Guide {
 public:
  ForecastGuide(const StateGraph& graph, const Forecast& forecast)
      : graph_(graph), ratings_(graph, forecast) {}

  void RateTops(State state, int move, float merit, std::span<float> merits,
                EffortMeter& meter) override;
  void RateCards(const Twins& twins, std::span<const int32_t> cards,
                 std::span<float> merits) const override;

 private:
  bool Unplayed(int card) const;
  float Burden() const;
  float Worth(const Twins& twins, int top) const;

  const StateGraph& graph_;
  Ratings ratings_;
  State state_ = nullptr;
};

}  // namespace dealproof::the_game
