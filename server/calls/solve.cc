// Solve and Verify.

#include <optional>

#include "games/replay/replay.h"
#include "proto/play_order_proto.h"
#include "server/calls/calls.h"
#include "server/messages.h"

namespace dealproof::calls {

void Solve(Call& call, const v1::SolveRequest& request, v1::SolveResponse& response) {
  const Resolved resolved = ReadInstance(request.instance(), call.settings(), call.memory());
  const Game game = GameOf(resolved.instance);
  const Job job = ReadJob(request.options(), game, JobKind::kOneInstance, call.shared());
  Answer answer = OutOfTime(game);
  const double queued =
      call.Run([&](const StopSignal& stop) { answer = job.Solve(resolved.instance, stop); });
  *response.mutable_result() = Report(call, resolved, answer, queued);
}

void Verify(Call& call, const v1::VerifyRequest& request, v1::VerifyResponse& response) {
  const Resolved resolved = ReadInstance(request.instance(), call.settings(), call.memory());
  const PlayOrder moves = FromProto(request.play_order(), GameOf(resolved.instance));
  std::optional<ReplayResult> replay;
  call.Run([&](const StopSignal&) {
    if (!replay) replay = Replay(resolved.instance, moves);
  });
  if (!replay) throw TimeRanOut();
  response.set_outcome(replay->outcome == Outcome::kWins      ? v1::OUTCOME_WINS
                       : replay->outcome == Outcome::kIllegal ? v1::OUTCOME_ILLEGAL
                                                              : v1::OUTCOME_UNFINISHED);
  response.set_cards_left(replay->cards_left);
  response.set_illegal_move(replay->illegal_move);
  response.set_reason(replay->reason);
  *response.mutable_rules() = RulesOf(resolved);
  call.Note("outcome", v1::Outcome_Name(response.outcome()));
}

}  // namespace dealproof::calls
