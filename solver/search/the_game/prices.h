// A loss proved by putting a price on each card and on each move, for monotone piles.
//
// A pile that takes a card at a move earns both prices. A win takes every card once and fills every
// move once, so its piles together earn the sum of all prices, whatever they are. No pile can earn
// more than it would if it were alone, and could take any card at any move after the card arrives.
// So if even those best earnings add up to less than the sum of the prices, there is no win.
//
// Say that two cards fit only one pile, which can take either but not both. Price each at 1 and all
// else at 0: the piles earn 1 where a win would earn 2.
//
// A lone pile may take a card twice, which only raises its earnings, but it is kept from going
// straight back to the card that it has just left, as in 20, 30, 20. No win does that.
//
// The prices are the multipliers of a linear relaxation. They are found by L-BFGS (Nocedal, 1980)
// on a smoothed maximum, and then rounded, so that the proof itself is in whole numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "solver/search/the_game/meter.h"
#include "solver/search/the_game/state_graph.h"

namespace dealproof::the_game {

class Prices {
 public:
  enum class Status { kGoing, kLost, kGivenUp };

  // The memory, and the work of one Improve.
  static size_t Bytes(const StateGraph& graph);
  static uint64_t Work(const StateGraph& graph);

  // The graph has no graph pile, and must outlive this.
  explicit Prices(const StateGraph& graph);

  Status status() const { return status_; }

  // Tries one more set of prices.
  void Improve(EffortMeter& meter);

  // Whole numbers: one for each card from the lowest, with 0 for a played one, and one for each
  // move. With kLost they are the proof.
  std::vector<double> Rounded() const;
  // What the piles can earn beyond the sum of these prices, with the maximum smoothed over so wide
  // a gap. It sets the slopes of that, if they are wanted.
  double Excess(const std::vector<double>& prices, double smoothing, EffortMeter& meter,
                std::vector<double>* slopes = nullptr) const;

 private:
  struct Change {
    std::vector<double> prices;
    std::vector<double> slopes;
    double product;
  };

  void ChooseDirection();
  void Accept(std::vector<double> prices, std::vector<double> slopes, double excess);

  const StateGraph& graph_;
  std::vector<int> arrival_;  // By card: its earliest move, or cards_left() if it has been played.
  std::vector<double> prices_;
  std::vector<double> slopes_;
  std::vector<double> direction_;
  std::vector<double> excesses_;  // After each accepted step.
  std::deque<Change> changes_;
  double step_ = 0;
  Status status_ = Status::kGoing;
};

}  // namespace dealproof::the_game
