// Analyze.

#include <optional>

#include "api/calls.h"
#include "api/job.h"
#include "api/results.h"
#include "proto/play_order_proto.h"
#include "solver/analysis/hints.h"

namespace dealproof::api {
namespace {

v1::Move MoveToProto(const Move& move) {
  v1::Move message;
  if (const auto* golf = std::get_if<GolfMove>(&move)) {
    *message.mutable_golf() = ToProto(*golf);
  } else if (const auto* the_game = std::get_if<TheGameMove>(&move)) {
    *message.mutable_the_game() = ToProto(*the_game);
  } else {
    message.set_end_turn(true);
  }
  return message;
}

void WriteHints(const Hints& hints, v1::AnalyzeResponse& response) {
  for (const MoveVerdict& judged : hints.moves) {
    v1::MoveVerdict* written = response.add_moves();
    *written->mutable_move() = MoveToProto(judged.move);
    written->set_verdict(ToProto(judged.verdict));
  }
  if (hints.recommended) *response.mutable_recommended() = MoveToProto(*hints.recommended);
  if (hints.losing_move) {
    v1::LosingMove& losing = *response.mutable_losing_move();
    losing.set_number(hints.losing_move->number);
    *losing.mutable_move() = MoveToProto(hints.losing_move->move);
    *losing.mutable_instead() = MoveToProto(hints.losing_move->instead);
  }
  response.set_lost_from_start(hints.lost_from_start);
}

}  // namespace

void Analyze(const v1::AnalyzeRequest& request, const CallBudget& budget,
             const Reply<v1::AnalyzeResponse>& reply) {
  const double queued = SecondsSince(budget.arrived);
  const Resolved resolved = ReadInstance(request.instance(), budget);
  const Game game = GameOf(resolved.instance);
  const Job job(request.options(), game, JobKind::kAnalysis, budget);
  if (request.has_work_limit_per_move() && request.work_limit_per_move() == 0) {
    throw InputError("work_limit_per_move", "must be above 0");
  }
  if (request.turn_ended() && game == Game::kGolf)
    throw InputError("turn_ended", "Golf has no turns");
  const Position position = {FromProto(request.played(), game, "played"), request.turn_ended()};
  const Judge judge = [&](const Instance& instance, const Budget& share) {
    return dealproof::Solve(instance, job.options(), share);
  };
  std::optional<Difficulty> difficulty;
  const Hints hints = job.Within(budget.stop, [&](const Budget& timed) {
    if (request.with_difficulty()) difficulty = RateDifficulty(resolved.instance, timed.stop);
    return dealproof::Analyze(resolved.instance, position, judge, timed,
                              request.work_limit_per_move());
  });
  ThrowIfCancelled(budget.stop);
  v1::AnalyzeResponse response;
  *response.mutable_result() = ResultOf(resolved, hints.position, queued);
  WriteHints(hints, response);
  if (difficulty) *response.mutable_difficulty() = DifficultyOf(*difficulty);
  reply(response);
}

}  // namespace dealproof::api
