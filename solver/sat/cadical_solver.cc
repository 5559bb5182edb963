#include "solver/sat/cadical_solver.h"

#include <algorithm>
#include <array>
#include <cadical.hpp>
#include <mutex>
#include <string_view>
#include <utility>
#include <vector>

#include "games/rules/input_error.h"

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
  for (const auto& [name, value] : setup.options) solver_.set(name.c_str(), value);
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

void CheckCadicalOptions(const SatSolver::Options& options) {
  // The others print, change the proof's format, or number variables of their own.
  constexpr auto kTuning = std::to_array<std::string_view>(
      {"bump",         "chrono",    "compact",  "congruence", "decompose",  "deduplicate",
       "eagersubsume", "elim",      "ema",      "flush",      "forcephase", "inprocessing",
       "instantiate",  "lucky",     "minimize", "phase",      "probe",      "reduce",
       "reluctant",    "rephase",   "restart",  "reverse",    "score",      "shrink",
       "shuffle",      "stabilize", "subsume",  "sweep",      "target",     "ternary",
       "transred",     "vivify",    "walk"});
  constexpr const char* kField = "options.sat_options";
  if (options.empty()) return;
  const std::scoped_lock lock(options_mutex);
  CaDiCaL::Solver solver;
  for (const auto& [name, value] : options) {
    if (name != name.c_str() || !CaDiCaL::Solver::is_valid_option(name.c_str())) {
      throw InputError(kField, fmt::format("{} has no option {}", CadicalVersion(), Quoted(name)));
    }
    if (std::ranges::none_of(kTuning, [&](auto family) { return name.starts_with(family); })) {
      throw InputError(kField, Quoted(name) + " is not among the options that tune the search");
    }
    solver.set(name.c_str(), value);
    if (const int nearest = solver.get(name.c_str()); nearest != value) {
      throw InputError(kField, fmt::format("'{}' is at {} {}, not {}", name,
                                           nearest < value ? "most" : "least", nearest, value));
    }
  }
}

std::string CadicalVersion() { return std::string("CaDiCaL ") + CaDiCaL::Solver::version(); }

}  // namespace dealproof
