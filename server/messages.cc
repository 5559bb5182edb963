#include "server/messages.h"

#include <fmt/format.h>

#include <algorithm>

#include "encoder/encodings.h"
#include "games/rules/input_error.h"
#include "proto/play_order_proto.h"
#include "server/workers/worker.h"

namespace dealproof {
namespace {

// Estimates of the memory that reading and keeping an instance take.
constexpr int64_t kHeldPerMessageByte = 10;
constexpr int64_t kHeldPerCard = 256;

Engine ReadEngine(const v1::Options& options, JobKind kind) {
  if (!v1::Engine_IsValid(options.engine())) throw InputError("options.engine", "unknown value");
  const bool needs_sat = kind == JobKind::kSatOnly || !options.encoding().empty();
  if (options.engine() != v1::ENGINE_SEARCH) {
    return needs_sat || options.engine() == v1::ENGINE_SAT ? Engine::kSat : Engine::kAuto;
  }
  if (needs_sat) throw InputError("options.engine", "encodings and proofs need SAT, not search");
  return Engine::kSearch;
}

AtMostOne ReadAtMostOne(v1::AtMostOne value) {
  switch (value) {
    case v1::AT_MOST_ONE_UNSPECIFIED:
      return AtMostOne::kDefault;
    case v1::AT_MOST_ONE_PAIRWISE:
      return AtMostOne::kPairwise;
    case v1::AT_MOST_ONE_SEQUENTIAL:
      return AtMostOne::kSequential;
    case v1::AT_MOST_ONE_COMMANDER:
      return AtMostOne::kCommander;
    case v1::AT_MOST_ONE_PRODUCT:
      return AtMostOne::kProduct;
    default:
      throw InputError("options.at_most_one", "unknown value");
  }
}

EncodingOptions ReadEncoding(const v1::Options& options, Game game) {
  EncodingOptions read = {options.encoding(), ReadAtMostOne(options.at_most_one())};
  if (options.has_symmetry_breaking()) read.symmetry_breaking = options.symmetry_breaking();
  if (read.encoding.empty()) return read;
  std::vector<std::string> names;
  for (const Encoding& encoding : Encodings()) {
    if (encoding.game == game) names.emplace_back(encoding.name);
  }
  if (std::ranges::find(names, read.encoding) != names.end()) return read;
  throw InputError("options.encoding", UnknownName(fmt::format("encoding of {}", ToString(game)),
                                                   read.encoding, names));
}

double ReadSeconds(const v1::Options& options, const ServerSettings& settings) {
  if (!options.has_time_limit_seconds()) return settings.default_time_seconds;
  const double seconds = options.time_limit_seconds();
  if (!(seconds > 0)) throw InputError("options.time_limit_seconds", "must be above 0");
  if (seconds > settings.max_time_seconds.value_or(seconds)) {
    throw InputError("options.time_limit_seconds",
                     fmt::format("{} s is past the server's limit of {} s", seconds,
                                 *settings.max_time_seconds));
  }
  return seconds;
}

v1::Score ToProto(const Score& score) {
  v1::Score message;
  message.set_cards_left(score.cards_left);
  message.set_cards_left_bound(score.cards_left_bound);
  message.set_draws(score.draws);
  message.set_draws_bound(score.draws_bound);
  message.set_optimal(score.optimal());
  return message;
}

v1::Statistics ToProto(const Statistics& statistics) {
  v1::Statistics message;
  message.set_engine(dealproof::ToProto(statistics.engine));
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

Answer Job::Solve(const Instance& instance, const StopSignal& stop) const {
  return Within(stop,
                [&](const Budget& timed) { return dealproof::Solve(instance, options, timed); });
}

Job ReadJob(const v1::Options& options, Game game, JobKind kind, Shared& shared) {
  if (options.best() && kind != JobKind::kOneInstance) {
    throw InputError("options.best", "applies only to Solve and SolveBatch");
  }
  if (options.has_work_limit() && options.work_limit() == 0) {
    throw InputError("options.work_limit", "must be above 0");
  }
  Job job = {.options = {ReadEngine(options, kind), ReadEncoding(options, game), options.best()},
             .seconds = ReadSeconds(options, shared.settings),
             .budget = {.work = options.has_work_limit() ? options.work_limit() : kNoWorkLimit,
                        .memory = static_cast<size_t>(shared.settings.instance_memory_bytes),
                        .seed = options.seed()}};
  if (shared.settings.sat_workers) {
    job.options.new_solver = [](const SatSolver::Setup& setup) {
      return NewSatSolver({.program = "/proc/self/exe", .count_memory = CountWorkerMemory}, setup);
    };
  }
  if (kind != JobKind::kOneOfMany) {
    job.options.spare_core = [pool = &shared.pool](std::function<void()> work) {
      return pool->OnSpareCore(std::move(work));
    };
  }
  return job;
}

Resolved ReadInstance(const v1::Instance& message, const ServerSettings& settings,
                      Allowance::Share& memory) {
  memory.Take(kHeldPerMessageByte * static_cast<int64_t>(message.ByteSizeLong()));
  try {
    Resolved resolved = ResolveInstance(message, settings.instance);
    memory.Take(kHeldPerCard * CardCount(resolved.instance));
    return resolved;
  } catch (const InputError& error) {
    const bool is_field = !error.where().empty() && error.where().find(' ') == std::string::npos;
    if (is_field) throw InputError("instance." + error.where(), error.cause());
    throw InputError(message.has_text() ? "instance.text" : "instance", error.what());
  }
}

Answer OutOfTime(Game game) { return {.limit = Limit::kTime, .moves = NoMoves(game)}; }

v1::Result Report(Call& call, const Resolved& resolved, const Answer& answer,
                  double queued_seconds) {
  call.shared().metrics.CountAnswer(answer);
  call.Note("preset", resolved.preset);
  call.Note("cards", int64_t{CardCount(resolved.instance)});
  call.Note("verdict", std::string(ToString(answer.verdict)));
  if (answer.limit != Limit::kNone) call.Note("limit", std::string(ToString(answer.limit)));
  call.Note("engine", std::string(ToString(answer.statistics.engine)));
  call.Note("queued_ms", 1000 * queued_seconds);
  return ToProto(resolved, answer, queued_seconds);
}

v1::Result ToProto(const Resolved& resolved, const Answer& answer, double queued_seconds) {
  v1::Result result;
  result.set_verdict(ToProto(answer.verdict));
  result.set_limit(LimitOf(answer));
  if (answer.verdict == Verdict::kWinnable || answer.score) {
    *result.mutable_play_order() = ToProto(answer.moves);
  }
  if (answer.score) *result.mutable_score() = ToProto(*answer.score);
  *result.mutable_rules() = RulesOf(resolved);
  *result.mutable_statistics() = ToProto(answer.statistics);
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

v1::Engine ToProto(Engine engine) {
  if (engine == Engine::kAuto) return v1::ENGINE_UNSPECIFIED;
  return engine == Engine::kSat ? v1::ENGINE_SAT : v1::ENGINE_SEARCH;
}

v1::Difficulty ToProto(const Difficulty& difficulty) {
  v1::Difficulty message;
  message.set_win_rate(difficulty.win_rate);
  message.set_games(difficulty.games);
  if (difficulty.band) {
    message.set_band(static_cast<v1::Band>(v1::BAND_EASY + static_cast<int>(*difficulty.band)));
  }
  return message;
}

}  // namespace dealproof
