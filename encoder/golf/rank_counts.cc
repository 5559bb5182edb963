#include "encoder/golf/rank_counts.h"

#include <algorithm>
#include <utility>

namespace dealproof {

RankCounts::RankCounts(const GolfOutlook& deal, std::span<const Literal> played, Cnf& cnf)
    : deal_(deal) {
  int64_t pairs = 0;
  for (int node = 0; node < deal.nodes(); ++node) {
    pairs += std::ssize(deal.nodes_of_rank(deal.rank(node)));
  }
  cnf.Expect(pairs);
  for (int card = 0; card < deal.cards(); ++card) {
    carries_.push_back(cnf.Variable("a tableau card lands on {}", deal.name(card)));
    if (card < deal.nodes()) cnf.Add({~carries_[card], played[card]});
  }
  EachPlayedNodeLandsOnOneRank(played, cnf);
  RanksCarryWhatLandsOnThem(played, cnf);
}

Literal RankCounts::OnRank(int node, int top) const {
  const std::span<const int> tops = deal_.tops_for(deal_.rank(node));
  return on_rank_[node][std::ranges::find(tops, top) - tops.begin()];
}

void RankCounts::EachPlayedNodeLandsOnOneRank(std::span<const Literal> played, Cnf& cnf) {
  for (int node = 0; node < deal_.nodes(); ++node) {
    Literals choices;
    for (const int top : deal_.tops_for(deal_.rank(node))) {
      choices.push_back(cnf.Variable("{} lands on rank {}", deal_.name(node), top));
    }
    on_rank_.push_back(choices);
    choices.push_back(~played[node]);
    AddExactlyOne(cnf, choices);
  }
}

void RankCounts::RanksCarryWhatLandsOnThem(std::span<const Literal> played, Cnf& cnf) {
  const auto count = [&](std::span<const int> cards, const auto& literal_of) {
    Literals literals;
    for (const int card : cards) literals.push_back(literal_of(card));
    return Count::Of(cnf, literals);
  };
  const int ranks = deal_.instance().rules().ranks;
  std::vector<std::vector<Count>> landing_on(ranks + 1);
  std::vector<Count> left;
  for (int rank = 1; rank <= ranks; ++rank) {
    const std::span<const int> nodes = deal_.nodes_of_rank(rank);
    std::vector<Count> fates = {count(nodes, [&](int node) { return ~played[node]; })};
    left.push_back(fates.front());
    for (const int top : deal_.tops_for(rank)) {
      fates.push_back(count(nodes, [&](int node) { return OnRank(node, top); }));
      landing_on[top].push_back(fates.back());
    }
    const int size = static_cast<int>(nodes.size());
    const Count all = Count::Sum(cnf, std::move(fates), size + 1);
    cnf.Add({all.AtLeast(size)});
    cnf.Add({all.AtMost(size)});
  }
  for (int top = 0; top <= ranks; ++top) {
    const Count supply = count(deal_.cards_of_rank(top), [&](int card) { return Carries(card); });
    const Count demand = Count::Sum(cnf, std::move(landing_on[top]), supply.most() + 1);
    for (int cards = 1; cards <= supply.most() + 1; ++cards) {
      cnf.Add({~demand.AtLeast(cards), supply.AtLeast(cards)});
      cnf.Add({demand.AtLeast(cards), ~supply.AtLeast(cards)});
    }
  }
  left_ = Count::Sum(cnf, std::move(left));
}

}  // namespace dealproof
