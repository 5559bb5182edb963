// CaDiCaL in a process of its own.
//
// While it simplifies or collects clauses, CaDiCaL does not ask whether to stop, for up to a second
// for each million clauses. Nor does it survive every failed allocation. So a large CNF goes to a
// worker, which is killed to stop it and takes nothing with it if it dies. The answers, models and
// proofs are those that this process would give.
#pragma once

#include <cstdint>
#include <functional>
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

// While nothing is being solved.
void SetSatWorkerPolicy(SatWorkerPolicy policy);

// Null if the policy keeps such a CNF in this process, or no worker can be started. The worker dies
// with the calling thread. While clauses are added, `check` is called often, and stops that by
// throwing. The solver throws std::bad_alloc if the worker runs out of memory or is killed.
std::unique_ptr<SatSolver> StartSatWorker(const SatSolver::Setup& setup, int64_t clauses,
                                          std::function<void()> check);

// In a worker, does its work and exits. Otherwise it does nothing.
void ServeIfSatWorker(const char* program_name);

}  // namespace dealproof
