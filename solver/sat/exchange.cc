#include "solver/sat/exchange.h"

#include <fmt/format.h>

#include <algorithm>

#include "solver/sat/dimacs.h"
#include "solver/sat/job.h"

namespace dealproof {
namespace {

class ModelChecker : public ClauseSink {
 public:
  explicit ModelChecker(const Model& model) : model_(model) {}

  void AddClause(std::span<const Literal> clause) override {
    ++clauses_;
    if (std::ranges::any_of(clause, [&](Literal literal) { return model_[literal]; })) return;
    throw InputError("model", fmt::format("it does not satisfy clause {}: it is cut short, or is "
                                          "for another deal, encoding or options",
                                          clauses_));
  }

 private:
  const Model& model_;
  int64_t clauses_ = 0;
};

std::string Meaning(const Attempt& attempt) {
  if (!attempt.proves_a_loss()) {
    return "restricted: a model is a win, but having none does not prove a loss";
  }
  if (attempt.request.lazy) return "relaxed to the clauses needed: having no model proves a loss";
  if (attempt.finds_a_win()) return "complete: there is a model exactly if the deal can be won";
  return fmt::format("relaxed to the first {} moves: having no model proves a loss",
                     attempt.request.horizon);
}

// The CNF is encoded three times rather than held: for its size and fingerprint, for the legend,
// and for the clauses.
void StreamCnf(SatJob& job, const Attempt& attempt, const TextSink& sink, CnfSummary& summary) {
  const Encoding& encoding = *attempt.encoding;
  summary = {.encoding = std::string(encoding.name), .complete = encoding.complete};
  Fingerprint fingerprint;
  const CnfSize size = job.Encode(attempt, fingerprint).cnf->size();
  summary.variables = size.variables;
  summary.clauses = size.clauses;
  summary.fingerprint = fingerprint.Hex();

  DimacsWriter writer(sink);
  writer.Comment(
      fmt::format("dealproof: {}, {} cards", ToString(encoding.game), CardCount(job.instance())));
  writer.Comment(fmt::format("encoding {}", encoding.name));
  writer.Comment(Meaning(attempt));
  writer.Comment("fingerprint " + summary.fingerprint);
  writer.Comment("legend, without the auxiliary variables:");
  job.Encode(attempt, writer);
  writer.Header(size);
  job.Encode(attempt, writer);
  writer.Flush();
}

// The moves of a model, or else nothing, with the proof in the file. A solver that is given more
// clauses may take back some that its proof has deleted. So a lazy CNF is first refined with no
// proof, and the attempt is left with every clause that the proof then starts from.
std::optional<PlayOrder> ModelOrProof(SatJob& job, Fitted& attempt, const ProofFile& proof) {
  std::FILE* const written = proof.start();
  // A full disk counts as the limit.
  const auto overflow = [&] {
    return std::ferror(written) || proof.too_large() ? Limit::kMemory : Limit::kNone;
  };
  const auto solve = [&](std::FILE* file) -> std::optional<PlayOrder> {
    Loaded loaded = job.Load(attempt, file);
    loaded.refinements = &attempt.refinements;
    const auto result = job.Solve(loaded, {}, kNoWorkLimit, overflow);
    if (result == SatSolver::Result::kSatisfiable) return std::move(loaded.moves);
    if (result != SatSolver::Result::kUnsatisfiable) throw Stopped{Limit::kWork};
    return std::nullopt;
  };
  if (attempt.request.lazy) {
    if (std::optional<PlayOrder> moves = solve(nullptr)) return moves;
  }
  if (std::optional<PlayOrder> moves = solve(written)) return moves;
  // A solver that meets the empty clause among those it is given does not write it.
  std::fputs("0\n", written);
  if (std::fflush(written) != 0 || overflow() != Limit::kNone) throw Stopped{Limit::kMemory};
  return std::nullopt;
}

}  // namespace

CnfSummary WriteDimacs(const Instance& instance, const EncodingOptions& options,
                       const Budget& budget, const TextSink& sink) {
  SatJob job(instance, budget);
  CnfSummary summary;
  summary.limit = UntilStopped(
      [&] { StreamCnf(job, job.FirstThatFits(PlanToExport(instance, options)), sink, summary); });
  return summary;
}

Answer DecodeModel(const Instance& instance, const EncodingOptions& options, const Budget& budget,
                   std::string_view solver_output, std::string_view fingerprint) {
  SatJob job(instance, budget);
  Answer answer = {.moves = NoMoves(GameOf(instance))};
  answer.limit = UntilStopped([&] {
    const Fitted attempt = job.FirstThatFits(PlanToExport(instance, options));
    Fingerprint own;
    const Encoded encoded = job.Encode(attempt, own);
    if (!fingerprint.empty() && fingerprint != own.Hex()) {
      throw InputError("fingerprint",
                       fmt::format("{} is of another CNF: this deal as '{}' has {}",
                                   Quoted(fingerprint), attempt.encoding->name, own.Hex()));
    }
    const auto model = ReadModel(solver_output, static_cast<int>(encoded.cnf->size().variables));
    if (!model) return;
    ModelChecker checker(*model);
    job.Encode(attempt, checker);
    answer.moves = encoded.decoder->Decode(*model);
    answer.verdict = Verdict::kWinnable;
  });
  answer.statistics = job.statistics();
  return answer;
}

Answer Prove(const Instance& instance, const EncodingOptions& options, const Budget& budget,
             const TextSink& cnf, const ProofFile& proof, const SatFactory& new_solver) {
  const Plan plan = PlanToProve(instance, options);
  if (plan.empty()) {
    throw InputError(
        "options.encoding",
        fmt::format("'{}' is restricted, so it cannot prove a loss", options.encoding));
  }
  SatJob job(instance, budget, new_solver);
  Answer answer = {.moves = NoMoves(GameOf(instance))};
  answer.limit = UntilStopped([&] {
    bool tried_any = false;
    for (const Attempt& attempt : plan) {
      std::optional<Fitted> fitted = job.Fit(attempt);
      if (!fitted) continue;
      tried_any = true;
      if (std::optional<PlayOrder> moves = ModelOrProof(job, *fitted, proof)) {
        if (!attempt.finds_a_win()) continue;
        answer.moves = *std::move(moves);
        answer.verdict = Verdict::kWinnable;
        return;
      }
      CnfSummary summary;
      StreamCnf(job, *fitted, cnf, summary);
      answer.verdict = Verdict::kUnwinnable;
      return;
    }
    if (!tried_any) job.RefuseAsTooLarge(plan);
    throw Stopped{Limit::kMemory};
  });
  answer.statistics = job.statistics();
  return answer;
}

}  // namespace dealproof
