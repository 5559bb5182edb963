// Solve, SolveBatch and Verify.

#include "api/calls.h"
#include "api/job.h"
#include "api/results.h"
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
  const Resolved resolved = ReadInstance(request.instance(), budget);
  const ReplayResult replay =
      Replay(resolved.instance, FromProto(request.play_order(), GameOf(resolved.instance)));
  v1::VerifyResponse response;
  response.set_outcome(replay.outcome == Outcome::kWins      ? v1::OUTCOME_WINS
                       : replay.outcome == Outcome::kIllegal ? v1::OUTCOME_ILLEGAL
                                                             : v1::OUTCOME_UNFINISHED);
  response.set_cards_left(replay.cards_left);
  response.set_illegal_move(replay.illegal_move);
  response.set_reason(replay.reason);
  *response.mutable_rules() = RulesOf(resolved);
  reply(response);
}

}  // namespace dealproof::api
