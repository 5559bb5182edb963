#include "encoder/golf/rank_counts.h"

#include <algorithm>
#include <utility>

namespace dealproof {

RankCounts::RankCounts(const GolfOutlook& deal, std::span<const std::string> names,
                       std::span<const Literal> played, Cnf& cnf)
    : deal_(deal) {
  int64_t pairs = 0;
  for (int node = 0; node < deal.nodes(); ++node) {
    pairs += std::ssize(deal.nodes_of_rank(deal.rank(node)));
  }
  cnf.Expect(pairs);
  for (int card = 0; card < deal.cards(); ++card) {
    carries_.push_back(cnf.Variable("a tableau card lands on {}", names[card]));
    if (card < deal.nodes()) cnf.Add({~carries_[card], played[card]});
  }
  EachPlayedNodeLandsOnOneRank(names, played, cnf);
  RanksCarryWhatLandsOnThem(played, cnf);
}

Literal RankCounts::OnRank(int node, int top) const {
  const std::span<const int> tops = deal_.tops_for(deal_.rank(node));
  const auto found = std::ranges::find(tops, top);
  return found == tops.end() ? kFalse : on_rank_[node][found - tops.begin()];
}

// A node that must be played and has two ranks to land on needs only one variable.
void RankCounts::EachPlayedNodeLandsOnOneRank(std::span<const std::string> names,
                                              std::span<const Literal> played, Cnf& cnf) {
  for (int node = 0; node < deal_.nodes(); ++node) {
    const std::span<const int> tops = deal_.tops_for(deal_.rank(node));
    Literals& choices = on_rank_.emplace_back();
    for (const int top : tops) {
      const bool implied = deal_.must_win() && tops.size() <= 2 && top == tops.back();
      choices.push_back(!implied          ? cnf.Variable("{} lands on rank {}", names[node], top)
                        : choices.empty() ? kTrue
                                          : ~choices.front());
    }
    if (deal_.must_win() && !tops.empty() && tops.size() <= 2) continue;
    Literals fates = choices;
    fates.push_back(~played[node]);
    AddExactlyOne(cnf, fates);
  }
}

void RankCounts::RanksCarryWhatLandsOnThem(std::span<const Literal> played, Cnf& cnf) {
  const auto count = [&](std::span<const int> cards, const auto& literal_of) {
    Literals literals;
    for (const int card : cards) literals.push_back(literal_of(card));
    return Count::Of(cnf, literals);
  };
  const int ranks = deal_.instance().ranks();
  std::vector<std::vector<Count>> landing_on(ranks + 1);
  std::vector<Count> left;
  for (int rank = 1; rank <= ranks; ++rank) {
    const std::span<const int> nodes = deal_.nodes_of_rank(rank);
    const std::span<const int> tops = deal_.tops_for(rank);
    const int size = static_cast<int>(nodes.size());
    std::vector<Count> fates = {count(nodes, [&](int node) { return ~played[node]; })};
    left.push_back(fates.front());
    const bool two_ways = deal_.must_win() && tops.size() == 2;
    for (const int top : tops) {
      fates.push_back(two_ways && top == tops.back()
                          ? fates.back().Complement(size)
                          : count(nodes, [&](int node) { return OnRank(node, top); }));
      landing_on[top].push_back(fates.back());
    }
    if (!two_ways) Count::RequireSum(cnf, std::move(fates), Count::Constant(size));
  }
  for (int top = 0; top <= ranks; ++top) {
    const Count supply = count(deal_.cards_of_rank(top), [&](int card) { return Carries(card); });
    Count::RequireSum(cnf, std::move(landing_on[top]), supply);
  }
  left_ = Count::Sum(cnf, std::move(left));
}

}  // namespace dealproof
