#include "solver/sat/cadical_solver.h"

#include <algorithm>
#include <cadical.hpp>
#include <mutex>
#include <utility>
#include <vector>

namespace dealproof {
namespace {

constexpr int kSatisfiableStatus = 10;
constexpr int kUnsatisfiableStatus = 20;
constexpr uint64_t kHighestOption = 2'000'000'000;

// CaDiCaL's constructor and set() write to a table that all solvers share.
std::mutex options_mutex;

// Not every version reports its conflicts, so the learned clauses stand in for them.
class Cadical final : public SatSolver, CaDiCaL::Terminator, CaDiCaL::Learner {
 public:
  explicit Cadical(const Setup& setup);

  void AddClause(std::span<const Literal> clause) override;
  Result Solve(std::span<const Literal> assumptions, uint64_t conflicts,
               const std::function<bool()>& stop) override;
  Model TakeModel(int variables) override;
  uint64_t conflicts() const override { return conflicts_; }

 private:
  bool terminate() override { return stopped_ = stopped_ || (stop_ && (*stop_)()); }
  bool learning(int /*size*/) override {
    ++conflicts_;
    return false;
  }
  void learn(int /*literal*/) override {}

  CaDiCaL::Solver solver_;
  const std::function<bool()>* stop_ = nullptr;
  bool stopped_ = false;
  uint64_t conflicts_ = 0;
};

Cadical::Cadical(const Setup& setup) {
  // A version ignores the options that it does not have.
  solver_.set("quiet", 1);
  solver_.set("factor", 0);  // It would take variable numbers for itself.
  solver_.set("seed", static_cast<int>(setup.seed % kHighestOption));
  solver_.set("lucky", 0);  // No constant assignment satisfies these CNFs.
  if (setup.aim == Aim::kModel) {
    solver_.set("stabilizeonly", 1);
    solver_.set("phase", 0);
  }
  if (setup.proof) {
    solver_.set("binary", 0);
    solver_.trace_proof(setup.proof, "proof");
  }
  solver_.connect_terminator(this);
  solver_.connect_learner(this);
}

void Cadical::AddClause(std::span<const Literal> clause) {
  for (const Literal literal : clause) solver_.add(literal.dimacs());
  solver_.add(0);
}

SatSolver::Result Cadical::Solve(std::span<const Literal> assumptions, uint64_t conflicts,
                                 const std::function<bool()>& stop) {
  if (std::ranges::find(assumptions, kFalse) != assumptions.end()) return Result::kUnsatisfiable;
  stop_ = &stop;
  stopped_ = false;
  int status = 0;
  do {
    for (const Literal literal : assumptions) {
      if (literal != kTrue) solver_.assume(literal.dimacs());
    }
    const uint64_t share = std::min(conflicts, kHighestOption);
    const uint64_t share_spent = conflicts_ + share;
    solver_.limit("conflicts", static_cast<int>(share));
    status = solver_.solve();
    if ((status == 0 && !stopped_) || conflicts_ > share_spent) {
      conflicts_ = share_spent;
    }
    conflicts -= share;
  } while (status == 0 && !stopped_ && conflicts > 0);
  stop_ = nullptr;
  if (status == kSatisfiableStatus) return Result::kSatisfiable;
  return status == kUnsatisfiableStatus ? Result::kUnsatisfiable : Result::kUnknown;
}

Model Cadical::TakeModel(int variables) {
  std::vector<bool> values(variables + 1);
  const int in_clauses = std::min(variables, solver_.vars());
  for (int variable = 1; variable <= in_clauses; ++variable) {
    values[variable] = solver_.val(variable) > 0;
  }
  return Model(std::move(values));
}

}  // namespace

std::unique_ptr<SatSolver> NewCadical(const SatSolver::Setup& setup) {
  const std::scoped_lock lock(options_mutex);
  return std::make_unique<Cadical>(setup);
}

std::string CadicalVersion() { return std::string("CaDiCaL ") + CaDiCaL::Solver::version(); }

}  // namespace dealproof
