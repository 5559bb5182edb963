#include "solver/search/the_game/ratings.h"

#include <algorithm>

#include "solver/search/instructions.h"

namespace dealproof::the_game {
namespace {

// These were fitted on numbered deals with hands of 6 and 8, and decks of 98 and 116 cards.
constexpr float kLateness = 1.4F;     // Weighs a card that the forecast would have played by now.
constexpr double kLeastShare = 0.01;  // No card counts as later than this share of its takings.
constexpr float kNeglect = 0.7F;      // Weighs a card that the forecast takes too seldom.
constexpr float kPairing = 1.2F;      // Weighs a jump that is still to come.
constexpr double kLeastAlone = 0.15;  // Added to a card's takings where a jump is set against them.

}  // namespace

Ratings::Ratings(const StateGraph& graph, const Forecast& forecast)
    : forecast_(forecast),
      cards_(graph.cards()),
      burden_(cards_ + 1),
      relief_(cards_ + 1 + pair_distance()),
      to_come_(cards_ + 1),
      futures_(graph.twins().size()) {}

void Ratings::TurnTo(int move) {
  const int next = std::min(move + 1, forecast_.moves());
  if (next == move_) return;
  move_ = next;
  for (size_t twins = 0; twins < futures_.size(); ++twins) {
    futures_[twins] = forecast_.FuturesAt(twins, move_);
  }
  WithBestInstructions([&](auto /*instructions*/) {
    RateCards();
    if (pair_distance() > 0) RatePairs();
  });
}

void Ratings::RateCards() {
  const int cards = cards_;
  const double* const weights = forecast_.WeightsAt(move_ - 1);
  const double* const taken = forecast_.TakenBefore(move_);
  const double* const ever_taken = forecast_.TakenBefore(forecast_.moves());
  float* const burden = burden_.data();
  double* const to_come = to_come_.data();
#pragma omp simd
  for (int card = 1; card <= cards; ++card) {
    const double takings = ever_taken[card] + 1e-3;
    const double later = ever_taken[card] - taken[card];
    const float weight = RoughLog(weights[card]);
    const float arrived = weight > RoughLog(0) ? 1 : 0;
    burden[card] = arrived * (weight + (kLateness - kNeglect) * RoughLog(takings) -
                              kLateness * RoughLog(later + kLeastShare * takings));
    to_come[card] = later + kLeastAlone * takings;
  }
}

// Two cards can be taken each on its own, or as a jump.
void Ratings::RatePairs() {
  const int cards = cards_;
  const int distance = pair_distance();
  const double* const paired = forecast_.PairedBefore(move_);
  const double* const ever_paired = forecast_.PairedBefore(forecast_.moves());
  const double* const to_come = to_come_.data();
  float* const relief = relief_.data();
#pragma omp simd
  for (int card = distance + 1; card <= cards; ++card) {
    const double apart = to_come[card] * to_come[card - distance];
    const double together = ever_paired[card] - paired[card];
    relief[card] = kPairing * (RoughLog(apart + together) - RoughLog(apart));
  }
}

}  // namespace dealproof::the_game
