#include "solver/sat/job.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <new>
#include <set>

#include "solver/sat/sat_engine.h"

namespace dealproof {
namespace {

struct TooLarge {};

// What CaDiCaL takes for a CNF, with its watches, occurrence lists and a copy for moving clauses.
uint64_t EstimatedBytes(const CnfSize& size) {
  return 320 * size.variables + 112 * size.clauses + 12 * size.literals;
}

// A CNF of this size has fewer variables than a literal can number.
constexpr uint64_t kMostBytes = uint64_t{1} << 38;

class Stopwatch {
 public:
  explicit Stopwatch(double& seconds) : seconds_(seconds) {}
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() { seconds_ += SecondsSince(start_); }

 private:
  double& seconds_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace

Limit UntilStopped(const std::function<void()>& work) {
  try {
    work();
    return Limit::kNone;
  } catch (const Stopped& stopped) {
    return stopped.limit;
  } catch (const std::bad_alloc&) {
    return Limit::kMemory;
  }
}

void SatJob::Check() const {
  if (const Limit limit = budget_.Check(); limit != Limit::kNone) throw Stopped{limit};
}

std::optional<Fitted> SatJob::Fit(const Attempt& attempt) {
  const Stopwatch stopwatch(statistics_.encode_seconds);
  if (statistics_.method.empty()) statistics_.method = attempt.encoding->name;
  ClauseSink nowhere;
  Cnf cnf(nowhere, attempt.at_most_one, [&](const CnfSize& size) {
    if (EstimatedBytes(size) > std::min<uint64_t>(budget_.memory, kMostBytes)) throw TooLarge();
    Check();
  });
  try {
    attempt.encoding->encode(instance_, attempt.request, cnf);
    cnf.Expect(0);
    return Fitted{attempt, cnf.size().clauses};
  } catch (const TooLarge&) {
    return std::nullopt;
  }
}

std::optional<Fitted> SatJob::FitFirst(std::span<const Attempt> plan) {
  for (const Attempt& attempt : plan) {
    if (const std::optional<Fitted> fitted = Fit(attempt)) return fitted;
  }
  return std::nullopt;
}

Fitted SatJob::FirstThatFits(std::span<const Attempt> plan) {
  if (const std::optional<Fitted> fitted = FitFirst(plan)) return *fitted;
  RefuseAsTooLarge(plan);
}

void SatJob::RefuseAsTooLarge(std::span<const Attempt> plan) const {
  constexpr double kMebibyte = 1 << 20;
  std::set<std::string_view> names;
  for (const Attempt& attempt : plan) names.insert(attempt.encoding->name);
  throw CnfTooLarge(
      "options.encoding",
      fmt::format("the CNF of {} cards is too large for the memory limit of {:g} MiB as '{}'",
                  CardCount(instance_), budget_.memory / kMebibyte, fmt::join(names, "' or '")));
}

Encoded SatJob::Encode(const Attempt& attempt, ClauseSink& sink) {
  const Stopwatch stopwatch(statistics_.encode_seconds);
  Cnf cnf(sink, attempt.at_most_one, [&](const CnfSize&) { Check(); });
  std::unique_ptr<Decoder> decoder = attempt.encoding->encode(instance_, attempt.request, cnf);
  Report(*attempt.encoding, cnf.size());
  return {std::move(decoder), cnf.size()};
}

Loaded SatJob::Load(const Fitted& attempt, std::FILE* proof) {
  using Aim = SatSolver::Aim;
  std::unique_ptr<SatSolver> solver =
      new_solver_({.aim = attempt.encoding->complete ? Aim::kEitherAnswer : Aim::kModel,
                   .seed = budget_.seed + solvers_++,
                   .proof = proof,
                   .clauses = attempt.clauses,
                   .check = [this] { Check(); }});
  Encoded encoded = Encode(attempt, *solver);
  return {attempt.encoding, std::move(encoded), std::move(solver)};
}

SatSolver::Result SatJob::Solve(Loaded& loaded, std::span<const Literal> assumptions,
                                uint64_t until, const std::function<Limit()>& give_up) {
  const Stopwatch stopwatch(statistics_.solve_seconds);
  Report(*loaded.encoding, loaded.encoded.size);
  Check();
  Limit limit = Limit::kNone;
  const uint64_t end = std::max(statistics_.work, std::min({until, pause_at_, budget_.work}));
  const uint64_t conflicts_before = loaded.solver->conflicts();
  const SatSolver::Result result = loaded.solver->Solve(assumptions, end - statistics_.work, [&] {
    limit = budget_.Check();
    if (limit == Limit::kNone && give_up) limit = give_up();
    return limit != Limit::kNone;
  });
  statistics_.work += loaded.solver->conflicts() - conflicts_before;
  if (result != SatSolver::Result::kUnknown) return result;
  if (limit != Limit::kNone) throw Stopped{limit};
  if (statistics_.work == budget_.work) throw Stopped{Limit::kWork};
  paused_ = statistics_.work < until;
  if (paused_) throw Stopped{Limit::kWork};
  return result;
}

void SatJob::Report(const Encoding& encoding, const CnfSize& size) {
  statistics_.method = encoding.name;
  statistics_.variables = size.variables;
  statistics_.clauses = size.clauses;
}

}  // namespace dealproof
