// Formulas in conjunctive normal form, and the restricted form that the Golf reduction needs: every
// variable occurs once positive and twice negative, and every clause has two or three literals.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/reductions/reduction.h"

namespace dealproof {

struct Formula {
  int variables = 0;
  std::vector<std::vector<int>> clauses;  // A literal is a variable from 1, or its negation.

  bool operator==(const Formula&) const = default;
};

using Assignment = std::vector<bool>;  // The value of variable v is at v - 1.

// DIMACS CNF, with or without SATLIB's trailer.
Formula ReadFormula(std::string_view utf8, const InstanceLimits& limits = {});
std::string WriteFormula(const Formula& formula);

// Literals, bare or as a SAT solver prints them. A variable left out is false.
Assignment ReadAssignment(std::string_view utf8, const Formula& formula);
std::string WriteAssignment(const Assignment& assignment);

inline bool IsTrue(int literal, const Assignment& assignment) {
  return literal > 0 ? assignment[literal - 1] : !assignment[-literal - 1];
}

// The index of the first clause with no true literal.
std::optional<size_t> FalseClause(const Formula& formula, const Assignment& assignment);

bool IsRestricted(const Formula& formula);

// A formula in restricted form with about 4/3 as many clauses as variables. Nearly all such
// formulas are satisfiable, so Plant::kNo grows one from a contradiction, around which it adds
// random clauses.
Generated<Formula, Assignment> RandomRestrictedFormula(int variables, Plant plant, uint64_t seed,
                                                       const InstanceLimits& limits = {});

// A formula in restricted form that is satisfiable exactly when the given one is. One that is in
// that form already stays as it is.
class Restriction {
 public:
  explicit Restriction(const Formula& source);

  const Formula& formula() const { return formula_; }
  // Each takes a satisfying assignment to a satisfying assignment.
  Assignment Forward(Assignment source) const;
  Assignment Backward(const Assignment& restricted) const;

 private:
  int ShortenClauses(const Formula& source);
  void SplitVariable(int variable, const std::vector<int*>& occurrences,
                     std::vector<std::vector<int>>& links);

  int source_variables_;
  Formula formula_;
  // Shortening adds variables after the source's. Each stands for the disjunction of two literals.
  std::vector<std::pair<int, int>> disjunctions_;
  // Per variable of formula_: the literal of the shortened formula that it equals.
  std::vector<int> meaning_;
};

}  // namespace dealproof
