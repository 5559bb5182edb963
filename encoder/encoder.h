// The interface of every encoding: a function that writes the CNF, and returns its decoder.
#pragma once

#include <memory>

#include "encoder/cnf.h"
#include "games/rules/instance.h"

namespace dealproof {

enum class Goal {
  kWin,    // The models are wins.
  kScore,  // The models are legal play orders, among them a best one.
};

inline constexpr int kNoHoldLimit = 0;

struct EncodingRequest {
  Goal goal = Goal::kWin;
  bool symmetry_breaking = true;
  int hold_limit = kNoHoldLimit;  // For `holding`: no card stays in hand for this many turns.
};

// The instance must outlive it.
class Decoder {
 public:
  virtual ~Decoder() = default;

  virtual PlayOrder Decode(const Model& model) const = 0;

  // Under Goal::kScore, literals to assume. The second is for Golf, and goes with no cards left.
  virtual Literal CardsLeftAtMost(int /*cards*/) const { return kTrue; }
  virtual Literal DrawsAtMost(int /*draws*/) const { return kTrue; }
};

// Gives the same variables and clauses, in the same order, whenever its arguments are the same.
template <typename Deal>
using Encoder = std::unique_ptr<Decoder>(const Deal&, const EncodingRequest&, Cnf&);

}  // namespace dealproof
