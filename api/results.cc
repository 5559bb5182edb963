#include "api/results.h"

#include "proto/play_order_proto.h"

namespace dealproof::api {
namespace {

v1::Score ScoreMessage(const Score& score) {
  v1::Score message;
  message.set_cards_left(score.cards_left);
  message.set_cards_left_bound(score.cards_left_bound);
  message.set_draws(score.draws);
  message.set_draws_bound(score.draws_bound);
  message.set_optimal(score.optimal());
  return message;
}

v1::Statistics StatisticsMessage(const Statistics& statistics) {
  v1::Statistics message;
  message.set_engine(EngineOf(statistics));
  *(statistics.engine == Engine::kSat ? message.mutable_encoding() : message.mutable_search()) =
      statistics.method;
  message.set_variables(statistics.variables);
  message.set_clauses(statistics.clauses);
  message.set_work(statistics.work);
  message.set_encode_seconds(statistics.encode_seconds);
  message.set_solve_seconds(statistics.solve_seconds);
  return message;
}

}  // namespace

v1::Result ResultOf(const Resolved& resolved, const Answer& answer, double queued_seconds) {
  v1::Result result;
  result.set_verdict(ToProto(answer.verdict));
  result.set_limit(LimitOf(answer));
  if (answer.verdict == Verdict::kWinnable || answer.score) {
    *result.mutable_play_order() = ToProto(answer.moves);
  }
  if (answer.score) *result.mutable_score() = ScoreMessage(*answer.score);
  *result.mutable_rules() = RulesOf(resolved, answer.verdict);
  *result.mutable_statistics() = StatisticsMessage(answer.statistics);
  result.mutable_statistics()->set_queued_seconds(queued_seconds);
  return result;
}

v1::Limit LimitOf(const Answer& answer) {
  switch (answer.limit) {
    case Limit::kTime:
      return v1::LIMIT_TIME;
    case Limit::kWork:
      return v1::LIMIT_WORK;
    case Limit::kMemory:
      return v1::LIMIT_MEMORY;
    case Limit::kRestrictedEncoding:
      return v1::LIMIT_RESTRICTED_ENCODING;
    case Limit::kNone:
    case Limit::kCancelled:  // A cancelled call gets a status, not a result.
      break;
  }
  return v1::LIMIT_UNSPECIFIED;
}

v1::Engine EngineOf(const Statistics& statistics) {
  if (statistics.engine == Engine::kAuto) return v1::ENGINE_UNSPECIFIED;
  return statistics.engine == Engine::kSat ? v1::ENGINE_SAT : v1::ENGINE_SEARCH;
}

v1::Difficulty DifficultyOf(const Difficulty& difficulty) {
  v1::Difficulty message;
  message.set_win_rate(difficulty.win_rate);
  message.set_games(difficulty.games);
  if (difficulty.band) {
    message.set_band(static_cast<v1::Band>(v1::BAND_EASY + static_cast<int>(*difficulty.band)));
  }
  return message;
}

}  // namespace dealproof::api
