// A look ahead at when the cards arrive, for monotone piles, by letting the piles ignore each
// other.
//
// A lone pile's future is a sequence of cards that fit, each at some move after it arrives. Give
// every card a weight, which decays while it is held, and a future the product of its cards'
// weights. One backward pass over (move, height) then sums all futures, and a forward pass tells
// how often each card is taken. Refining raises the weight of the cards that are taken less than
// once and lowers the others: these are the multipliers of a Lagrangian relaxation. The result says
// what each top is worth at each move, and by when each card had better be played.
//
// It can also prove a loss. Every win has the same weight, since it plays every card and fills
// every move. It is one term of the product of the piles' sums, so if that product is smaller,
// there is no win.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "solver/search/the_game/meter.h"
#include "solver/search/the_game/state_graph.h"

namespace dealproof::the_game {

// Rows by card, in which 0 and cards + 1 stand for an empty pile of either kind: the weight of the
// futures of a pile that shows the card, by their first card. A future may take a card twice, but
// is kept from jumping straight back and forth, which would otherwise outweigh everything else.
struct Futures {
  double* onward;  // Any other higher card, or none at all.
  double* skip;    // The card from which it could jump back here.
  double* jump;

  double All(int top) const { return onward[top] + skip[top] + jump[top]; }
};

class Forecast {
 public:
  // The memory of a forecast so many moves ahead, and the work of one Refine.
  static size_t Bytes(const StateGraph& graph, int moves);
  static uint64_t Work(const StateGraph& graph, int moves);

  // The graph has no graph pile. Nothing can be read until Refine has succeeded.
  Forecast(const StateGraph& graph, int moves);

  // False if the meter stopped it.
  bool Refine(EffortMeter& meter);

  int moves() const { return moves_; }
  int refinements() const { return refinements_; }
  bool ProvesLoss() const;

  // For the piles of graph.twins()[twins], before a move. Each move has its own scale.
  Futures FuturesAt(size_t twins, int move) const {
    return FuturesIn(&futures_[(twins * (moves_ + 1) + move) * 3 * span_]);
  }
  // The other rows are by card too. The weight that playing it at this move would have, or 0 before
  // it arrives.
  const double* WeightsAt(int move) const { return &weights_[move * span_]; }
  // How often it is taken before this move.
  const double* TakenBefore(int move) const { return &taken_[move * span_]; }
  // How often a jump between it and the card longest_jump() below begins before this move.
  const double* PairedBefore(int move) const { return &paired_[move * span_]; }
  int longest_jump() const { return longest_jump_; }

 private:
  Futures FuturesIn(double* rows) const { return {rows, rows + span_, rows + 2 * span_}; }
  void Reweigh();
  void SpreadWeights();
  void Extend(const Futures& later, int move, int direction, int jump, double scale,
              const Futures& earlier);
  bool SumFutures(size_t twins, EffortMeter& meter);
  void BeginPasts(size_t twins, const Futures& pasts) const;
  void Join(size_t twins, int move, const Futures& pasts);
  bool CountTakings(EffortMeter& meter);

  const StateGraph& graph_;
  int moves_;
  int span_;  // Of a row.
  int longest_jump_ = 0;
  double decay_;
  int refinements_ = 0;
  std::vector<int> arrival_;     // By card: its earliest move. Past `moves_` if it has none.
  std::vector<int> by_arrival_;  // Cards, and then the places in a row that have none.
  std::vector<double> fresh_;    // By card: its weight on arrival.
  std::unique_ptr<double[]> weights_;
  std::unique_ptr<double[]> taken_;
  std::unique_ptr<double[]> paired_;
  std::unique_ptr<double[]> futures_;
  std::vector<double> scales_;  // By twins and move: what its rows were multiplied by.
  std::vector<double> scratch_;
};

}  // namespace dealproof::the_game
