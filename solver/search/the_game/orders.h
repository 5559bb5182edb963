// A look ahead for a lone monotone pile, by sampling orders in which it takes every card.
//
// With one pile, a card that arrives late and low must be reached by a chain of jumps, such as 79,
// 74, 69, 64, and each such chain serves once. A Forecast lets a future take a card twice, so it
// counts on chains that no win has. These orders take each card once. They are annealed until
// hardly a card is played before it can arrive. Who holds it is left to the beam.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "games/rules/random.h"
#include "solver/search/the_game/meter.h"
#include "solver/search/the_game/state_graph.h"

namespace dealproof::the_game {

class Orders {
 public:
  // Of the samples, for one card and one move.
  struct Tally {
    uint32_t taken = 0;   // Those that take the card at this move or later.
    uint32_t jumped = 0;  // Those that do so by a jump.
  };

  static bool Suit(const StateGraph& graph);
  static size_t Bytes(const StateGraph& graph);

  explicit Orders(const StateGraph& graph);

  // Anneals for about so much work, and replaces the samples.
  void Sample(uint64_t work, EffortMeter& meter);

  uint32_t samples() const { return samples_; }
  // By height.
  std::span<const Tally> From(int move) const { return {&tallies_[move * span_], span_}; }

 private:
  int Earliness(int height, int move) const;
  int Cost() const;
  int CostOfFirst(int height) const;
  bool MayFollow(int later, int earlier) const;
  void SwapStretches(float temperature);
  void MoveTurnEnd(float temperature);
  void FindTurnStarts();
  bool Bears(int rise, float temperature);
  void Count();

  const StateGraph& graph_;
  int moves_;
  int jump_;
  size_t span_;
  Random random_{1};
  std::vector<int> arrival_;      // By height: its earliest move.
  std::vector<int> order_;        // Heights. Only the first may be one that the pile cannot take.
  std::vector<int> turn_ends_;    // Moves made. Those past the last move are spare.
  std::vector<int> turn_starts_;  // By move.
  int cost_ = 0;
  uint32_t samples_ = 0;
  std::vector<Tally> tallies_;
};

}  // namespace dealproof::the_game
