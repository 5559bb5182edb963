// 3SAT to Golf, after Iwamoto, "Computational Complexity of Generalized Golf Solitaire".
//
// Each variable has three columns, one for each occurrence, with a card of that clause's rank in
// the second row. The first stock cards each let the player uncover a variable's positive column or
// its negative ones. The next starts a run through the ranks of all clauses, which a player who may
// draw only when stuck cannot put off. Only that run reaches the target card, which lies on the one
// way to clear the rest. A formula of n variables in restricted form gives 30n + 8 cards.
#pragma once

#include "games/reductions/formula.h"

namespace dealproof {

class ThreeSatReduction {
 public:
  // Takes any formula, and rewrites it into the restricted form first.
  explicit ThreeSatReduction(Formula formula, const InstanceLimits& limits = {});

  // A full deck of four suits, in six rows.
  const GolfInstance& instance() const { return instance_; }
  GolfPlayOrder Forward(const Assignment& assignment) const;
  Assignment Backward(const GolfPlayOrder& moves) const;

 private:
  Formula source_;
  Restriction restriction_;
  Formula padded_;
  GolfInstance instance_;
};

}  // namespace dealproof
