// Golf as an order of the tableau in which each card directly follows the card that it lands on.
// Cards that are never played come last. Beside the variables of GolfRuns:
//
//   Before(a, b)   node a is played before node b
//
// The order is transitive only along landings and covers. That rules out cycles, since the first
// card of a cycle would come both before and after the last, and it keeps the CNF quadratic.
#pragma once

#include <vector>

#include "encoder/golf/runs.h"

namespace dealproof {

class GolfSuccessor : public GolfRuns {
 public:
  GolfSuccessor(const GolfInstance& instance, const EncodingRequest& request, Cnf& cnf);

 private:
  Literal Before(int a, int b) const { return a < b ? before_[b][a] : ~before_[a][b]; }

  void CoveringCardsComeFirst(Cnf& cnf);
  void NothingComesBetweenALanding(Cnf& cnf) const;
  void FirstCardsComeFirst(Cnf& cnf) const;
  void PreferredCardsGoFirst(Cnf& cnf) const;

  std::vector<Literals> before_;  // before_[b][a] for a < b.
};

}  // namespace dealproof
