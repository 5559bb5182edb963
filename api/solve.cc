// Solve, SolveBatch and Verify.

#include <new>

#include "api/calls.h"
#include "api/job.h"
#include "api/results.h"
#include "games/replay/certificate.h"
#include "games/replay/replay.h"
#include "proto/play_order_proto.h"

namespace dealproof::api {
namespace {

template <typename Request>
v1::Result Solved(const Request& request, const CallBudget& budget) {
  const double queued = SecondsSince(budget.arrived);
  const Resolved resolved = ReadInstance(request.instance(), budget);
  const Job job(request.options(), GameOf(resolved.instance), JobKind::kOneInstance, budget);
  return ResultOf(resolved, job.Solve(resolved.instance, budget.stop), queued);
}

v1::VerifyResponse MovesReplayed(const v1::VerifyRequest& request, const Instance& instance) {
  const ReplayResult replay = Replay(instance, FromProto(request.play_order(), GameOf(instance)));
  v1::VerifyResponse response;
  response.set_outcome(replay.outcome == Outcome::kWins      ? v1::OUTCOME_WINS
                       : replay.outcome == Outcome::kIllegal ? v1::OUTCOME_ILLEGAL
                                                             : v1::OUTCOME_UNFINISHED);
  response.set_cards_left(replay.cards_left);
  response.set_illegal_move(replay.illegal_move);
  response.set_reason(replay.reason);
  return response;
}

v1::VerifyResponse CertificateChecked(const v1::VerifyRequest& request, const Instance& instance,
                                      const CallBudget& budget) {
  if (request.has_play_order()) {
    throw InputError("certificate", "a request has a play order or a certificate, not both");
  }
  const Job job({}, GameOf(instance), JobKind::kAnalysis, budget);
  const CertificateCheck check = job.Within(budget.stop, [&](const Budget& timed) {
    const auto poll = [&] {
      const Limit limit = timed.Check();
      if (limit == Limit::kCancelled) throw Cancelled();
      if (limit == Limit::kMemory) throw std::bad_alloc();
      if (limit != Limit::kNone) throw TimeRanOut();
    };
    return CheckCertificate(instance, request.certificate(), {timed.memory, poll});
  });
  v1::VerifyResponse response;
  response.set_outcome(check.proves_loss ? v1::OUTCOME_LOSS_PROVED : v1::OUTCOME_LOSS_NOT_PROVED);
  response.set_reason(check.reason);
  return response;
}

}  // namespace

void Solve(const v1::SolveRequest& request, const CallBudget& budget,
           const Reply<v1::SolveResponse>& reply) {
  v1::SolveResponse response;
  *response.mutable_result() = Solved(request, budget);
  reply(response);
}

void SolveBatch(const v1::SolveBatchRequest& request, const CallBudget& budget,
                const Reply<v1::SolveBatchResponse>& reply) {
  v1::SolveBatchResponse response;
  response.set_id(request.id());
  try {
    *response.mutable_result() = Solved(request, budget);
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    response = BatchFailure(request.id(), error);
  }
  reply(response);
}

v1::SolveBatchResponse BatchFailure(const std::string& id, const std::exception& error) {
  const Failure failure = FailureOf(error);
  v1::SolveBatchResponse response;
  response.set_id(id);
  response.mutable_error()->set_code(static_cast<int>(failure.code));
  response.mutable_error()->set_field(failure.field);
  response.mutable_error()->set_message(failure.message);
  return response;
}

void Verify(const v1::VerifyRequest& request, const CallBudget& budget,
            const Reply<v1::VerifyResponse>& reply) {
  const bool only_reads =
      request.with_instance() && !request.has_play_order() && !request.has_certificate();
  const Resolved resolved = ReadInstance(
      request.instance(), budget, only_reads ? UnseenCards::kAllowed : UnseenCards::kRefused);
  v1::VerifyResponse response = request.has_certificate()
                                    ? CertificateChecked(request, resolved.instance, budget)
                                    : MovesReplayed(request, resolved.instance);
  *response.mutable_rules() = RulesOf(resolved);
  if (request.with_instance()) {
    *response.mutable_instance() = ToProto(resolved.instance, resolved.preset, resolved.stand_ins);
  }
  reply(response);
}

}  // namespace dealproof::api
