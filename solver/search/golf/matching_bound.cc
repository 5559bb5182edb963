#include "solver/search/golf/matching_bound.h"

#include <algorithm>
#include <bit>

namespace dealproof::golf {
namespace {

constexpr int kImpossible = -(1 << 29);

int RingModulus(const GolfInstance& instance) {
  const int ranks = instance.table().plain_ranks();
  return instance.table().wraps() ? ranks : (ranks + 1) | 1;
}

// The highest rank if nothing goes on it. To count another such rank's cards only weakens the
// bound.
int DeadRank(const GolfInstance& instance) {
  const int ranks = instance.table().plain_ranks();
  return instance.table().RanksOn(ranks).empty() ? ranks : -1;
}

}  // namespace

MatchingBound::MatchingBound(const GolfInstance& instance, int draws)
    : applies_(instance.table().neighbours_but_wild()),
      wild_(instance.table().wild()),
      dead_rank_(DeadRank(instance)),
      modulus_(RingModulus(instance)),
      leaves_(modulus_) {
  const int width = static_cast<int>(std::bit_ceil(static_cast<unsigned>(modulus_)));
  tree_.assign(2 * width, {{{0, kImpossible}, {kImpossible, 0}}});
  for (int rank = 0; rank < modulus_; ++rank) {
    leaves_[rank].node = width + rank % 2 * (width / 2) + rank / 2;
  }
  const auto count_base = [&](int rank) {
    if (TakesAny(rank)) {
      ++bases_for_any_;
    } else if (rank != dead_rank_) {
      ++LeafOf(rank + 1).bases;
    }
  };
  count_base(instance.foundation_rank());
  for (int drawn = 0; drawn < draws; ++drawn) count_base(instance.stock_rank(drawn));
  for (int node = 0; node < instance.size(); ++node) {
    if (instance.rank(node) != wild_) ++LeafOf(instance.rank(node)).cards;
    count_base(instance.rank(node));
  }
  for (const Leaf& leaf : leaves_) Update(leaf);
}

void MatchingBound::AddCards(int rank, int count) {
  if (rank == wild_) return;
  Leaf& leaf = LeafOf(rank);
  leaf.cards += count;
  Update(leaf);
}

void MatchingBound::AddBases(int rank, int count) {
  if (TakesAny(rank)) {
    bases_for_any_ += count;
  } else if (rank != dead_rank_) {
    Leaf& leaf = LeafOf(rank + 1);
    leaf.bases += count;
    Update(leaf);
  }
}

int MatchingBound::CardsLeft() const {
  if (!applies_) return 0;
  const auto trace = [](const Matrix& ring) { return std::max(ring[0][0], ring[1][1]); };
  const int excess = modulus_ % 2 == 1 ? trace(tree_[1]) : trace(tree_[2]) + trace(tree_[3]);
  return std::max(0, excess - bases_for_any_);
}

void MatchingBound::Update(const Leaf& leaf) {
  const int taken = leaf.cards - leaf.bases;
  tree_[leaf.node] = {{{0, taken}, {-leaf.bases, taken}}};
  for (int node = leaf.node / 2; node > 0; node /= 2) {
    const Matrix left = tree_[2 * node];
    const Matrix right = tree_[2 * node + 1];
    const auto best = [&](int a, int b) {
      return std::max(left[a][0] + right[0][b], left[a][1] + right[1][b]);
    };
    tree_[node] = {{{best(0, 0), best(0, 1)}, {best(1, 0), best(1, 1)}}};
  }
}

}  // namespace dealproof::golf
