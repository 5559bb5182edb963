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

v1::Band BandMessage(std::optional<Band> band) {
  return band ? static_cast<v1::Band>(v1::BAND_EASY + static_cast<int>(*band))
              : v1::BAND_UNSPECIFIED;
}

}  // namespace

v1::Result ResultOf(const Resolved& resolved, const Answer& answer, double queued_seconds) {
  v1::Result result;
  result.set_verdict(ToProto(answer.verdict));
  result.set_limit(LimitOf(answer.limit));
  if (answer.verdict == Verdict::kWinnable || answer.score) {
    *result.mutable_play_order() = ToProto(answer.moves);
  }
  if (answer.score) *result.mutable_score() = ScoreMessage(*answer.score);
  *result.mutable_rules() = RulesOf(resolved, answer.verdict);
  *result.mutable_statistics() = StatisticsMessage(answer.statistics);
  result.mutable_statistics()->set_queued_seconds(queued_seconds);
  return result;
}

v1::Move MoveOf(const Move& move) {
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

v1::Limit LimitOf(Limit limit) {
  switch (limit) {
    case Limit::kTime:
      return v1::LIMIT_TIME;
    case Limit::kWork:
      return v1::LIMIT_WORK;
    case Limit::kMemory:
      return v1::LIMIT_MEMORY;
    case Limit::kRestrictedEncoding:
      return v1::LIMIT_RESTRICTED_ENCODING;
    case Limit::kHiddenHands:
      return v1::LIMIT_HIDDEN_HANDS;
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

v1::Difficulty DifficultyOf(const Difficulty& difficulty,
                            const std::optional<odds::Rating>& rating) {
  v1::Difficulty message;
  message.set_win_rate(difficulty.win_rate);
  message.set_games(difficulty.games);
  message.set_band(BandMessage(difficulty.band));
  if (rating) {
    *message.mutable_good() = ToProto(rating->games);
    message.set_good_band(BandMessage(rating->band));
  }
  return message;
}

}  // namespace dealproof::api
