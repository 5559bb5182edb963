// Each played node lands directly on a card of its own. Beside the variables of RankCounts:
//
//   Landing::chosen   the node lands on the card
//   Joint::made       one of the two cards lands on the other
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "encoder/golf/outlook.h"
#include "encoder/golf/rank_counts.h"

namespace dealproof {

struct Landing {
  int node;
  int on;  // A node or a base.
  Literal chosen;
};

// Most of what follows from a landing is the same whichever card is on top, and is said once.
struct Joint {
  int node;
  int other;  // A later node, or a base.
  Literal made;
};

class Landings {
 public:
  // `possible` is asked only of a node and another card that it fits on. `names` are by card.
  Landings(const GolfOutlook& deal, const RankCounts& counts, std::span<const std::string> names,
           const std::function<bool(int node, int on)>& possible, Cnf& cnf);

  std::span<const Landing> all() const { return landings_; }
  std::span<const Joint> joints() const { return joints_; }

  // Each base, followed by the chain of nodes that lies on it.
  std::vector<int> Chains(const Model& model) const;

 private:
  const GolfOutlook& deal_;
  std::vector<Landing> landings_;
  std::vector<Joint> joints_;
};

}  // namespace dealproof
