// The worker's side of worker.h.

#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <fstream>
#include <new>
#include <string_view>
#include <vector>

#include "server/workers/worker.h"
#include "server/workers/worker_protocol.h"
#include "solver/budget.h"
#include "solver/sat/cadical_solver.h"

namespace dealproof {
namespace sat_worker {
namespace {

constexpr std::chrono::milliseconds kReportEvery(20);

// Both of these exit once the other side has gone.
template <typename Item>
void Receive(std::span<Item> items) {
  for (auto rest = std::as_writable_bytes(items); !rest.empty();) {
    const ssize_t received = recv(kSocket, rest.data(), rest.size(), MSG_WAITALL);
    if (received <= 0) _exit(0);
    rest = rest.subspan(received);
  }
}

template <typename Item>
void Answer(std::span<Item> items) {
  for (auto rest = std::as_bytes(items); !rest.empty();) {
    const ssize_t sent = send(kSocket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent <= 0) _exit(0);
    rest = rest.subspan(sent);
  }
}

class Worker {
 public:
  void Obey(const Command& command, std::span<const Literal> literals) {
    switch (command.kind) {
      case Command::Kind::kSetOption:
        return SetOption(literals, static_cast<int>(command.number));
      case Command::Kind::kStartWithProof:
        proof_ = fdopen(kProofFile, "w");
        if (!proof_) _exit(kOutOfRoom);
        [[fallthrough]];
      case Command::Kind::kStart:
        solver_ = NewCadical({.seed = command.number, .proof = proof_, .options = options_});
        return Tell({});
      case Command::Kind::kAddClauses:
        return AddClauses(literals);
      case Command::Kind::kSolve:
        return Solve(literals, command.number);
      case Command::Kind::kTakeModel:
        return SendModel(static_cast<int>(command.number));
    }
  }

 private:
  void Tell(Report report) const {
    if (proof_ && (std::fflush(proof_) != 0 || std::ferror(proof_))) _exit(kOutOfRoom);
    report.conflicts = solver_->conflicts();
    Answer(std::span(&report, 1));
  }

  void SetOption(std::span<const Literal> letters, int value) {
    std::string name;
    for (const Literal letter : letters) name += static_cast<char>(letter.dimacs());
    options_[name] = value;
  }

  void AddClauses(std::span<const Literal> literals) {
    for (size_t first = 0, end = 0; end < literals.size(); ++end) {
      if (literals[end] != kFalse) continue;
      solver_->AddClause(literals.subspan(first, end - first));
      first = end + 1;
    }
  }

  void Solve(std::span<const Literal> assumptions, uint64_t conflicts) {
    Clock::time_point next_report = Clock::now();
    const SatSolver::Result result = solver_->Solve(assumptions, conflicts, [&] {
      if (Clock::now() >= next_report) {
        Tell({.last = 0});
        next_report = Clock::now() + kReportEvery;
      }
      return false;
    });
    Tell({.result = result});
  }

  void SendModel(int variables) {
    const Model model = solver_->TakeModel(variables);
    std::vector<char> values(variables + 1);
    for (int variable = 1; variable <= variables; ++variable) {
      values[variable] = model[Literal::FromDimacs(variable)] ? 1 : 0;
    }
    Answer(std::span(values));
  }

  SatSolver::Options options_;
  std::FILE* proof_ = nullptr;
  std::unique_ptr<SatSolver> solver_;
};

[[noreturn]] void Serve() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_NAME, kName);
  // If the kernel has to kill for memory, it takes a worker before the server.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
  Worker worker;
  try {
    for (Literals literals;;) {
      Command command;
      Receive(std::span(&command, 1));
      literals.resize(command.literals);
      Receive(std::span(literals));
      worker.Obey(command, literals);
    }
  } catch (const std::bad_alloc&) {
    _exit(kOutOfRoom);
  }
}

}  // namespace
}  // namespace sat_worker

void ServeIfSatWorker(const char* program_name) {
  if (program_name && std::string_view(program_name) == sat_worker::kName) sat_worker::Serve();
}

}  // namespace dealproof
