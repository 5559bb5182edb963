// Counting that the rules imply but that a solver is slow to find: as many tableau cards land on a
// rank as there are cards of that rank that carry one. A rank's cards divide between the ranks
// that they go on, so unit propagation carries a shortage along the whole line of ranks.
//
//   OnRank(node, top)   the node lands on a card of rank `top`
//   Carries(card)       a tableau card lands on this card
//
// The encoding ties both to its own variables.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "encoder/cardinality.h"
#include "encoder/golf/outlook.h"

namespace dealproof {

class RankCounts {
 public:
  // `names` are by card, and `played` says of each node whether it is ever played.
  RankCounts(const GolfOutlook& deal, std::span<const std::string> names,
             std::span<const Literal> played, Cnf& cnf);

  Literal OnRank(int node, int top) const;
  Literal Carries(int card) const { return carries_[card]; }
  Literal CardsLeftAtMost(int cards) const { return left_.AtMost(cards); }

 private:
  void EachPlayedNodeLandsOnOneRank(std::span<const std::string> names,
                                    std::span<const Literal> played, Cnf& cnf);
  void RanksCarryWhatLandsOnThem(std::span<const Literal> played, Cnf& cnf);

  const GolfOutlook& deal_;
  std::vector<Literals> on_rank_;  // By node, in the order of tops_for().
  Literals carries_;
  Count left_;
};

}  // namespace dealproof
