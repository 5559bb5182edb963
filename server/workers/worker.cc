#include "server/workers/worker.h"

#include <system_error>
#include <vector>

#include "server/workers/worker_process.h"
#include "server/workers/worker_protocol.h"
#include "solver/sat/cadical_solver.h"

namespace dealproof {
namespace {

using sat_worker::Command;
using sat_worker::Report;

constexpr size_t kLiteralsAtOnce = 16 << 10;

class WorkerSolver final : public SatSolver {
 public:
  WorkerSolver(const SatWorkerPolicy& policy, const Setup& setup)
      : process_(policy, setup.proof), checked_([check = setup.check] {
          check();
          return false;
        }) {
    for (const auto& [name, value] : setup.options) {
      Literals letters;
      for (const char letter : name) letters.push_back(Literal::FromDimacs(letter));
      Order({.kind = Command::Kind::kSetOption, .number = static_cast<uint64_t>(value)}, letters,
            checked_);
    }
    const auto kind = setup.proof ? Command::Kind::kStartWithProof : Command::Kind::kStart;
    Order({kind, setup.seed}, {}, checked_);
    Hear(checked_);
  }

  void AddClause(std::span<const Literal> clause) override {
    unsent_.insert(unsent_.end(), clause.begin(), clause.end());
    unsent_.push_back(kFalse);
    if (unsent_.size() >= kLiteralsAtOnce) SendClauses(checked_);
  }

  Result Solve(std::span<const Literal> assumptions, uint64_t conflicts,
               const std::function<bool()>& stop) override {
    SendClauses(stop);
    Order({.kind = Command::Kind::kSolve, .number = conflicts}, assumptions, stop);
    while (Hear(stop)) {
      if (report_.last != 0) return report_.result;
    }
    return Result::kUnknown;
  }

  Model TakeModel(int variables) override {
    std::vector<char> values(variables + 1);
    Order({.kind = Command::Kind::kTakeModel, .number = values.size() - 1}, {}, checked_);
    process_.Receive(std::as_writable_bytes(std::span(values)), checked_);
    return Model({values.begin(), values.end()});
  }

  uint64_t conflicts() const override { return report_.conflicts; }

 private:
  void Order(Command command, std::span<const Literal> literals, const WorkerProcess::Stop& stop) {
    command.literals = literals.size();
    process_.Send(std::as_bytes(std::span(&command, 1)), stop);
    process_.Send(std::as_bytes(literals), stop);
  }

  void SendClauses(const WorkerProcess::Stop& stop) {
    Order({Command::Kind::kAddClauses}, unsent_, stop);
    unsent_.clear();
  }

  // False once the worker was stopped.
  bool Hear(const WorkerProcess::Stop& stop) {
    Report report;
    if (!process_.Receive(std::as_writable_bytes(std::span(&report, 1)), stop)) return false;
    report_ = report;
    return true;
  }

  WorkerProcess process_;
  WorkerProcess::Stop checked_;  // Stops only by throwing.
  Literals unsent_;
  Report report_;
};

}  // namespace

std::unique_ptr<SatSolver> NewSatSolver(const SatWorkerPolicy& policy,
                                        const SatSolver::Setup& setup) {
  if (policy.program.empty() || setup.clauses < policy.fewest_clauses) return NewCadical(setup);
  try {
    return std::make_unique<WorkerSolver>(policy, setup);
  } catch (const std::system_error&) {
    return NewCadical(setup);
  }
}

}  // namespace dealproof
