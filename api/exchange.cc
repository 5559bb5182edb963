// Encode, Decode, Prove and Certify.

#include "solver/sat/exchange.h"

#include <fmt/format.h>

#include <exception>
#include <optional>

#include "api/calls.h"
#include "api/job.h"
#include "api/results.h"
#include "solver/certificate/certificate.h"

namespace dealproof::api {
namespace {

// Runs work that writes spools. If it is begun again, it must start new ones.
void RunOnHost(const CallBudget& budget, const std::function<void(const StopSignal&)>& work) {
  budget.host.Run(
      {.due = budget.answer_by, .compute = [&](uint64_t, const StopSignal& stop) { work(stop); }},
      budget.stop);
}

// A sink into a new spool, which takes at most one proof's worth.
TextSink SinkForCnf(const CallBudget& budget, std::optional<Spool>& spool) {
  spool = budget.host.NewSpool();
  return [&spool, limit = budget.limits.proof_bytes](std::string_view text) {
    if (spool->size() + std::ssize(text) > limit) {
      throw CnfTooLarge("instance", fmt::format("its CNF is past the limit of {} MiB of text",
                                                limit / kMebibyte));
    }
    spool->Append(text);
    return true;
  };
}

template <typename Response>
void SendSpool(const Reply<Response>& reply, Spool& spool, std::string* (Response::*field)()) {
  spool.ForEachPiece([&](std::string piece) {
    Response response;
    *(response.*field)() = std::move(piece);
    reply(response);
  });
}

}  // namespace

void Encode(const v1::EncodeRequest& request, const CallBudget& budget,
            const Reply<v1::EncodeResponse>& reply) {
  const Resolved resolved = ReadInstance(request.instance(), budget);
  const Job job(request.options(), GameOf(resolved.instance), JobKind::kSatOnly, budget);
  std::optional<Spool> dimacs;
  CnfSummary written;
  RunOnHost(budget, [&](const StopSignal& stop) {
    written = job.Within(stop, [&](const Budget& timed) {
      return WriteDimacs(resolved.instance, job.options().encoding, timed,
                         SinkForCnf(budget, dimacs));
    });
    if (written.limit == Limit::kNone) return;
    dimacs.reset();
    ThrowIfCancelled(stop);
  });
  if (written.limit == Limit::kMemory) throw std::bad_alloc();
  if (written.limit != Limit::kNone) throw TimeRanOut();

  v1::EncodeResponse first;
  v1::CnfSummary& summary = *first.mutable_summary();
  summary.set_encoding(written.encoding);
  summary.set_complete(written.complete);
  summary.set_variables(written.variables);
  summary.set_clauses(written.clauses);
  summary.set_fingerprint(written.fingerprint);
  *summary.mutable_rules() = RulesOf(resolved);
  reply(first);
  SendSpool(reply, *dimacs, &v1::EncodeResponse::mutable_dimacs);
}

void Decode(const v1::DecodeRequest& request, const CallBudget& budget,
            const Reply<v1::DecodeResponse>& reply) {
  const double queued = SecondsSince(budget.arrived);
  const Resolved resolved = ReadInstance(request.instance(), budget);
  const Job job(request.options(), GameOf(resolved.instance), JobKind::kSatOnly, budget);
  const Answer answer = job.Decide(budget.stop, [&](const Budget& timed) {
    return SolveFromModel(resolved.instance, job.options(), timed, request.model(),
                          request.fingerprint());
  });
  v1::DecodeResponse response;
  *response.mutable_result() = ResultOf(resolved, answer, queued);
  if (answer.verdict == Verdict::kUndecided && answer.limit == Limit::kNone) {
    response.mutable_result()->set_limit(v1::LIMIT_NO_MODEL);
  }
  reply(response);
}

void Prove(const v1::ProveRequest& request, const CallBudget& budget,
           const Reply<v1::ProveResponse>& reply) {
  const Resolved resolved = ReadInstance(request.instance(), budget);
  const Job job(request.options(), GameOf(resolved.instance), JobKind::kSatOnly, budget);
  std::optional<Spool> cnf;
  std::optional<Spool> proof;
  const auto prove = [&](const Budget& timed) {
    const auto start = [&] { return proof.emplace(budget.host.NewSpool()).file(); };
    std::exception_ptr refusal;  // It cannot be thrown through the solver.
    const auto too_large = [&] {
      try {
        proof->Measure();
      } catch (const CallError&) {
        refusal = std::current_exception();
      }
      return refusal || proof->size() > budget.limits.proof_bytes;
    };
    Answer answer = SolveWithProof(resolved.instance, job.options(), timed, SinkForCnf(budget, cnf),
                                   {start, too_large});
    if (refusal) std::rethrow_exception(refusal);
    if (answer.verdict != Verdict::kUnwinnable) {
      cnf.reset();
      proof.reset();
    }
    return answer;
  };
  v1::ProveResponse first;
  RunOnHost(budget, [&](const StopSignal& stop) {
    const double queued = SecondsSince(budget.arrived);
    *first.mutable_result() = ResultOf(resolved, job.Decide(stop, prove), queued);
  });
  reply(first);
  if (!proof) return;
  SendSpool(reply, *cnf, &v1::ProveResponse::mutable_cnf);
  SendSpool(reply, *proof, &v1::ProveResponse::mutable_proof);
}

void Certify(const v1::CertifyRequest& request, const CallBudget& budget,
             const Reply<v1::CertifyResponse>& reply) {
  const Resolved resolved = ReadInstance(request.instance(), budget);
  const Job job(request.options(), GameOf(resolved.instance), JobKind::kAnalysis, budget);
  std::optional<Spool> certificate;
  bool too_large = false;
  const auto keep = [&](std::string_view bytes) {
    if (!certificate) certificate = budget.host.NewSpool();
    too_large = certificate->size() + std::ssize(bytes) > budget.limits.proof_bytes;
    if (!too_large) certificate->Append(bytes);
    return !too_large;
  };
  const auto certify = [&](const Budget& timed) {
    certificate.reset();
    too_large = false;
    Answer answer = SolveWithCertificate(resolved.instance, job.options(), timed, keep);
    if (answer.limit != Limit::kNone) certificate.reset();
    return answer;
  };
  v1::CertifyResponse first;
  RunOnHost(budget, [&](const StopSignal& stop) {
    const double queued = SecondsSince(budget.arrived);
    *first.mutable_result() = ResultOf(resolved, job.Decide(stop, certify), queued);
  });
  if (too_large) first.mutable_result()->set_limit(v1::LIMIT_CERTIFICATE_SIZE);
  reply(first);
  if (certificate) SendSpool(reply, *certificate, &v1::CertifyResponse::mutable_certificate);
}

}  // namespace dealproof::api
