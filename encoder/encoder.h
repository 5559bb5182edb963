// The interface of every encoding: a function that writes the CNF, and returns its decoder.
#pragma once

#include <limits>
#include <memory>

#include "encoder/cnf.h"
#include "games/rules/instance.h"

namespace dealproof {

enum class Goal {
  kWin,    // The models are wins.
  kScore,  // The models are legal play orders, among them a best one.
};

inline constexpr int kNoHoldLimit = 0;
inline constexpr int kNoHorizon = std::numeric_limits<int>::max();

struct EncodingRequest {
  Goal goal = Goal::kWin;
  bool symmetry_breaking = true;
  // For `holding`, and The Game's `time-indexed` on monotone piles: no card stays in hand for this
  // many turns. A limit makes either restricted.
  int hold_limit = kNoHoldLimit;
  // For `free-piles`: only the first so many moves. Having no model still proves a loss.
  int horizon = kNoHorizon;
  // The encoding may leave clauses out, for Decoder::Refine to add when a model breaks them.
  bool lazy = false;
};

// The instance must outlive it.
class Decoder {
 public:
  virtual ~Decoder() = default;

  // Under EncodingRequest::lazy, adds clauses of the whole encoding, or ones that follow from it.
  // Only a model for which it adds none may be decoded. `cnf` is the one that was written to.
  virtual void Refine(const Model& /*model*/, Cnf& /*cnf*/) {}

  virtual PlayOrder Decode(const Model& model) const = 0;

  // Under Goal::kScore, literals to assume. The second is for Golf, and goes with no cards left.
  virtual Literal CardsLeftAtMost(int /*cards*/) const { return kTrue; }
  virtual Literal DrawsAtMost(int /*draws*/) const { return kTrue; }
};

// Gives the same variables and clauses, in the same order, whenever its arguments are the same.
template <typename Deal>
using Encoder = std::unique_ptr<Decoder>(const Deal&, const EncodingRequest&, Cnf&);

}  // namespace dealproof
