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

// The CNF is encoded three times rather than held: for its size and fingerprint, for the legend,
// and for the clauses.
void StreamCnf(SatJob& job, const Attempt& attempt, const TextSink& sink, CnfSummary& summary) {
  const Encoding& encoding = *attempt.encoding;
  summary = {.encoding = std::string(encoding.name), .complete = encoding.complete};
  Fingerprint fingerprint;
  const CnfSize size = job.Encode(attempt, fingerprint).size;
  summary.variables = size.variables;
  summary.clauses = size.clauses;
  summary.fingerprint = fingerprint.Hex();

  DimacsWriter writer(sink);
  writer.Comment(
      fmt::format("dealproof: {}, {} cards", ToString(encoding.game), CardCount(job.instance())));
  writer.Comment(fmt::format("encoding {}", encoding.name));
  writer.Comment(encoding.complete
                     ? "complete: there is a model exactly if the deal can be won"
                     : "restricted: a model is a win, but having none does not prove a loss");
  writer.Comment("fingerprint " + summary.fingerprint);
  writer.Comment("legend, without the auxiliary variables:");
  job.Encode(attempt, writer);
  writer.Header(size);
  job.Encode(attempt, writer);
  writer.Flush();
}

}  // namespace

CnfSummary WriteDimacs(const Instance& instance, const EncodingOptions& options,
                       const Budget& budget, const TextSink& sink) {
  SatJob job(instance, budget);
  CnfSummary summary;
  summary.limit = UntilStopped([&] {
    StreamCnf(job, job.FirstThatFits(PlanWithoutShares(instance, options)), sink, summary);
  });
  return summary;
}

Answer DecodeModel(const Instance& instance, const EncodingOptions& options, const Budget& budget,
                   std::string_view solver_output, std::string_view fingerprint) {
  SatJob job(instance, budget);
  Answer answer = {.moves = NoMoves(GameOf(instance))};
  answer.limit = UntilStopped([&] {
    const Fitted attempt = job.FirstThatFits(PlanWithoutShares(instance, options));
    Fingerprint own;
    const Encoded encoded = job.Encode(attempt, own);
    if (!fingerprint.empty() && fingerprint != own.Hex()) {
      throw InputError("fingerprint",
                       fmt::format("{} is of another CNF: this deal as '{}' has {}",
                                   Quoted(fingerprint), attempt.encoding->name, own.Hex()));
    }
    const auto model = ReadModel(solver_output, static_cast<int>(encoded.size.variables));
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
  const Plan plan = PlanWithoutShares(instance, options);
  if (!plan.front().encoding->complete) {
    throw InputError(
        "options.encoding",
        fmt::format("'{}' is restricted, so it cannot prove a loss", plan.front().encoding->name));
  }
  // A full disk counts as the limit.
  const auto overflow = [&] {
    return std::ferror(proof.file) || proof.too_large() ? Limit::kMemory : Limit::kNone;
  };
  SatJob job(instance, budget, new_solver);
  Answer answer = {.moves = NoMoves(GameOf(instance))};
  answer.limit = UntilStopped([&] {
    const Fitted attempt = job.FirstThatFits(plan);
    {
      Loaded loaded = job.Load(attempt, proof.file);
      const auto result = job.Solve(loaded, {}, kNoWorkLimit, overflow);
      if (result == SatSolver::Result::kSatisfiable) {
        answer.moves = loaded.Decode();
        answer.verdict = Verdict::kWinnable;
        return;
      }
      if (result != SatSolver::Result::kUnsatisfiable) throw Stopped{Limit::kWork};
    }
    // A solver that meets the empty clause among those it is given does not write it.
    std::fputs("0\n", proof.file);
    if (std::fflush(proof.file) != 0 || overflow() != Limit::kNone) throw Stopped{Limit::kMemory};
    CnfSummary summary;
    StreamCnf(job, attempt, cnf, summary);
    answer.verdict = Verdict::kUnwinnable;
  });
  answer.statistics = job.statistics();
  return answer;
}

}  // namespace dealproof
