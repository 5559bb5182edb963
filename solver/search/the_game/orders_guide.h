// The guide for a lone pile. A state ranks high if it has played what the sampled orders have by
// now, and has kept the jumps that they still need.
//
// On one pile the two cards of a jump are consecutive moves, so it needs the second in the same
// hand as the first or in the next. That is settled when they are drawn, long before they are
// played.
#pragma once

#include <span>
#include <vector>

#include "solver/search/the_game/guide.h"
#include "solver/search/the_game/orders.h"

namespace dealproof::the_game {

class OrdersGuide final : public Guide {
 public:
  // The orders have a sample.
  OrdersGuide(const StateGraph& graph, const Orders& orders);

  void RateTops(State state, int move, float merit, std::span<float> merits,
                EffortMeter& meter) override;
  void RateCards(const Twins& twins, std::span<const int32_t> cards,
                 std::span<float> merits) const override;

 private:
  void TurnToMove(int move);
  void FindHolders(State state);
  bool MayJumpTo(int height) const;
  float Worth(int height) const;  // Of its being unplayed.
  bool Strands(int top) const;

  const StateGraph& graph_;
  const Orders& orders_;
  const Twins& pile_;
  int move_ = -1;  // The one after the card being chosen.
  int top_ = 0;
  int lowest_ = 0;  // The lowest unplayed height.
  bool deck_is_empty_ = false;
  // These three are by height, the first two at move_.
  std::vector<float> worth_of_card_;
  std::vector<float> worth_of_jump_;  // To there.
  std::vector<int> holder_;           // A player, kGone or kUndrawn.
};

}  // namespace dealproof::the_game
