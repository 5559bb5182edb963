// Encode, Decode and Prove.

#include "solver/sat/exchange.h"

#include <fmt/format.h>

#include <optional>

#include "server/calls/calls.h"
#include "server/messages.h"
#include "server/spool.h"

namespace dealproof::calls {
namespace {

// A sink into a new, empty spool, which takes at most one proof's worth.
TextSink FreshSink(Call& call, std::optional<Spool>& spool) {
  spool.emplace(call.shared().spool_bytes);
  return [&spool, limit = call.settings().proof_bytes](std::string_view text) {
    if (spool->size() + std::ssize(text) > limit) {
      throw CnfTooLarge("instance", fmt::format("its CNF is past the limit of {} MiB of text",
                                                limit / kMebibyte));
    }
    spool->Append(text);
    return true;
  };
}

template <typename Response>
void SendSpool(Call& call, grpc::ServerWriter<Response>& stream, Spool& spool,
               std::string* (Response::*field)()) {
  spool.ForEachPiece([&](std::string piece) {
    Response response;
    *(response.*field)() = std::move(piece);
    call.Send(stream, response);
  });
}

// Runs one of the SAT engine's functions, given as solve(instance, encoding, budget), and replays
// what it answers.
template <typename Request, typename SatFunction>
v1::Result RunSat(Call& call, const Request& request, const SatFunction& solve) {
  const Resolved resolved = ReadInstance(request.instance(), call.settings(), call.memory());
  const Game game = GameOf(resolved.instance);
  const Job job = ReadJob(request.options(), game, JobKind::kSatOnly, call.shared());
  Answer answer = OutOfTime(game);
  const double queued = call.Run([&](const StopSignal& stop) {
    answer = job.Within(
        stop, [&](const Budget& budget) { return solve(resolved.instance, job.options, budget); });
    answer.statistics.engine = Engine::kSat;
  });
  return Report(call, resolved, answer, queued);
}

}  // namespace

void Encode(Call& call, const v1::EncodeRequest& request,
            grpc::ServerWriter<v1::EncodeResponse>& stream) {
  const Resolved resolved = ReadInstance(request.instance(), call.settings(), call.memory());
  const Job job =
      ReadJob(request.options(), GameOf(resolved.instance), JobKind::kSatOnly, call.shared());
  std::optional<Spool> dimacs;
  CnfSummary written = {.limit = Limit::kTime};
  call.Run([&](const StopSignal& stop) {
    written = job.Within(stop, [&](const Budget& budget) {
      return WriteDimacs(resolved.instance, job.options.encoding, budget, FreshSink(call, dimacs));
    });
  });
  if (written.limit == Limit::kMemory) throw std::bad_alloc();
  if (written.limit != Limit::kNone) throw TimeRanOut();
  call.Note("encoding", written.encoding);
  call.Note("clauses", written.clauses);

  v1::EncodeResponse first;
  v1::CnfSummary& summary = *first.mutable_summary();
  summary.set_encoding(written.encoding);
  summary.set_complete(written.complete);
  summary.set_variables(written.variables);
  summary.set_clauses(written.clauses);
  summary.set_fingerprint(written.fingerprint);
  *summary.mutable_rules() = RulesOf(resolved);
  call.Send(stream, first);
  SendSpool(call, stream, *dimacs, &v1::EncodeResponse::mutable_dimacs);
}

void Decode(Call& call, const v1::DecodeRequest& request, v1::DecodeResponse& response) {
  v1::Result& result = *response.mutable_result();
  result = RunSat(call, request, [&](const auto&... problem) {
    return SolveFromModel(problem..., request.model(), request.fingerprint());
  });
  if (result.verdict() == v1::VERDICT_UNDECIDED && result.limit() == v1::LIMIT_UNSPECIFIED) {
    result.set_limit(v1::LIMIT_NO_MODEL);
  }
}

void Prove(Call& call, const v1::ProveRequest& request,
           grpc::ServerWriter<v1::ProveResponse>& stream) {
  std::optional<Spool> cnf;
  std::optional<Spool> proof;
  v1::ProveResponse first;
  *first.mutable_result() = RunSat(call, request, [&](const auto&... problem) {
    proof.emplace(call.shared().spool_bytes);
    const auto too_large = [&] { return proof->Measure() > call.settings().proof_bytes; };
    return SolveWithProof(problem..., FreshSink(call, cnf), {proof->file(), too_large});
  });
  call.Send(stream, first);
  if (first.result().verdict() != v1::VERDICT_UNWINNABLE) return;
  SendSpool(call, stream, *cnf, &v1::ProveResponse::mutable_cnf);
  SendSpool(call, stream, *proof, &v1::ProveResponse::mutable_proof);
}

}  // namespace dealproof::calls
