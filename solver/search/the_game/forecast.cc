#include "solver/search/the_game/forecast.h"

#include <algorithm>
#include <cmath>

#include "solver/fault.h"

namespace dealproof::the_game {
namespace {

constexpr uint64_t kCellsPerNode = 128;  // Of about the same cost.

// Fitted on numbered deals: the cards' first weight times the number of piles, and what a card
// loses of its weight in a typical wait.
constexpr double kFirstWeight = 1.6;
constexpr double kImpatience = 1.2;
// Twin piles can trade whole runs of cards at once, so a longer step than this swings.
constexpr double kStep = 0.2;

// These keep every product within a double. A sum that is too small is rounded up, never down, so
// that a proof stands.
constexpr double kLightestCard = 1e-40;
constexpr double kHeaviestCard = 1e20;
constexpr double kLightestSum = 1e-200;
constexpr double kAlmostOne = 1 - 1e-9;

// Sums the futures from one move earlier, when the card at height h would weigh weight[h].
void ExtendFutures(std::span<const Futures> later, std::span<const double> weight, int jump,
                   double scale, Futures* earlier) {
  const int span = static_cast<int>(later.size());
  double higher = 0;
  for (int height = span - 1; height >= 0; --height) {
    Futures futures = later[height];
    double skipping = 0;
    if (const int to = height + jump; jump > 0 && to < span) {
      skipping = weight[to] * later[to].all();
      futures.skip += weight[to] * (later[to].onward + later[to].skip);
    }
    if (const int to = height - jump; jump > 0 && to >= 0) {
      futures.jump += weight[to] * (later[to].onward + later[to].jump);
    }
    futures.onward += higher - skipping * kAlmostOne;
    higher += weight[height] * later[height].all();
    earlier[height] = {futures.onward * scale + kLightestSum, futures.skip * scale + kLightestSum,
                       futures.jump * scale + kLightestSum};
  }
}

// The weight of a pile's pasts and futures joined at one card. Read backwards, a past is a future
// of a pile that runs the other way.
double Joined(const Futures& past, const Futures& future) {
  return past.onward * future.all() + past.skip * (future.onward + future.skip) +
         past.jump * (future.onward + future.jump);
}

size_t Cells(const StateGraph& graph, int moves) {
  return graph.twins().size() * (moves + 1) * (graph.cards() + 2);
}

}  // namespace

size_t Forecast::Bytes(const StateGraph& graph, int moves) {
  return Cells(graph, moves) * (sizeof(Futures) + 3 * sizeof(double));
}

uint64_t Forecast::Work(const StateGraph& graph, int moves) {
  return Cells(graph, moves) / kCellsPerNode + 1;
}

Forecast::Forecast(const StateGraph& graph, int moves)
    : graph_(graph),
      moves_(moves),
      span_(graph.cards() + 2),
      arrival_(span_, moves),
      fresh_(span_, kFirstWeight / graph.piles()),
      weights_((moves + 1) * span_),
      taken_(weights_.size()),
      futures_(Cells(graph, moves)),
      scales_(graph.twins().size() * moves),
      by_height_(span_) {
  const TheGameRules& rules = graph.rules();
  const int waiting = rules.players * (rules.hand - rules.play) + rules.play;
  decay_ = 1 - kImpatience / (waiting + 1);
  Ensure(!graph.has_graph_pile() && decay_ > 0,
         "a forecast has monotone piles and positive weights");
  for (int card = 1; card <= graph.cards(); ++card) {
    if (graph.Unplayed(graph.start(), card)) arrival_[card] = graph.EarliestMove(card);
  }
}

bool Forecast::Refine(EffortMeter& meter) {
  if (!meter.Spend(Work(graph_, moves_))) return false;
  if (refinements_++ > 0) Reweigh();
  SpreadWeights();
  std::ranges::fill(taken_, 0);
  for (size_t twins = 0; twins < graph_.twins().size(); ++twins) {
    if (!SumFutures(twins, meter) || !CountTakings(twins, meter)) return false;
  }
  for (size_t cell = moves_ * span_; cell-- > 0;) taken_[cell] += taken_[cell + span_];
  return true;
}

void Forecast::Reweigh() {
  // Short of the whole game, the last cards need not be played.
  const int unplayed = graph_.rules().players * graph_.rules().hand;
  const int due = moves_ < graph_.cards_left() ? moves_ - unplayed : moves_;
  for (size_t card = 0; card < span_; ++card) {
    if (arrival_[card] >= due) continue;
    const double excess = kStep * (taken_[card] - 1);
    const double factor = excess < 0 ? 1 - excess : std::max(0.5, 1 / (1 + excess));
    fresh_[card] = std::clamp(fresh_[card] * factor, kLightestCard, kHeaviestCard);
  }
}

void Forecast::SpreadWeights() {
  std::vector<double> weight(span_);
  for (int move = 0; move <= moves_; ++move) {
    for (size_t card = 0; card < span_; ++card) {
      if (arrival_[card] == move && move < moves_) {
        weight[card] = fresh_[card];
      } else if (weight[card] > kLightestCard) {
        weight[card] *= decay_;
      }
    }
    std::ranges::copy(weight, &weights_[move * span_]);
  }
}

void Forecast::ReadWeights(const Twins& twins, int move) {
  if (twins.kind == PileKind::kAscending) {
    std::ranges::copy(WeightsAt(move), by_height_.begin());
  } else {
    std::ranges::reverse_copy(WeightsAt(move), by_height_.begin());
  }
}

bool Forecast::SumFutures(size_t twins, EffortMeter& meter) {
  const Twins& piles = graph_.twins()[twins];
  Futures* rows = &futures_[twins * (moves_ + 1) * span_];
  std::fill_n(rows + moves_ * span_, span_, Futures{.onward = 1});
  for (int move = moves_ - 1; move >= 0; --move) {
    const std::span<const Futures> later = FuturesAt(twins, move + 1);
    const double scale = scales_[twins * moves_ + move] = 1 / later[0].all();
    ReadWeights(piles, move);
    ExtendFutures(later, by_height_, piles.jump, scale, rows + move * span_);
    if (!meter.Exert(std::ssize(later))) return false;
  }
  return true;
}

// Each pile's past begins with its top, weighed so that all its futures together count once.
std::vector<Futures> Forecast::PastsAtStart(size_t twins) const {
  const Twins& piles = graph_.twins()[twins];
  const int last = static_cast<int>(span_) - 1;
  std::vector<Futures> pasts(span_);
  for (const int top : graph_.Heights(graph_.start()).subspan(piles.begin, piles.size())) {
    const double share = 1 / FuturesAt(twins, 0)[top].all();
    for (int height = top + 1; height <= last; ++height) {
      Futures& past = pasts[last - height];
      (height == top + piles.jump ? past.skip : past.onward) += share;
    }
    if (piles.jump > 0 && top > piles.jump) pasts[last - top + piles.jump].jump += share;
  }
  return pasts;
}

bool Forecast::CountTakings(size_t twins, EffortMeter& meter) {
  const Twins& piles = graph_.twins()[twins];
  const int last = static_cast<int>(span_) - 1;
  std::vector<Futures> pasts = PastsAtStart(twins);
  std::vector<Futures> next(span_);
  for (int move = 0; move < moves_; ++move) {
    const double scale = scales_[twins * moves_ + move];
    const std::span<const Futures> futures = FuturesAt(twins, move + 1);
    ReadWeights(piles, move);
    for (int height = 1; height < last; ++height) {
      taken_[move * span_ + graph_.Height(piles, height)] +=
          by_height_[height] * scale * Joined(pasts[last - height], futures[height]);
    }
    std::ranges::reverse(by_height_);
    ExtendFutures(pasts, by_height_, piles.jump, scale, next.data());
    pasts.swap(next);
    if (!meter.Exert(last)) return false;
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
      all += std::log(FuturesAt(twins, 0)[top].all());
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
