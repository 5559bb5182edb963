#include "encoder/golf/landings.h"

#include <absl/container/btree_map.h>

#include <algorithm>
#include <utility>

namespace dealproof {

Landings::Landings(const GolfOutlook& deal, const RankCounts& counts,
                   std::span<const std::string> names,
                   const std::function<bool(int node, int on)>& possible, Cnf& cnf)
    : deal_(deal) {
  std::vector<Literals> carried(deal.cards());
  absl::btree_map<std::pair<int, int>, Literals> either_way;
  for (int node = 0; node < deal.nodes(); ++node) {
    for (const int top : deal.tops_for(deal.rank(node))) {
      Literals choices = {~counts.OnRank(node, top)};
      for (const int on : deal.cards_of_rank(top)) {
        cnf.Step();
        if (on == node || !possible(node, on)) continue;
        const Literal chosen = cnf.Variable("{} lands on {}", names[node], names[on]);
        choices.push_back(chosen);
        carried[on].push_back(chosen);
        either_way[std::minmax(node, on)].push_back(chosen);
        landings_.push_back({node, on, chosen});
      }
      AddExactlyOne(cnf, choices);
    }
  }
  for (int card = 0; card < deal.cards(); ++card) {
    carried[card].push_back(~counts.Carries(card));
    AddExactlyOne(cnf, carried[card]);
  }
  for (const auto& [cards, ways] : either_way) {
    joints_.push_back({cards.first, cards.second, cnf.AnyOf(ways)});
  }
}

std::vector<int> Landings::Chains(const Model& model) const {
  constexpr int kNone = -1;
  std::vector<int> carried(deal_.cards(), kNone);
  for (const auto& [node, on, chosen] : landings_) {
    if (model[chosen]) carried[on] = node;
  }
  std::vector<int> order;
  for (int run = 0; run <= deal_.draws(); ++run) {
    for (int card = deal_.base(run); card != kNone; card = carried[card]) order.push_back(card);
  }
  return order;
}

}  // namespace dealproof
