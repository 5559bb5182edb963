// What a forecast makes of the tops and the held cards at one move.
//
// A state's merit is the logarithm of how many wins the forecast expects: what the tops are worth,
// less a burden for each card that has arrived and is still to be played. That is the card's
// weight, and more if the forecast would have played it by now. Two unplayed cards that could still
// make a jump are less of a burden than each alone.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "solver/search/the_game/forecast.h"
#include "solver/search/the_game/rough_log.h"

namespace dealproof::the_game {

class Ratings {
 public:
  Ratings(const StateGraph& graph, const Forecast& forecast);

  // To the states after the card of this move.
  void TurnTo(int move);

  // 0 for a card that has not arrived, since it burdens all states alike.
  float Burden(int card) const { return burden_[card]; }
  // For this card and the one pair_distance() below being both unplayed. It may be past the deck.
  float Relief(int card) const { return relief_[card]; }
  int pair_distance() const { return forecast_.longest_jump(); }

  // Of a pile that shows `top`, by whether the cards a jump ahead and a jump back are unplayed.
  float Worth(size_t twins, int top, bool can_skip, bool can_jump) const {
    const Futures& futures = futures_[twins];
    return RoughLog(futures.onward[top] + kSkipFactor[can_skip] * futures.skip[top] +
                    kJumpFactor[can_jump] * futures.jump[top]);
  }

 private:
  // The forecast does not know which cards are gone, so it underrates a jump that is really there.
  static constexpr std::array<double, 2> kSkipFactor = {0, 1};
  static constexpr std::array<double, 2> kJumpFactor = {0, 2};

  void RateCards();
  void RatePairs();

  const Forecast& forecast_;
  int cards_;
  int move_ = 0;  // The one after the card being chosen.
  std::vector<float> burden_;
  std::vector<float> relief_;
  std::vector<double> to_come_;  // How often each card is still to be taken.
  std::vector<Futures> futures_;
};

}  // namespace dealproof::the_game
