// One question put to SAT: it builds CNFs and runs solvers within a budget, and keeps the
// statistics.
#pragma once

#include <algorithm>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "solver/answer.h"
#include "solver/sat/plan.h"
#include "solver/sat/sat_solver.h"

namespace dealproof {

// Unwinds a job that has reached a limit. It never leaves solver/sat.
struct Stopped {
  Limit limit;
};

// Runs `work`, and says what limit ended it, if any. Running out of memory is one.
Limit UntilStopped(const std::function<void()>& work);

struct Encoded {
  std::unique_ptr<Cnf> cnf;
  std::unique_ptr<Decoder> decoder;
};

// Keeps the clauses of a small CNF until there is a solver for them, and then passes all on.
class WaitingClauses final : public ClauseSink {
 public:
  bool whole() const { return whole_; }
  bool passing_on() const { return next_ != nullptr; }

  void AddClause(std::span<const Literal> clause) override;
  void PassOn(ClauseSink& next);

 private:
  Literals literals_;  // Each clause ends with kFalse.
  bool whole_ = true;
  ClauseSink* next_ = nullptr;
};

// An attempt whose CNF a solver can hold within the memory limit.
struct Fitted : Attempt {
  int64_t clauses = 0;
  // Both are set if the CNF is so small that it was kept, and need not be written again.
  std::unique_ptr<WaitingClauses> waiting;
  Encoded encoded;
};

// A CNF in a solver.
struct Loaded {
  const Encoding* encoding = nullptr;
  std::unique_ptr<WaitingClauses> waiting;  // Where the CNF writes, unless to the solver.
  Encoded encoded;
  std::unique_ptr<SatSolver> solver;
  PlayOrder moves;                            // Of the last kSatisfiable.
  std::vector<Model>* refinements = nullptr;  // Takes each model that called for more clauses.
};

// Every method that does work throws Stopped at a limit of the budget.
class SatJob {
 public:
  // `new_solver` is needed only for Load.
  SatJob(const Instance& instance, const Budget& budget, SatFactory new_solver = {})
      : instance_(instance), budget_(budget), new_solver_(std::move(new_solver)) {}

  const Instance& instance() const { return instance_; }
  const Statistics& statistics() const { return statistics_; }

  // These count clauses, and start no solver.
  std::optional<Fitted> Fit(const Attempt& attempt);
  std::optional<Fitted> FitFirst(std::span<const Attempt> plan);
  // Throws CnfTooLarge if none does.
  Fitted FirstThatFits(std::span<const Attempt> plan);
  [[noreturn]] void RefuseAsTooLarge(std::span<const Attempt> plan) const;

  Encoded Encode(const Attempt& attempt, ClauseSink& sink);
  // Takes over the CNF that was kept, if any.
  Loaded Load(Fitted& attempt, std::FILE* proof = nullptr);

  // The job's work once a share of so many more conflicts is spent.
  uint64_t After(uint64_t share) const {
    return statistics_.work + std::min(share, kNoWorkLimit - statistics_.work);
  }
  // At this much work, Solve throws Stopped, with paused() set and the solver fit to be asked
  // again.
  void PauseAt(uint64_t work) {
    pause_at_ = work;
    paused_ = false;
  }
  bool paused() const { return paused_; }

  // Refines a lazy CNF until a model needs nothing more. kUnknown means that the job's work has
  // reached `until`. `give_up` may name a further limit to stop at.
  SatSolver::Result Solve(Loaded& loaded, std::span<const Literal> assumptions, uint64_t until,
                          const std::function<Limit()>& give_up = {});

  void Check() const;

 private:
  SatSolver::Result SolveOnce(Loaded& loaded, std::span<const Literal> assumptions, uint64_t until,
                              const std::function<Limit()>& give_up);
  bool TooLarge(const CnfSize& size) const;
  void Report(const Encoding& encoding, const CnfSize& size);

  const Instance& instance_;
  const Budget& budget_;
  SatFactory new_solver_;
  Statistics statistics_ = {.engine = Engine::kSat};
  uint64_t solvers_ = 0;
  uint64_t pause_at_ = kNoWorkLimit;
  bool paused_ = false;
};

}  // namespace dealproof
