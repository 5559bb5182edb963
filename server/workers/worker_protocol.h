// What passes between a SAT worker process and the process that started it. Both run the same
// program, so structs cross the socket as they lie in memory.
#pragma once

#include <cstdint>

#include "solver/sat/sat_solver.h"

namespace dealproof::sat_worker {

// A program started under this name is a worker.
inline constexpr const char* kName = "dealproof-sat";
inline constexpr int kSocket = 0;
inline constexpr int kProofFile = 3;
// The exit code of a worker that ran out of memory, or of disk for its proof.
inline constexpr int kOutOfRoom = 75;

struct Command {
  enum class Kind : uint32_t {
    kSetOption,       // Before the start. `number` is the value; the name follows, a letter to a
                      // literal.
    kStart,           // `number` is the seed. Answered by a Report.
    kStartWithProof,  // The same.
    kAddClauses,      // `literals` follow, with kFalse after each clause.
    kSolve,      // `literals` assumptions follow; `number` is the conflicts. Answered by Reports.
    kTakeModel,  // `number` is the variables. Answered by a byte for each, from 0.
  };

  Kind kind = Kind::kStart;
  uint64_t number = 0;
  uint64_t literals = 0;
};

struct Report {
  uint64_t conflicts = 0;
  SatSolver::Result result = SatSolver::Result::kUnknown;
  uint32_t last = 1;  // 0 while the solving goes on.
};

}  // namespace dealproof::sat_worker
