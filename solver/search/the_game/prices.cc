#include "solver/search/the_game/prices.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <span>
#include <utility>

#include "solver/fault.h"

namespace dealproof::the_game {
namespace {

constexpr uint64_t kCellsPerNode = 16;  // Of about the same cost.
constexpr double kSmoothing = 3;
constexpr double kFirstMovePrice = -0.2;  // Times the move's number, so that holding a card costs.
constexpr size_t kChangesKept = 30;
constexpr size_t kStepsPerCheck = 8;
constexpr double kLeastProgress = 0.01;  // Of the excess, between checks.
constexpr double kShortestStep = 1e-6;
// A rounded price is at most 2^30, so that a double holds the sum of any 2^23 of them exactly.
constexpr double kUnitsPerPrice = 64;
constexpr double kHighestPrice = 1 << 24;
constexpr double kNever = -1e30;

double Dot(std::span<const double> a, std::span<const double> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void AddTimes(std::span<double> sum, double factor, std::span<const double> more) {
  for (size_t i = 0; i < sum.size(); ++i) sum[i] += factor * more[i];
}

// One move of a lone pile, as sums and maxima that can be run forwards for their values and
// backwards for their slopes. Its inputs are the best earnings from the next move on, for each
// height and first card, and then the price of taking each height now. Its outputs are those
// earnings from this move on.
class PileMove {
 public:
  // The kinds of first card: any other or none; the one a jump above; the one a jump below.
  enum First { kOnward, kSkip, kJump, kFirsts };

  PileMove(int cards, int jump) : heights_(cards + 1), never_(earnings() + heights_) {
    // By height: the earnings of taking it now. Then the best of those from there to the top, to
    // the end of its block of `jump - 1` heights, and from the start of that block.
    std::vector<int> take(heights_ + jump + 1, never_);
    std::vector<int> to_top = take;
    std::vector<int> to_end = take;
    std::vector<int> from_start = take;
    std::vector<int> no_jump(heights_);
    const int block = std::max(1, jump - 1);
    for (int height = cards; height > 0; --height) {
      no_jump[height] = Best(At(height, kOnward), At(height, kSkip));
      take[height] = Sum(PriceOf(height), Best(no_jump[height], At(height, kJump)));
      to_top[height] = Best(take[height], to_top[height + 1]);
      to_end[height] = Best(take[height], height % block == 0 ? never_ : to_end[height + 1]);
    }
    for (int height = 1; height < std::ssize(take); ++height) {
      const bool starts = (height - 1) % block == 0;
      from_start[height] = Best(take[height], starts ? never_ : from_start[height - 1]);
    }
    for (int height = 0; height <= cards; ++height) {
      const int above = height + jump;
      const int below = height - jump;
      // The heights between this and `above` end one block and begin the next.
      int onward = Best(At(height, kOnward), to_top[above + 1]);
      if (jump > 1) onward = Best(onward, to_end[height + 1]);
      if (jump > 1 && height % block != 0) onward = Best(onward, from_start[above - 1]);
      const int skips = jump > 0 && above <= cards ? Sum(PriceOf(above), no_jump[above]) : never_;
      const int jumps = jump > 0 && below > 0
                            ? Sum(PriceOf(below), Best(At(below, kOnward), At(below, kJump)))
                            : never_;
      outputs_.insert(outputs_.end(),
                      {onward, Best(At(height, kSkip), skips), Best(At(height, kJump), jumps)});
    }
    values_.assign(never_ + 1 + steps_.size(), kNever);
    slopes_.resize(values_.size());
  }

  static int At(int height, First first) { return height * kFirsts + first; }
  int earnings() const { return heights_ * kFirsts; }
  double& price(int height) { return values_[PriceOf(height)]; }
  double slope_of_price(int height) const { return slopes_[PriceOf(height)]; }

  void Forwards(const double* later, double smoothing, double* earlier) {
    std::copy_n(later, earnings(), values_.begin());
    const double per_gap = smoothing > 0 ? 1 / (2 * smoothing) : 0;
    for (double* value = &values_[never_ + 1]; Step & step : steps_) {
      const double a = values_[step.a];
      const double b = values_[step.b];
      const double nearness = std::max(0.0, smoothing - std::abs(a - b));
      const double lesser_share = nearness * per_gap;
      step.share_of_a = a > b ? 1 - lesser_share : lesser_share;
      *value++ = step.adds ? a + b : std::max(a, b) + nearness * lesser_share / 2;
    }
    for (const int output : outputs_) *earlier++ = values_[output];
  }

  // After Forwards: turns the slopes by the outputs into those by the later earnings.
  void Backwards(std::span<double> slopes) {
    std::ranges::fill(slopes_, 0);
    for (int i = 0; i < earnings(); ++i) slopes_[outputs_[i]] += slopes[i];
    for (const double* slope = &slopes_.back(); const Step& step : steps_ | std::views::reverse) {
      const double own = *slope--;
      if (own == 0) continue;
      slopes_[step.a] += step.adds ? own : own * step.share_of_a;
      slopes_[step.b] += step.adds ? own : own * (1 - step.share_of_a);
    }
    std::copy_n(slopes_.begin(), earnings(), slopes.begin());
  }

 private:
  struct Step {
    int a;
    int b;
    bool adds;
    double share_of_a = 0;  // In a maximum.
  };

  int PriceOf(int height) const { return earnings() + height; }
  int Sum(int a, int b) { return Append({a, b, true}); }
  int Best(int a, int b) { return a == never_ ? b : b == never_ ? a : Append({a, b, false}); }
  int Append(Step step) {
    steps_.push_back(step);
    return never_ + static_cast<int>(steps_.size());
  }

  int heights_;
  int never_;  // The value that follows the inputs. Those of the steps follow it.
  std::vector<Step> steps_;
  std::vector<int> outputs_;
  std::vector<double> values_;
  std::vector<double> slopes_;
};

}  // namespace

size_t Prices::Bytes(const StateGraph& graph) {
  constexpr size_t kOtherRows = 80;
  return (graph.cards_left() + kOtherRows) * (graph.cards() + 1) * PileMove::kFirsts *
         sizeof(double);
}

uint64_t Prices::Work(const StateGraph& graph) {
  return graph.twins().size() * graph.cards_left() * graph.cards() / kCellsPerNode + 1;
}

// A card is drawn only into a hand with room, and the hands have room for so many.
Prices::Prices(const StateGraph& graph)
    : graph_(graph),
      arrival_(graph.cards() + 1, graph.cards_left()),
      prices_(graph.cards() + graph.cards_left()),
      direction_(prices_.size()) {
  Ensure(!graph.has_graph_pile(), "prices are for monotone piles");
  const int64_t room = int64_t{graph.rules().players} * graph.rules().hand;
  int arrived = 0;
  const auto arrive = [&](int card) {
    arrival_[card] = static_cast<int>(std::max<int64_t>(0, ++arrived - room));
    prices_[card - 1] = -kFirstMovePrice * arrival_[card];
  };
  for (int player = 0; player < graph.rules().players; ++player) {
    std::ranges::for_each(graph.HandOf(graph.start(), player), arrive);
  }
  std::ranges::for_each(graph.Undrawn(graph.start()), arrive);
  for (int move = 0; move < graph.cards_left(); ++move) {
    prices_[graph.cards() + move] = kFirstMovePrice * move;
  }
}

double Prices::Excess(const std::vector<double>& prices, double smoothing, EffortMeter& meter,
                      std::vector<double>* slopes) const {
  const int cards = graph_.cards();
  const int moves = graph_.cards_left();
  std::vector<double> wanted(prices.size(), 1);  // How often a win earns each.
  for (int card = 1; card <= cards; ++card) wanted[card - 1] = arrival_[card] < moves ? 1 : 0;
  double excess = -Dot(prices, wanted);
  if (slopes) {
    slopes->assign(prices.size(), 0);
    AddTimes(*slopes, -1, wanted);
  }
  for (const Twins& twins : graph_.twins()) {
    PileMove pile(cards, twins.jump);
    const size_t row = pile.earnings();
    std::vector<double> earnings((moves + 1) * row, kNever);  // From each move on.
    for (int height = 0; height <= cards; ++height) {
      earnings[moves * row + PileMove::At(height, PileMove::kOnward)] = 0;
    }
    const auto run = [&](int move) {
      for (int card = 1; card <= cards; ++card) {
        pile.price(graph_.Height(twins, card)) =
            move < arrival_[card] ? kNever : prices[card - 1] + prices[cards + move];
      }
      pile.Forwards(&earnings[(move + 1) * row], smoothing, &earnings[move * row]);
      return meter.Exert(static_cast<int64_t>(row));
    };
    for (int move = moves - 1; move >= 0 && run(move);) --move;
    std::vector<double> flow(row);
    for (const int top : graph_.Heights(graph_.start()).subspan(twins.begin, twins.size())) {
      const auto firsts =
          std::span(earnings).subspan(PileMove::At(top, PileMove::kOnward), PileMove::kFirsts);
      const auto best = std::ranges::max_element(firsts);
      excess += *best;
      ++flow[&*best - earnings.data()];
    }
    for (int move = 0; slopes && move < moves && run(move); ++move) {
      pile.Backwards(flow);
      for (int card = 1; card <= cards; ++card) {
        const double taken = pile.slope_of_price(graph_.Height(twins, card));
        (*slopes)[card - 1] += taken;
        (*slopes)[cards + move] += taken;
      }
    }
  }
  return excess;
}

std::vector<double> Prices::Rounded() const {
  std::vector<double> rounded(prices_.size());
  std::ranges::transform(prices_, rounded.begin(), [](double price) {
    return std::round(kUnitsPerPrice * std::clamp(price, -kHighestPrice, kHighestPrice));
  });
  return rounded;
}

void Prices::ChooseDirection() {
  constexpr double kFirstScale = 0.1;
  direction_ = slopes_;
  std::vector<double> parts;
  for (const Change& change : changes_ | std::views::reverse) {
    parts.push_back(Dot(change.prices, direction_) / change.product);
    AddTimes(direction_, -parts.back(), change.slopes);
  }
  const double scale = changes_.empty() ? kFirstScale
                                        : changes_.back().product /
                                              Dot(changes_.back().slopes, changes_.back().slopes);
  for (double& part : direction_) part *= scale;
  for (const Change& change : changes_) {
    AddTimes(direction_, parts.back() - Dot(change.slopes, direction_) / change.product,
             change.prices);
    parts.pop_back();
  }
  step_ = 1;
}

void Prices::Accept(std::vector<double> prices, std::vector<double> slopes, double excess) {
  constexpr double kLeastProduct = 1e-12;
  if (!excesses_.empty()) {
    Change change = {prices, slopes};
    AddTimes(change.prices, -1, prices_);
    AddTimes(change.slopes, -1, slopes_);
    change.product = Dot(change.prices, change.slopes);
    if (change.product > kLeastProduct) changes_.push_back(std::move(change));
    if (changes_.size() > kChangesKept) changes_.pop_front();
  }
  prices_ = std::move(prices);
  slopes_ = std::move(slopes);
  excesses_.push_back(excess);
  ChooseDirection();
}

void Prices::Improve(EffortMeter& meter) {
  if (status_ != Status::kGoing || !meter.Spend(Work(graph_))) return;
  std::vector<double> prices = prices_;
  std::vector<double> slopes;
  AddTimes(prices, -step_, direction_);
  const double excess = Excess(prices, kSmoothing, meter, &slopes);
  if (meter.stopped()) return;
  const bool better = excesses_.empty() || excess < excesses_.back();
  if (better) {
    Accept(std::move(prices), std::move(slopes), excess);
  } else {
    step_ /= 4;
    if (step_ >= kShortestStep) return;
  }
  if (better && excess >= 0 && excesses_.size() % kStepsPerCheck != 0) return;
  if (Excess(Rounded(), 0, meter) < 0 && !meter.stopped()) {
    status_ = Status::kLost;
  } else if (!better || excess < 0 ||
             excess > (1 - kLeastProgress) * excesses_[excesses_.size() - kStepsPerCheck]) {
    status_ = Status::kGivenUp;
  }
}

}  // namespace dealproof::the_game
