#include "solver/sat/job.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <new>
#include <set>
#include <utility>

#include "solver/sat/sat_engine.h"

namespace dealproof {
namespace {

struct DoesNotFit {};

// What CaDiCaL takes for a CNF, with its watches, occurrence lists and a copy for moving clauses.
uint64_t EstimatedBytes(const CnfSize& size) {
  return 320 * size.variables + 112 * size.clauses + 12 * size.literals;
}

// A CNF of this size has fewer variables than a literal can number.
constexpr uint64_t kMostBytes = uint64_t{1} << 38;

// Finding, reading and refining a model takes about as long as a conflict for every so many.
constexpr int64_t kVariablesPerConflict = 1000;

std::unique_ptr<Decoder> Write(const Attempt& attempt, const Instance& instance, Cnf& cnf) {
  std::unique_ptr<Decoder> decoder = attempt.encoding->encode(instance, attempt.request, cnf);
  for (const Model& model : attempt.refinements) decoder->Refine(model, cnf);
  return decoder;
}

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

void WaitingClauses::AddClause(std::span<const Literal> clause) {
  constexpr size_t kMostLiterals = 1 << 19;
  if (next_) return next_->AddClause(clause);
  whole_ = whole_ && literals_.size() + clause.size() < kMostLiterals;
  if (!whole_) return;
  for (const Literal literal : clause) literals_.push_back(literal);
  literals_.push_back(kFalse);
}

void WaitingClauses::PassOn(ClauseSink& next) {
  next_ = &next;
  const Literals literals = std::exchange(literals_, {});
  for (auto begin = literals.begin(); begin != literals.end();) {
    const auto end = std::find(begin, literals.end(), kFalse);
    next.AddClause({begin, end});
    begin = end + 1;
  }
}

void SatJob::Check() const {
  if (const Limit limit = budget_.Check(); limit != Limit::kNone) throw Stopped{limit};
}

bool SatJob::TooLarge(const CnfSize& size) const {
  return EstimatedBytes(size) > std::min<uint64_t>(budget_.memory, kMostBytes);
}

std::optional<Fitted> SatJob::Fit(const Attempt& attempt) {
  const Stopwatch stopwatch(statistics_.encode_seconds);
  if (statistics_.method.empty()) statistics_.method = attempt.encoding->name;
  auto waiting = std::make_unique<WaitingClauses>();
  auto cnf = std::make_unique<Cnf>(*waiting, attempt.at_most_one,
                                   [this, sink = waiting.get()](const CnfSize& size) {
                                     if (TooLarge(size) && sink->passing_on())
                                       throw Stopped{Limit::kMemory};  // By refinement.
                                     if (TooLarge(size)) throw DoesNotFit();
                                     Check();
                                   });
  try {
    std::unique_ptr<Decoder> decoder = Write(attempt, instance_, *cnf);
    cnf->Expect(0);
    const int64_t clauses = cnf->size().clauses;
    if (!waiting->whole()) return Fitted{attempt, clauses};
    return Fitted{attempt, clauses, std::move(waiting), {std::move(cnf), std::move(decoder)}};
  } catch (const DoesNotFit&) {
    return std::nullopt;
  }
}

std::optional<Fitted> SatJob::FitFirst(std::span<const Attempt> plan) {
  for (const Attempt& attempt : plan) {
    if (std::optional<Fitted> fitted = Fit(attempt)) return fitted;
  }
  return std::nullopt;
}

Fitted SatJob::FirstThatFits(std::span<const Attempt> plan) {
  if (std::optional<Fitted> fitted = FitFirst(plan)) return std::move(*fitted);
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
  auto cnf = std::make_unique<Cnf>(sink, attempt.at_most_one, [this](const CnfSize& size) {
    if (TooLarge(size)) throw Stopped{Limit::kMemory};  // By refinement.
    Check();
  });
  std::unique_ptr<Decoder> decoder = Write(attempt, instance_, *cnf);
  Report(*attempt.encoding, cnf->size());
  return {std::move(cnf), std::move(decoder)};
}

Loaded SatJob::Load(Fitted& attempt, std::FILE* proof) {
  std::unique_ptr<SatSolver> solver = new_solver_({.seed = budget_.seed + solvers_++,
                                                   .proof = proof,
                                                   .clauses = attempt.clauses,
                                                   .check = [this] { Check(); },
                                                   .options = attempt.tuning});
  if (attempt.waiting) {
    const Stopwatch stopwatch(statistics_.encode_seconds);
    attempt.waiting->PassOn(*solver);
    Report(*attempt.encoding, attempt.encoded.cnf->size());
  } else {
    attempt.encoded = Encode(attempt, *solver);
  }
  return {attempt.encoding, std::move(attempt.waiting), std::move(attempt.encoded),
          std::move(solver)};
}

SatSolver::Result SatJob::Solve(Loaded& loaded, std::span<const Literal> assumptions,
                                uint64_t until, const std::function<Limit()>& give_up) {
  const Stopwatch stopwatch(statistics_.solve_seconds);
  auto& [cnf, decoder] = loaded.encoded;
  while (true) {
    const SatSolver::Result result = SolveOnce(loaded, assumptions, until, give_up);
    if (result != SatSolver::Result::kSatisfiable) return result;
    const CnfSize before = cnf->size();
    const Model model = loaded.solver->TakeModel(static_cast<int>(before.variables));
    decoder->Refine(model, *cnf);
    if (cnf->size().clauses == before.clauses) {
      loaded.moves = decoder->Decode(model);
      return result;
    }
    if (loaded.refinements) loaded.refinements->push_back(model);
    // A round may need no conflict, yet a work limit must end the rounds.
    statistics_.work = std::min(After(1 + before.variables / kVariablesPerConflict), budget_.work);
    if (statistics_.work == budget_.work) throw Stopped{Limit::kWork};
  }
}

SatSolver::Result SatJob::SolveOnce(Loaded& loaded, std::span<const Literal> assumptions,
                                    uint64_t until, const std::function<Limit()>& give_up) {
  Report(*loaded.encoding, loaded.encoded.cnf->size());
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
