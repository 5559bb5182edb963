#include "solver/search/the_game/orders.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "solver/search/the_game/rough_log.h"

namespace dealproof::the_game {
namespace {

constexpr int kSwapsPerRound = 512;
constexpr uint64_t kNodesPerRound = 24;  // Of about the same cost.
// Costs and temperatures are in moves that a card is early by.
constexpr int kCostOfAnyEarliness = 2;
constexpr int kCostOfStartingLow = 4;  // For each height.
constexpr float kHottest = 4;
constexpr float kCoolest = 1;

}  // namespace

bool Orders::Suit(const StateGraph& graph) {
  return graph.piles() == 1 && graph.twins()[0].jump > 0 && graph.cards_left() > 1;
}

size_t Orders::Bytes(const StateGraph& graph) {
  return sizeof(Tally) * (graph.cards_left() + 1) * (graph.cards() + 1);
}

Orders::Orders(const StateGraph& graph)
    : graph_(graph),
      moves_(graph.cards_left()),
      jump_(graph.twins()[0].jump),
      span_(graph.cards() + 1),
      arrival_(span_),
      turn_starts_(moves_),
      tallies_((moves_ + 1) * span_) {
  for (int height = 1; height <= graph.cards(); ++height) {
    const int card = graph.Height(graph.twins()[0], height);
    if (!graph.Unplayed(graph.start(), card)) continue;
    arrival_[height] = graph.EarliestMove(card);
    order_.push_back(height);
  }
  const int play = graph.rules().play;
  for (int end = graph.OwedAtStart(); end < moves_; end += play) turn_ends_.push_back(end);
  FindTurnStarts();
  cost_ = Cost();
}

void Orders::FindTurnStarts() {
  auto end = turn_ends_.begin();
  for (int move = 0, start = 0; move < moves_; ++move) {
    if (end != turn_ends_.end() && *end == move) start = *end++;
    turn_starts_[move] = start;
  }
}

inline int Orders::Earliness(int height, int move) const {
  const int early = arrival_[height] - turn_starts_[move];
  return early > 0 ? early + kCostOfAnyEarliness : 0;
}

int Orders::CostOfFirst(int height) const {
  const int top = graph_.Heights(graph_.start())[0];
  return height == top - jump_ ? 0 : kCostOfStartingLow * std::max(0, top - height);
}

int Orders::Cost() const {
  int cost = CostOfFirst(order_[0]);
  for (int move = 0; move < moves_; ++move) cost += Earliness(order_[move], move);
  return cost;
}

inline bool Orders::MayFollow(int later, int earlier) const {
  return earlier < 0 || later == moves_ || order_[later] > order_[earlier] ||
         order_[later] == order_[earlier] - jump_;
}

// Metropolis's rule: with a chance of exp(-rise / temperature).
bool Orders::Bears(int rise, float temperature) {
  const auto uniform = [&] { return static_cast<double>(random_.Next() >> 11) * 0x1p-53; };
  return rise <= 0 || static_cast<float>(rise) < -temperature * RoughLog(uniform());
}

// One stretch is mostly a card or a few, and the other of any length.
void Orders::SwapStretches(float temperature) {
  const uint64_t bits = random_.Next();
  const auto byte = [&](int index) { return static_cast<int>(bits >> 8 * index & 0xFF); };
  int first = 1 + std::countr_zero(bits | 0x80) + (byte(1) < 32 ? byte(1) / 2 : 0);
  int second = 1 + (byte(2) * byte(3) * byte(4) >> 8) * std::min(moves_, 128) / 65536;
  if (byte(5) % 2 == 0) std::swap(first, second);
  if (first + second > moves_) return;
  const int begin = static_cast<int>((bits >> 41) * (moves_ - first - second + 1) >> 23);
  const int middle = begin + first;
  const int end = middle + second;
  if (!MayFollow(middle, begin - 1) || !MayFollow(begin, end - 1) || !MayFollow(end, middle - 1)) {
    return;
  }
  int rise = begin == 0 ? CostOfFirst(order_[middle]) - CostOfFirst(order_[0]) : 0;
  for (int move = begin; move < end; ++move) {
    const int moved = move < middle ? move + second : move - first;
    rise += Earliness(order_[move], moved) - Earliness(order_[move], move);
  }
  if (!Bears(rise, temperature)) return;
  std::rotate(order_.begin() + begin, order_.begin() + middle, order_.begin() + end);
  cost_ += rise;
}

// The other ends give way, so that no turn is too short.
void Orders::MoveTurnEnd(float temperature) {
  const TheGameRules& rules = graph_.rules();
  if (rules.play == 1 || rules.play_rule == PlayRule::kExactly || turn_ends_.empty()) return;
  const std::vector<int> before = turn_ends_;
  const int turns = static_cast<int>(turn_ends_.size());
  const int moved = random_.Below(turns);
  const int earliest = graph_.OwedAtStart() + moved * rules.play;
  const int end = std::clamp(before[moved] + (random_.OneIn(2) ? 1 : -1), earliest, moves_);
  for (int turn = 0; turn < turns; ++turn) {
    const int limit = end + (turn - moved) * rules.play;
    if (turn <= moved) turn_ends_[turn] = std::min(turn_ends_[turn], limit);
    if (turn >= moved) turn_ends_[turn] = std::max(turn_ends_[turn], limit);
  }
  FindTurnStarts();
  if (const int cost = Cost(); Bears(cost - cost_, temperature)) {
    cost_ = cost;
  } else {
    turn_ends_ = before;
    FindTurnStarts();
  }
}

void Orders::Count() {
  ++samples_;
  for (int move = 0, top = graph_.Heights(graph_.start())[0]; move < moves_; ++move) {
    Tally& tally = tallies_[move * span_ + order_[move]];
    ++tally.taken;
    tally.jumped += order_[move] == std::exchange(top, order_[move]) - jump_ ? 1 : 0;
  }
}

// It cools for half of the rounds, and takes a sample after each of the others.
void Orders::Sample(uint64_t work, EffortMeter& meter) {
  const uint64_t rounds = work / kNodesPerRound / 2 + 1;
  samples_ = 0;
  std::ranges::fill(tallies_, Tally());
  for (uint64_t round = 0; round < 2 * rounds; ++round) {
    if (!meter.Spend(kNodesPerRound) || !meter.Exert(kSwapsPerRound + moves_)) return;
    const float heat = static_cast<float>(rounds - std::min(round, rounds)) / rounds;
    const float temperature = kCoolest + (kHottest - kCoolest) * heat * heat;
    for (int swap = 0; swap < kSwapsPerRound; ++swap) SwapStretches(temperature);
    MoveTurnEnd(temperature);
    if (round >= rounds) Count();
  }
  for (size_t cell = moves_ * span_; cell-- > 0;) {
    tallies_[cell].taken += tallies_[cell + span_].taken;
    tallies_[cell].jumped += tallies_[cell + span_].jumped;
  }
}

}  // namespace dealproof::the_game
