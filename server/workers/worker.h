// CaDiCaL in a process of its own.
//
// While it simplifies or collects clauses, CaDiCaL does not ask whether to stop, for up to a second
// for each million clauses. Nor does it survive every failed allocation. So a large CNF goes to a
// worker, which is killed to stop it and takes nothing with it if it dies. The answers, models and
// proofs are those that this process would give.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "solver/sat/sat_solver.h"

namespace dealproof {

struct SatWorkerPolicy {
  // A program that begins with ServeIfSatWorker. Empty: no workers.
  std::string program;
  // Below this, CaDiCaL stops within about 50 ms by itself.
  int64_t fewest_clauses = 100'000;
  // Told of each change in a worker's memory, on the thread that uses the worker.
  void (*count_memory)(int64_t bytes) = nullptr;
};

// A worker, or CaDiCaL in this process if the policy keeps such a CNF here or no worker can be
// started. A worker dies with the calling thread. Its solver throws std::bad_alloc if it runs out
// of memory or is killed.
std::unique_ptr<SatSolver> NewSatSolver(const SatWorkerPolicy& policy,
                                        const SatSolver::Setup& setup);

// In a worker, does its work and exits. Otherwise it does nothing.
void ServeIfSatWorker(const char* program_name);

}  // namespace dealproof
