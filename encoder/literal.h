// A variable, its negation, or a constant. The constants let an encoding state a rule once, and
// leave it to the CNF to drop what a time window or the deal already settles.
#pragma once

#include <compare>
#include <cstdlib>
#include <limits>
#include <utility>
#include <vector>

namespace dealproof {

class Literal {
 public:
  constexpr Literal() = default;  // False.
  static constexpr Literal FromDimacs(int code) { return Literal(code); }
  static constexpr Literal Constant(bool value) { return Literal(value ? kTrueCode : -kTrueCode); }

  constexpr Literal operator~() const { return Literal(-code_); }
  constexpr bool constant() const { return code_ == kTrueCode || code_ == -kTrueCode; }
  constexpr int dimacs() const { return code_; }  // Not of a constant.

  auto operator<=>(const Literal&) const = default;

 private:
  static constexpr int kTrueCode = std::numeric_limits<int>::max();

  constexpr explicit Literal(int code) : code_(code) {}

  int code_ = -kTrueCode;
};

inline constexpr Literal kTrue = Literal::Constant(true);
inline constexpr Literal kFalse = Literal::Constant(false);

using Literals = std::vector<Literal>;

// A value for every variable.
class Model {
 public:
  // Indexed by variable, from 1.
  explicit Model(std::vector<bool> values) : values_(std::move(values)) {}

  bool operator[](Literal literal) const {
    if (literal.constant()) return literal == kTrue;
    return values_[std::abs(literal.dimacs())] == (literal.dimacs() > 0);
  }

 private:
  std::vector<bool> values_;
};

}  // namespace dealproof
