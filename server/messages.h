// Requests validated into the solver's types, and its answers written as messages.
#pragma once

#include "proto/instance_proto.h"
#include "server/call.h"
#include "solver/analysis/difficulty.h"
#include "solver/solve.h"

namespace dealproof {

// The validated options of a request.
struct Job {
  SolveOptions options;
  double seconds = 0;
  Budget budget;  // Without its stop signal.

  // Calls work(budget) with the time limit counted from now.
  template <typename Work>
  auto Within(const StopSignal& stop, const Work& work) const {
    const StopSignal timed(&stop, SecondsFromNow(seconds));
    return work(Budget{&timed, budget.work, budget.memory, budget.seed});
  }

  Answer Solve(const Instance& instance, const StopSignal& stop) const;
};

enum class JobKind {
  kOneInstance,  // May ask for the best score, and use a spare core.
  kAnalysis,     // May use a spare core.
  kOneOfMany,    // Keeps to one thread.
  kSatOnly,
};

// Throws InputError naming a field of "options".
Job ReadJob(const v1::Options& options, Game game, JobKind kind, Shared& shared);

// Resolves an instance, and charges it to `memory`. Throws InputError naming a
// field of "instance", or CallError.
Resolved ReadInstance(const v1::Instance& message, const ServerSettings& settings,
                      Allowance::Share& memory);

// The answer for work whose time ran out in the queue.
Answer OutOfTime(Game game);

// Counts the answer in the metrics, notes it in the log, and writes it.
v1::Result Report(Call& call, const Resolved& resolved, const Answer& answer,
                  double queued_seconds);

v1::Result ToProto(const Resolved& resolved, const Answer& answer, double queued_seconds);
v1::Limit LimitOf(const Answer& answer);
v1::Engine ToProto(Engine engine);
v1::Difficulty ToProto(const Difficulty& difficulty);

}  // namespace dealproof
