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
#include <span>
#include <vector>

#include "solver/search/the_game/meter.h"
#include "solver/search/the_game/state_graph.h"

namespace dealproof::the_game {

// The weight of a pile's futures, by their first card. A future may take a card twice, but is kept
// from jumping straight back and forth, which would otherwise outweigh everything else.
struct Futures {
  double onward = 0;  // Any other higher card, or none at all.
  double skip = 0;    // The card from which it could jump back here.
  double jump = 0;

  double all() const { return onward + skip + jump; }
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

  // By height, for the piles of graph.twins()[twins], before a move. Each row has its own scale.
  std::span<const Futures> FuturesAt(size_t twins, int move) const {
    return {&futures_[(twins * (moves_ + 1) + move) * span_], span_};
  }
  // By card: the weight that playing it at this move would have, or 0 before it arrives.
  std::span<const double> WeightsAt(int move) const { return {&weights_[move * span_], span_}; }
  // By card: how often it is taken at this move or later.
  std::span<const double> TakenFrom(int move) const { return {&taken_[move * span_], span_}; }

 private:
  void Reweigh();
  void SpreadWeights();
  void ReadWeights(const Twins& twins, int move);
  bool SumFutures(size_t twins, EffortMeter& meter);
  bool CountTakings(size_t twins, EffortMeter& meter);
  std::vector<Futures> PastsAtStart(size_t twins) const;

  const StateGraph& graph_;
  int moves_;
  size_t span_;  // The heights 0..cards + 1, so that a row can be read from either end.
  double decay_;
  int refinements_ = 0;
  std::vector<int> arrival_;   // By card: its earliest move. `moves_` or more if it has none.
  std::vector<double> fresh_;  // By card: its weight on arrival.
  std::vector<double> weights_;
  std::vector<double> taken_;
  std::vector<Futures> futures_;
  std::vector<double> scales_;  // By twins and move: what its row was multiplied by.
  std::vector<double> by_height_;
};

}  // namespace dealproof::the_game
