// An incremental SAT solver, in this process or in one of its own.
#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "encoder/cnf.h"

namespace dealproof {

class SatSolver : public ClauseSink {
 public:
  enum class Result { kUnknown, kSatisfiable, kUnsatisfiable };

  using Options = std::map<std::string, int>;  // By the solver's own names.

  struct Setup {
    uint64_t seed = 0;
    std::FILE* proof = nullptr;   // Takes a DRAT proof as text, and must outlive the solver.
    int64_t clauses = 0;          // How many will be added.
    std::function<void()> check;  // For a solver that waits outside Solve. It stops by throwing.
    Options options;
  };

  // Gives up after `conflicts` more conflicts, or when `stop`, which is asked often, says so. A
  // solver that was stopped is of no further use.
  virtual Result Solve(std::span<const Literal> assumptions, uint64_t conflicts,
                       const std::function<bool()>& stop) = 0;

  // Straight after kSatisfiable.
  virtual Model TakeModel(int variables) = 0;
  virtual uint64_t conflicts() const = 0;
};

using SatFactory = std::function<std::unique_ptr<SatSolver>(const SatSolver::Setup&)>;

}  // namespace dealproof
