#include "solver/certificate/rank_sets.h"

#include <tuple>
#include <utility>

namespace dealproof::certificate {
namespace {

// Ranks two apart, such as 9, J, K. By Hall's theorem no other sets are needed when only neighbours
// fit.
struct Chain {
  int slack;
  int first;
  int length;

  // A chain that is short of bases already ends the certificate at once. Of two others with about
  // the same slack, the shorter runs out sooner.
  auto Looseness() const { return std::tuple(slack >= 0, 2 * slack + length, first, length); }
};

// Past the highest rank if there is none.
int TwoAbove(const GolfInstance& instance, int rank) {
  const int ranks = instance.rules().ranks;
  return instance.table().wraps() && rank + 2 > ranks ? rank + 2 - ranks : rank + 2;
}

std::vector<Chain> TightChains(const GolfInstance& instance) {
  // Longer chains hardly ever run out in play, but may be short from the start.
  constexpr int kLongChain = 7;
  const int ranks = instance.rules().ranks;
  std::vector<int> cards(instance.ranks() + 1);
  for (int node = 0; node < instance.size(); ++node) ++cards[instance.rank(node)];
  std::vector<int> bases = cards;
  ++bases[instance.foundation_rank()];
  for (const Card card : instance.stock()) ++bases[instance.rules().RankOf(card)];

  std::vector<Chain> chains;
  std::vector<int> counted_for(instance.ranks() + 1);
  for (int first = 1; first <= ranks; ++first) {
    Chain chain = {.slack = 0, .first = first, .length = 0};
    for (int rank = first; rank <= ranks && cards[rank] > 0 && chain.slack >= 0;) {
      ++chain.length;
      chain.slack -= cards[rank];
      for (const int top : instance.table().TopsFor(rank)) {
        if (std::exchange(counted_for[top], first) != first) chain.slack += bases[top];
      }
      if (chain.length <= kLongChain || chain.slack < 0) chains.push_back(chain);
      // With bases to spare beyond those that it shares with the next rank, it is no help to that.
      if (chain.length >= kLongChain && chain.slack >= bases[rank % ranks + 1]) break;
      rank = TwoAbove(instance, rank);
      if (rank == first) break;
    }
    if (chain.slack < 0) break;
  }
  std::ranges::sort(chains, {}, &Chain::Looseness);
  chains.resize(std::min<size_t>(chains.size(), kMostRankSets));
  return chains;
}

}  // namespace

RankSets::RankSets(const GolfInstance& instance) : by_rank_(instance.ranks() + 1) {
  for (Chain chain : TightChains(instance)) {
    const size_t set = ranks_.size();
    ranks_.emplace_back();
    for (int rank = chain.first; chain.length-- > 0; rank = TwoAbove(instance, rank)) {
      ranks_[set].push_back(rank);
      by_rank_[rank].cards.of[set] = 1;
      for (const int top : instance.table().TopsFor(rank)) by_rank_[top].bases.of[set] = 1;
    }
  }
  for (Roles& roles : by_rank_) {
    roles.slack = roles.bases - roles.cards;
    roles.less_bases = Counts() - roles.bases;
  }
}

}  // namespace dealproof::certificate
