#include "solver/sat/sat_solver.h"

#include <unistd.h>

#include <algorithm>
#include <cadical.hpp>
#include <cstdlib>
#include <mutex>
#include <string_view>
#include <utility>
#include <vector>

namespace dealproof {
namespace {

constexpr int kSatisfiableStatus = 10;
constexpr int kUnsatisfiableStatus = 20;
constexpr uint64_t kHighestOption = 2'000'000'000;

// CaDiCaL's constructor and set() write to a table that all solvers share.
std::mutex options_mutex;

// Every solver reads CADICAL* variables. They would change what a seed gives, and one of them
// aborts the process at the second solver. They are dropped before main(), while there is one
// thread.
bool DropCadicalVariables() noexcept {
  std::vector<std::string> names;
  for (char** entry = environ; entry && *entry; ++entry) {
    const std::string_view text = *entry;
    if (text.starts_with("CADICAL")) names.emplace_back(text.substr(0, text.find('=')));
  }
  for (const std::string& name : names) unsetenv(name.c_str());
  return true;
}
[[maybe_unused]] const bool kEnvironmentIsClean = DropCadicalVariables();

}  // namespace

// Not every version reports its conflicts, so the learned clauses stand in for them.
struct SatSolver::Backend : CaDiCaL::Terminator, CaDiCaL::Learner {
  bool terminate() override { return stopped = stopped || (stop && (*stop)()); }
  bool learning(int /*size*/) override {
    ++conflicts;
    return false;
  }
  void learn(int /*literal*/) override {}

  CaDiCaL::Solver solver;
  const std::function<bool()>* stop = nullptr;
  bool stopped = false;
  uint64_t conflicts = 0;
};

SatSolver::SatSolver(Aim aim, uint64_t seed, std::FILE* proof) {
  const std::scoped_lock lock(options_mutex);
  backend_ = std::make_unique<Backend>();
  CaDiCaL::Solver& solver = backend_->solver;
  // A version ignores the options that it does not have.
  solver.set("quiet", 1);
  solver.set("factor", 0);  // It would take variable numbers for itself.
  solver.set("seed", static_cast<int>(seed % kHighestOption));
  solver.set("lucky", 0);  // No constant assignment satisfies these CNFs.
  if (aim == Aim::kModel) {
    solver.set("stabilizeonly", 1);
    solver.set("phase", 0);
  }
  if (proof) {
    solver.set("binary", 0);
    solver.trace_proof(proof, "proof");
  }
  solver.connect_terminator(backend_.get());
  solver.connect_learner(backend_.get());
}

SatSolver::~SatSolver() = default;

std::string SatSolver::Version() { return std::string("CaDiCaL ") + CaDiCaL::Solver::version(); }

void SatSolver::AddClause(std::span<const Literal> clause) {
  for (const Literal literal : clause) backend_->solver.add(literal.dimacs());
  backend_->solver.add(0);
}

SatSolver::Result SatSolver::Solve(std::span<const Literal> assumptions, uint64_t conflicts,
                                   const std::function<bool()>& stop) {
  if (std::ranges::find(assumptions, kFalse) != assumptions.end()) return Result::kUnsatisfiable;
  Backend& backend = *backend_;
  backend.stop = &stop;
  backend.stopped = false;
  int status = 0;
  do {
    for (const Literal literal : assumptions) {
      if (literal != kTrue) backend.solver.assume(literal.dimacs());
    }
    const uint64_t share = std::min(conflicts, kHighestOption);
    const uint64_t share_spent = backend.conflicts + share;
    backend.solver.limit("conflicts", static_cast<int>(share));
    status = backend.solver.solve();
    if ((status == 0 && !backend.stopped) || backend.conflicts > share_spent) {
      backend.conflicts = share_spent;
    }
    conflicts -= share;
  } while (status == 0 && !backend.stopped && conflicts > 0);
  backend.stop = nullptr;
  if (status == kSatisfiableStatus) return Result::kSatisfiable;
  return status == kUnsatisfiableStatus ? Result::kUnsatisfiable : Result::kUnknown;
}

Model SatSolver::TakeModel(int variables) {
  std::vector<bool> values(variables + 1);
  const int in_clauses = std::min(variables, backend_->solver.vars());
  for (int variable = 1; variable <= in_clauses; ++variable) {
    values[variable] = backend_->solver.val(variable) > 0;
  }
  return Model(std::move(values));
}

uint64_t SatSolver::conflicts() const { return backend_->conflicts; }

}  // namespace dealproof
