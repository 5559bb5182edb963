// Analyze.

#include <optional>

#include "api/calls.h"
#include "api/job.h"
#include "api/results.h"
#include "proto/play_order_proto.h"
#include "solver/analysis/hints.h"

namespace dealproof::api {
namespace {

void WriteHints(const Hints& hints, v1::AnalyzeResponse& response) {
  for (const MoveVerdict& judged : hints.moves) {
    v1::MoveVerdict* written = response.add_moves();
    *written->mutable_move() = MoveOf(judged.move);
    written->set_verdict(ToProto(judged.verdict));
  }
  if (hints.recommended) *response.mutable_recommended() = MoveOf(*hints.recommended);
  if (hints.losing_move) {
    v1::LosingMove& losing = *response.mutable_losing_move();
    losing.set_number(hints.losing_move->number);
    *losing.mutable_move() = MoveOf(hints.losing_move->move);
    *losing.mutable_instead() = MoveOf(hints.losing_move->instead);
  }
  response.set_lost_from_start(hints.lost_from_start);
  response.set_won(hints.won);
  response.set_losing_move_limit(LimitOf(hints.losing_move_limit));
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
  const int good_games = ReadGoodGames(request);
  if (good_games > 0 && !request.with_difficulty())
    throw InputError("good_games", "applies only with the difficulty");
  const Position position = ReadPosition(request.played(), request.turn_ended(), game);
  const Judge judge = [&](const Instance& instance, const Budget& share) {
    return dealproof::Solve(instance, job.options(), share);
  };
  std::optional<Difficulty> difficulty;
  std::optional<odds::Rating> rating;
  const Hints hints = job.Within(budget.stop, [&](const Budget& timed) {
    if (request.with_difficulty()) difficulty = RateDifficulty(resolved.instance, timed.stop);
    Hints found = dealproof::Analyze(resolved.instance, position, judge, timed,
                                     request.work_limit_per_move());
    if (good_games > 0) rating = odds::RateByGoodPlay(resolved.partial(), good_games, timed.stop);
    return found;
  });
  ThrowIfCancelled(budget.stop);
  v1::AnalyzeResponse response;
  *response.mutable_result() = ResultOf(resolved, hints.position, queued);
  WriteHints(hints, response);
  if (difficulty) *response.mutable_difficulty() = DifficultyOf(*difficulty, rating);
  reply(response);
}

}  // namespace dealproof::api
