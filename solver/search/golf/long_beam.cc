#include "solver/search/golf/long_beam.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "games/rules/random.h"
#include "solver/search/golf/cover_graph.h"

namespace dealproof::golf {
namespace {

constexpr int kFewestForBeams = 129;  // The other searches serve a smaller tableau well.
// A wider tableau has so many ways through it that draws say little of a position.
constexpr int kMostChains = 16;
constexpr size_t kMostTableEntries = size_t{1} << 22;

constexpr size_t kFirstWidth = 16;
constexpr size_t kWidening = 3;
constexpr double kThrift =
    0.5;  // A draw counts for less than its chance, since it is never regained.
constexpr double kLeastChance = 1e-100;  // So that no product of two is rounded to zero.

size_t TableEntries(const GolfInstance& instance) {
  const size_t ranks = instance.ranks() + 1;
  return (instance.stock().size() + 1 + ranks) * ranks;
}

// For two lines to one position. The plain sum would crowd a beam with positions that are much
// alike, and the greater alone forgets that wins lie where many lines meet. std::hypot is not
// rounded alike everywhere.
double Pooled(double one, double other) {
  const double greater = std::max(one, other);
  const double ratio = std::min(one, other) / greater;
  return greater * std::sqrt(1 + ratio * ratio);
}

class LongBeams final : public Pursuit {
 public:
  LongBeams(const GolfInstance& instance, NodeMeter& meter, size_t memory)
      : instance_(instance),
        meter_(meter),
        stock_(static_cast<int>(instance.stock().size())),
        ranks_(instance.ranks() + 1),
        any_time_(instance.rules().draw == DrawRule::kAnyTime),
        cards_(instance.size()) {
    DescribeCards();
    const size_t tables = TableEntries(instance) * sizeof(int);
    const size_t per_branch = sizeof(Position) + sizeof(double) + 4 * sizeof(Step);
    const size_t per_position = instance.size() * sizeof(Step) + sizeof(Position) +
                                first_.size() * (per_branch + 2 * sizeof(int));
    widest_ = std::min<size_t>((memory - std::min(memory, tables)) / per_position,
                               UINT32_MAX / kMostChains);
    if (widest_ > 0) TabulateFits();
  }

  Finding Continue() override {
    while (meter_.PassesPausePoint()) {
      if (layer_.empty() && !BeginBeam()) return {.limit = Limit::kMemory};
      if (!Expand()) break;
      MergeBranches();
      KeepLikeliest();
      if (!layer_.empty() && std::ssize(trail_) == instance_.size()) return {Win()};
    }
    return {.limit = meter_.limit()};
  }

 private:
  using Step = uint32_t;  // A position of the layer before, times kMostChains, plus a chain.

  struct CardFacts {
    uint64_t key;
    int rank;
    int chain;
    int below;  // In the chain. After the last comes the size of the tableau.
    int height;
  };

  struct Position {
    uint64_t key;   // Of the tableau. Two that share one by accident only narrow the beam.
    double chance;  // Roughly that a random order leads here, times a factor for the layer.
    int top;
    int drawn;
    Step step;
  };

  void DescribeCards() {
    const Chains chains = SplitIntoChains(instance_);
    const std::vector<int> heights = HeightsOf(instance_);
    first_.assign(chains.count(), instance_.size());
    Random random(1);
    for (int node = instance_.size() - 1; node >= 0; --node) {
      const int chain = chains.chain_of[node];
      cards_[node] = {random.Next(), instance_.rank(node), chain,
                      std::exchange(first_[chain], node), heights[node] + 1};
    }
  }

  void TabulateFits() {
    fits_.resize(ranks_ * ranks_);
    for (size_t top = 0; top < ranks_; ++top) {
      for (const int rank : instance_.table().RanksOn(top)) fits_[top * ranks_ + rank] = 1;
    }
    next_fit_.assign((stock_ + 1) * ranks_, stock_ + 1);
    for (int drawn = stock_ - 1; drawn >= 0; --drawn) {
      int* row = &next_fit_[drawn * ranks_];
      std::copy_n(row + ranks_, ranks_, row);
      for (const int rank : instance_.table().RanksOn(instance_.stock_rank(drawn))) {
        row[rank] = drawn + 1;
      }
    }
  }

  bool BeginBeam() {
    if (width_ == widest_) return false;
    width_ = std::min(std::max(kFirstWidth, width_ * kWidening), widest_);
    trail_.clear();
    Renew(layer_, width_);
    Renew(fronts_, width_ * first_.size());
    Renew(old_fronts_, width_ * first_.size());
    Renew(branches_, width_ * first_.size());
    Renew(chances_, width_ * first_.size());
    Renew(slots_, 4 * width_ * first_.size());
    layer_.push_back({.chance = 1, .top = instance_.foundation_rank()});
    fronts_.assign(first_.begin(), first_.end());
    return true;
  }

  // Never holds the old room and the new at once.
  template <typename T>
  static void Renew(std::vector<T>& items, size_t room) {
    items = std::vector<T>();
    items.reserve(room);
  }

  bool Expand() {
    branches_.clear();
    fewest_drawn_ = std::ranges::min(layer_, {}, &Position::drawn).drawn;
    odds_.assign(1, {1, 1.0 / (cards_left() + stock_ - fewest_drawn_)});
    for (size_t parent = 0; parent < layer_.size(); ++parent) {
      if (!meter_.Spend(1)) return false;
      AddBranches(parent);
    }
    return true;
  }

  // A card is taken after the fewest draws that it needs. When drawing needs being stuck, only the
  // cards that need the fewest can come next.
  void AddBranches(size_t parent) {
    const Position& from = layer_[parent];
    const int* front = &fronts_[parent * first_.size()];
    const auto is_taken = [&](int node) { return front[cards_[node].chain] > node; };
    std::array<int, kMostChains> draws;
    int most = stock_;
    for (size_t chain = 0; chain < first_.size(); ++chain) {
      const int node = front[chain];
      draws[chain] = stock_ + 1;
      if (node == instance_.size()) continue;
      const std::span<const int> uppers = instance_.covered_by(node);
      if (!std::ranges::all_of(uppers, is_taken)) continue;
      const int rank = cards_[node].rank;
      const int later = next_fit_[from.drawn * ranks_ + rank];
      draws[chain] = fits_[from.top * ranks_ + rank] ? from.drawn : later;
      if (!any_time_) most = std::min(most, draws[chain]);
    }
    const double chance = from.chance / OddsAt(from.drawn).of_drawing;
    for (size_t chain = 0; chain < first_.size(); ++chain) {
      if (draws[chain] > most) continue;
      const CardFacts& card = cards_[front[chain]];
      branches_.push_back({from.key ^ card.key,
                           chance * OddsAt(draws[chain]).of_taking * card.height, card.rank,
                           draws[chain], static_cast<Step>(parent * kMostChains + chain)});
    }
  }

  // A random order goes on with a column, or the stock, in proportion to its cards. These are the
  // chances of drawing up to some card from `fewest_drawn_`, and of then taking a bottom card.
  struct Odds {
    double of_drawing;
    double of_taking;
  };

  Odds OddsAt(int drawn) {
    while (std::ssize(odds_) <= drawn - fewest_drawn_) {
      const int stock_left = stock_ - fewest_drawn_ - static_cast<int>(odds_.size());
      const double drawing =
          std::max(kLeastChance, odds_.back().of_taking * (stock_left + 1) * kThrift);
      odds_.push_back({drawing, drawing / (cards_left() + stock_left)});
    }
    return odds_[drawn - fewest_drawn_];
  }

  // When drawing is allowed at any time, the branch with the fewest draws stands for all that have
  // its tableau and top.
  void MergeBranches() {
    const auto identity = [&](const Position& branch) {
      const uint64_t tag = (any_time_ ? 0 : branch.drawn) * ranks_ + branch.top;
      return branch.key + tag * 0x9E3779B97F4A7C15;
    };
    slots_.assign(std::bit_ceil(2 * branches_.size()), 0);
    const size_t mask = slots_.size() - 1;
    Step kept = 0;
    for (const Position branch : branches_) {
      const uint64_t id = identity(branch);
      size_t slot = id & mask;
      while (slots_[slot] != 0 && identity(branches_[slots_[slot] - 1]) != id) {
        slot = (slot + 1) & mask;
      }
      if (slots_[slot] == 0) {
        branches_[kept++] = branch;
        slots_[slot] = kept;
        continue;
      }
      Position& twin = branches_[slots_[slot] - 1];
      const double chance = Pooled(twin.chance, branch.chance);
      if (branch.drawn < twin.drawn) twin = branch;
      twin.chance = chance;
    }
    branches_.resize(kept);
  }

  // Keeps the branches' order, so that every standard library leads to the same line.
  void KeepLikeliest() {
    layer_.clear();
    if (branches_.empty()) return;
    chances_.resize(branches_.size());
    std::ranges::transform(branches_, chances_.begin(), &Position::chance);
    const double scale = 1 / std::ranges::max(chances_);
    const auto last = chances_.begin() + std::min(width_, chances_.size()) - 1;
    std::ranges::nth_element(chances_, last, std::greater());
    int64_t ties = std::count(chances_.begin(), last + 1, *last);
    const size_t chains = first_.size();
    fronts_.swap(old_fronts_);
    fronts_.resize((last + 1 - chances_.begin()) * chains);
    trail_.emplace_back().reserve(last + 1 - chances_.begin());
    for (Position branch : branches_) {
      if (branch.chance < *last || (branch.chance == *last && ties == 0)) continue;
      ties -= branch.chance == *last ? 1 : 0;
      int* front = &fronts_[layer_.size() * chains];
      std::copy_n(&old_fronts_[branch.step / kMostChains * chains], chains, front);
      front[branch.step % kMostChains] = cards_[front[branch.step % kMostChains]].below;
      branch.chance = std::max(kLeastChance, branch.chance * scale);
      layer_.push_back(branch);
      trail_.back().push_back(branch.step);
    }
  }

  int cards_left() const { return instance_.size() - static_cast<int>(trail_.size()); }

  ScoredLine Win() const {
    std::vector<int> moves(trail_.size());  // First the chains, then their cards.
    Step at = 0;
    for (int move = instance_.size() - 1; move >= 0; --move) {
      moves[move] = static_cast<int>(trail_[move][at] % kMostChains);
      at = trail_[move][at] / kMostChains;
    }
    std::vector<int> front = first_;
    for (int& move : moves) move = std::exchange(front[move], cards_[front[move]].below);
    return LineOf(instance_, moves);
  }

  const GolfInstance& instance_;
  NodeMeter& meter_;
  int stock_;
  size_t ranks_;  // With the empty foundation.
  bool any_time_;
  std::vector<CardFacts> cards_;
  std::vector<int> first_;     // Per chain: its first node.
  std::vector<uint8_t> fits_;  // Per top and rank.
  std::vector<int>
      next_fit_;  // Per draws and rank: the next draw that it fits on, or one too many.
  size_t widest_ = 0;

  size_t width_ = 0;
  std::vector<Position> layer_;
  std::vector<int> fronts_;  // Per position and chain: the first node left.
  std::vector<std::vector<Step>> trail_;

  // For one step from a layer to the next.
  int fewest_drawn_ = 0;
  std::vector<Odds> odds_;
  std::vector<Position> branches_;
  std::vector<Step> slots_;  // A hash table of branches, counted from 1.
  std::vector<double> chances_;
  std::vector<int> old_fronts_;
};

}  // namespace

bool SuitsLongBeams(const GolfInstance& instance) {
  return instance.size() >= kFewestForBeams && TableEntries(instance) <= kMostTableEntries &&
         SplitIntoChains(instance).count() <= kMostChains;
}

std::unique_ptr<Pursuit> StartLongBeams(const GolfInstance& instance, NodeMeter& meter,
                                        size_t memory) {
  return std::make_unique<LongBeams>(instance, meter, memory);
}

}  // namespace dealproof::golf
