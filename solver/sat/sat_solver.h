// The one wrapper of CaDiCaL, for versions 1.5 to 3.0.
#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "encoder/cnf.h"

namespace dealproof {

class SatSolver : public ClauseSink {
 public:
  enum class Result { kUnknown, kSatisfiable, kUnsatisfiable };

  // What to tune the search for.
  enum class Aim { kEitherAnswer, kModel };

  // A DRAT proof goes to `proof` as text. The file must outlive the solver.
  SatSolver(Aim aim, uint64_t seed, std::FILE* proof = nullptr);
  ~SatSolver() override;

  static std::string Version();

  void AddClause(std::span<const Literal> clause) override;

  // Gives up after `conflicts` more conflicts, or when `stop`, which is asked often, says so.
  Result Solve(std::span<const Literal> assumptions, uint64_t conflicts,
               const std::function<bool()>& stop);

  // Straight after kSatisfiable.
  Model TakeModel(int variables);
  uint64_t conflicts() const;

 private:
  struct Backend;

  std::unique_ptr<Backend> backend_;
};

}  // namespace dealproof
