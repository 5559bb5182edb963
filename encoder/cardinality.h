// Constraints on how many literals are true.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "encoder/cnf.h"

namespace dealproof {

// These two use the CNF's choice of at-most-one encoding.
void AddAtMostOne(Cnf& cnf, std::span<const Literal> literals);
void AddExactlyOne(Cnf& cnf, std::span<const Literal> literals);

// A sum in unary, built as a totalizer: a balanced tree of additions.
class Count {
 public:
  enum class Kind {
    kExact,
    kUpperBound,  // May overstate the sum, so it serves only to limit it. Half the clauses.
  };
  static constexpr int kNoCap = std::numeric_limits<int>::max();

  Count() = default;  // Zero.
  // AtLeast() of the result may be asked only up to `cap`, which the terms must reach too.
  static Count Of(Cnf& cnf, std::span<const Literal> literals, int cap = kNoCap,
                  Kind kind = Kind::kExact);
  static Count Sum(Cnf& cnf, std::vector<Count> terms, int cap = kNoCap, Kind kind = Kind::kExact);

  // Requires the terms to add up to `total`. All are exact, and have no cap.
  static void RequireSum(Cnf& cnf, std::vector<Count> terms, const Count& total);
  static Count Constant(int number);

  // For an exact count with no cap, of so many literals: how many are false.
  Count Complement(int literals) const;

  int most() const { return static_cast<int>(at_least_.size()); }
  Literal AtLeast(int count) const {
    if (count <= 0) return kTrue;
    return count > most() ? kFalse : at_least_[count - 1];
  }
  Literal AtMost(int count) const { return ~AtLeast(count + 1); }

 private:
  static Count Add(Cnf& cnf, const Count& a, const Count& b, int cap, Kind kind);

  Literals at_least_;
};

}  // namespace dealproof
