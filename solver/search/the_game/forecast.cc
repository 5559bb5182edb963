#include "solver/search/the_game/forecast.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "solver/fault.h"
#include "solver/search/instructions.h"

namespace dealproof::the_game {
namespace {

constexpr uint64_t kCellsPerNode = 256;  // Of about the same cost.

// Fitted on numbered deals: the cards' first weight times the number of piles, and what a card
// loses of its weight in a typical wait.
constexpr double kFirstWeight = 2;
constexpr double kImpatience = 1.2;
// Twin piles can trade whole runs of cards at once, so only the first few steps are longer.
constexpr double kStep = 0.2;

// These keep every product within a double. A sum that is too small is rounded up, never down, so
// that a proof stands.
constexpr double kLightestCard = 1e-40;
constexpr double kHeaviestCard = 1e20;
constexpr double kLightestSum = 1e-200;
constexpr double kAlmostOne = 1 - 1e-9;

constexpr int kScanned = 4;  // Cards at a time.
constexpr int kScratchRows = 8;

int Span(const StateGraph& graph) { return (graph.cards() + 1 + kScanned) / kScanned * kScanned; }

size_t Cells(const StateGraph& graph, int moves) { return (moves + size_t{1}) * Span(graph); }

int DirectionOf(const Twins& twins) { return twins.kind == PileKind::kAscending ? 1 : -1; }

// For each term, the sum of those beyond it. Only one addition in four waits for the one before.
template <int kDirection>
void SumBeyond(const double* __restrict terms, int size, double* __restrict sums) {
  double sum = 0;
  for (int done = 0; done < size; done += kScanned) {
    double part = 0;
#pragma GCC unroll 4
    for (int i = 0; i < kScanned; ++i) {
      const int at = kDirection > 0 ? size - 1 - done - i : done + i;
      sums[at] = i == 0 ? sum : sum + part;
      part = i == 0 ? terms[at] : part + terms[at];
    }
    sum += part;
  }
}

}  // namespace

size_t Forecast::Bytes(const StateGraph& graph, int moves) {
  return Cells(graph, moves) * 3 * (graph.twins().size() + 1) * sizeof(double);
}

uint64_t Forecast::Work(const StateGraph& graph, int moves) {
  return Cells(graph, moves) * graph.twins().size() / kCellsPerNode + 1;
}

Forecast::Forecast(const StateGraph& graph, int moves)
    : graph_(graph),
      moves_(moves),
      span_(Span(graph)),
      arrival_(span_, moves + 1),
      by_arrival_(span_),
      fresh_(span_, kFirstWeight / graph.piles()),
      weights_(std::make_unique_for_overwrite<double[]>(Cells(graph, moves))),
      taken_(std::make_unique_for_overwrite<double[]>(Cells(graph, moves))),
      paired_(std::make_unique_for_overwrite<double[]>(Cells(graph, moves))),
      futures_(
          std::make_unique_for_overwrite<double[]>(Cells(graph, moves) * 3 * graph.twins().size())),
      scales_(graph.twins().size() * moves),
      scratch_(kScratchRows * span_) {
  const TheGameRules& rules = graph.rules();
  const int waiting = rules.players * (rules.hand - rules.play) + rules.play;
  decay_ = 1 - kImpatience / (waiting + 1);
  Ensure(!graph.has_graph_pile() && decay_ > 0,
         "a forecast has monotone piles and positive weights");
  for (int card = 1; card <= graph.cards(); ++card) {
    if (graph.Unplayed(graph.start(), card)) arrival_[card] = graph.EarliestMove(card);
  }
  std::iota(by_arrival_.begin(), by_arrival_.end(), 0);
  std::ranges::sort(by_arrival_, {}, [&](int card) { return arrival_[card]; });
  for (const Twins& twins : graph.twins()) longest_jump_ = std::max(longest_jump_, twins.jump);
}

bool Forecast::Refine(EffortMeter& meter) {
  if (!meter.Spend(Work(graph_, moves_))) return false;
  if (refinements_ > 0) Reweigh();
  ++refinements_;
  return WithBestInstructions([&](auto /*instructions*/) {
    SpreadWeights();
    for (size_t twins = 0; twins < graph_.twins().size(); ++twins) {
      if (!SumFutures(twins, meter)) return false;
    }
    return CountTakings(meter);
  });
}

void Forecast::Reweigh() {
  // Short of the whole game, the last cards need not be played.
  const int unplayed = graph_.rules().players * graph_.rules().hand;
  const int due = moves_ < graph_.cards_left() ? moves_ - unplayed : moves_;
  const double step = kStep + kStep / refinements_;
  for (int card = 0; card < span_; ++card) {
    if (arrival_[card] >= due) continue;
    const double excess = step * (TakenBefore(moves_)[card] - 1);
    const double factor = excess < 0 ? 1 - excess : std::max(0.5, 1 / (1 + excess));
    fresh_[card] = std::clamp(fresh_[card] * factor, kLightestCard, kHeaviestCard);
  }
}

// A weight that has become very light stays so, which only adds to the futures.
void Forecast::SpreadWeights() {
  const double decay = decay_;
  const int span = span_;
  std::fill_n(&weights_[0], span, 0);
  auto next = by_arrival_.begin();
  for (int move = 0; move < moves_; ++move) {
    double* const now = &weights_[move * span_];
    for (; arrival_[*next] == move; ++next) now[*next] = fresh_[*next];
#pragma omp simd
    for (int card = 0; card < span; ++card) {
      const double decayed = now[card] * decay;
      const double least = now[card] < kLightestCard ? now[card] : kLightestCard;
      now[span + card] = decayed > least ? decayed : least;
    }
  }
}

// Sums the futures from one move earlier. Between the rows of what taking each card weighs are rows
// of zeros, for the jumps that would leave the deck.
void Forecast::Extend(const Futures& later, int move, int direction, int jump, double scale,
                      const Futures& earlier) {
  const int span = span_;
  const double* const weight = WeightsAt(move);
  double* const taking = &scratch_[span];
  double* const then_no_jump = taking + 2 * span;
  double* const then_no_skip = taking + 4 * span;
  double* const beyond = taking + 6 * span;
#pragma omp simd
  for (int card = 0; card < span; ++card) {
    taking[card] = weight[card] * later.All(card);
    then_no_jump[card] = weight[card] * (later.onward[card] + later.skip[card]);
    then_no_skip[card] = weight[card] * (later.onward[card] + later.jump[card]);
  }
  if (direction > 0) {
    SumBeyond<1>(taking, span, beyond);
  } else {
    SumBeyond<-1>(taking, span, beyond);
  }
  const int ahead = jump > 0 ? direction * jump : span;
#pragma omp simd
  for (int card = 0; card < span; ++card) {
    const double onward = later.onward[card] + (beyond[card] - taking[card + ahead] * kAlmostOne);
    earlier.onward[card] = onward * scale + kLightestSum;
    earlier.skip[card] = (later.skip[card] + then_no_jump[card + ahead]) * scale + kLightestSum;
    earlier.jump[card] = (later.jump[card] + then_no_skip[card - ahead]) * scale + kLightestSum;
  }
}

bool Forecast::SumFutures(size_t twins, EffortMeter& meter) {
  const Twins& piles = graph_.twins()[twins];
  const Futures last = FuturesAt(twins, moves_);
  std::fill_n(last.onward, span_, 1);
  std::fill_n(last.skip, 2 * span_, 0);
  for (int move = moves_ - 1; move >= 0; --move) {
    const Futures later = FuturesAt(twins, move + 1);
    const double scale = scales_[twins * moves_ + move] = 1 / later.All(graph_.Height(piles, 0));
    Extend(later, move, DirectionOf(piles), piles.jump, scale, FuturesAt(twins, move));
    if (!meter.Exert(span_)) return false;
  }
  return true;
}

// Read backwards, a past is a future of a pile that runs the other way. Each pile's begins with its
// top, weighed so that all its futures together count once.
void Forecast::BeginPasts(size_t twins, const Futures& pasts) const {
  const Twins& piles = graph_.twins()[twins];
  for (const int top : graph_.Heights(graph_.start()).subspan(piles.begin, piles.size())) {
    const double share = 1 / FuturesAt(twins, 0).All(graph_.Height(piles, top));
    for (int height = top + 1; height <= graph_.cards(); ++height) {
      (height == top + piles.jump ? pasts.skip : pasts.onward)[graph_.Height(piles, height)] +=
          share;
    }
    if (piles.jump > 0 && top > piles.jump)
      pasts.jump[graph_.Height(piles, top - piles.jump)] += share;
  }
}

// Counts the pasts and futures that meet in a card at this move.
void Forecast::Join(size_t twins, int move, const Futures& pasts) {
  const Twins& piles = graph_.twins()[twins];
  const int span = span_;
  const double scale = scales_[twins * moves_ + move];
  const double* const weight = WeightsAt(move);
  const Futures futures = FuturesAt(twins, move + 1);
  double* const taken = &taken_[(move + 1) * span];
  double* const jumps = &scratch_[span];
#pragma omp simd
  for (int card = 0; card < span; ++card) {
    const double not_skipped = pasts.onward[card] + pasts.jump[card];
    const double share = weight[card] * scale;
    jumps[card] = share * (not_skipped * futures.jump[card]);
    taken[card] +=
        jumps[card] + share * (pasts.All(card) * futures.onward[card] +
                               (pasts.onward[card] + pasts.skip[card]) * futures.skip[card]);
  }
  if (piles.jump != longest_jump_) return;
  const double* const by_higher_card = jumps - (DirectionOf(piles) > 0 ? 0 : piles.jump);
  double* const paired = &paired_[(move + 1) * span];
#pragma omp simd
  for (int card = 0; card < span; ++card) paired[card] += by_higher_card[card];
}

bool Forecast::CountTakings(EffortMeter& meter) {
  const size_t groups = graph_.twins().size();
  std::vector<double> rows(groups * 3 * span_);
  const auto pasts = [&](size_t twins) { return FuturesIn(&rows[twins * 3 * span_]); };
  for (size_t twins = 0; twins < groups; ++twins) BeginPasts(twins, pasts(twins));
  std::fill_n(&taken_[0], span_, 0);
  std::fill_n(&paired_[0], span_, 0);
  for (int move = 0; move < moves_; ++move) {
    std::copy_n(TakenBefore(move), span_, &taken_[(move + 1) * span_]);
    std::copy_n(PairedBefore(move), span_, &paired_[(move + 1) * span_]);
    for (size_t twins = 0; twins < groups; ++twins) {
      const Twins& piles = graph_.twins()[twins];
      Join(twins, move, pasts(twins));
      Extend(pasts(twins), move, -DirectionOf(piles), piles.jump, scales_[twins * moves_ + move],
             pasts(twins));
      if (!meter.Exert(span_)) return false;
    }
  }
  return true;
}

bool Forecast::ProvesLoss() const {
  if (moves_ < graph_.cards_left()) return false;
  // In logarithms. A win's cards wait from their arrivals until the moves 0, 1, 2, ...
  double win = 0;
  int64_t waited = int64_t{moves_} * (moves_ - 1) / 2;
  for (int card = 1; card <= graph_.cards(); ++card) {
    if (!graph_.Unplayed(graph_.start(), card)) continue;
    win += std::log(fresh_[card]);
    waited -= arrival_[card];
  }
  win += static_cast<double>(waited) * std::log(decay_);

  double all = 0;
  for (size_t twins = 0; twins < graph_.twins().size(); ++twins) {
    const Twins& piles = graph_.twins()[twins];
    for (const int top : graph_.Heights(graph_.start()).subspan(piles.begin, piles.size())) {
      all += std::log(FuturesAt(twins, 0).All(graph_.Height(piles, top)));
    }
    for (int move = 0; move < moves_; ++move) {
      all -= piles.size() * std::log(scales_[twins * moves_ + move]);
    }
  }
  constexpr double kMargin = 0.01;  // Far above all rounding.
  const bool lost = all < win - kMargin;
  Ensure(!lost || std::isfinite(win - all), "a forecast's proof stays within a double");
  return lost;
}

}  // namespace dealproof::the_game
