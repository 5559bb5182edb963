#include "api/job.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/failure.h"
#include "encoder/encodings.h"
#include "games/rules/input_error.h"
#include "proto/play_order_proto.h"

namespace dealproof::api {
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

double ReadSeconds(const v1::Options& options, const Limits& limits) {
  if (!options.has_time_limit_seconds()) return limits.default_time_seconds;
  const double seconds = options.time_limit_seconds();
  if (!(seconds > 0)) throw InputError("options.time_limit_seconds", "must be above 0");
  if (seconds > limits.max_time_seconds.value_or(seconds)) {
    throw InputError(
        "options.time_limit_seconds",
        fmt::format("{} s is past the server's limit of {} s", seconds, *limits.max_time_seconds));
  }
  return seconds;
}

}  // namespace

Job::Job(const v1::Options& options, Game game, JobKind kind, const CallBudget& call)
    : answer_by_(kind == JobKind::kOneOfMany ? Clock::time_point::max() : call.answer_by) {
  if (options.best() && kind != JobKind::kOneInstance) {
    throw InputError("options.best", "applies only to Solve and SolveBatch");
  }
  if (options.has_work_limit() && options.work_limit() == 0) {
    throw InputError("options.work_limit", "must be above 0");
  }
  options_ = {ReadEngine(options, kind), ReadEncoding(options, game), options.best()};
  const SatSolver::Options tuning(options.sat_options().begin(), options.sat_options().end());
  CheckCadicalOptions(tuning);
  options_.new_solver = [tuning, &host = call.host](SatSolver::Setup setup) {
    for (const auto& [name, value] : tuning) setup.options[name] = value;
    return host.NewSolver(setup);
  };
  if (kind != JobKind::kOneOfMany) {
    options_.spare_core = std::bind_front(&Host::OnSpareCore, &call.host);
  }
  seconds_ = ReadSeconds(options, call.limits);
  budget_ = {.work = options.has_work_limit() ? options.work_limit() : kNoWorkLimit,
             .memory = static_cast<size_t>(call.limits.instance_memory_bytes),
             .seed = options.seed()};
}

Answer Job::Decide(const StopSignal& stop, const std::function<Answer(const Budget&)>& work) const {
  Answer answer = Within(stop, work);
  if (answer.limit != Limit::kNone) ThrowIfCancelled(stop);
  return answer;
}

Answer Job::Solve(const Instance& instance, const StopSignal& stop) const {
  return Decide(stop,
                [&](const Budget& timed) { return dealproof::Solve(instance, options_, timed); });
}

Resolved ReadInstance(const v1::Instance& message, const CallBudget& call, UnseenCards unseen,
                      const std::string& field) {
  call.host.Hold(kHeldPerMessageByte * static_cast<int64_t>(message.ByteSizeLong()));
  try {
    Resolved resolved = ResolveInstance(message, call.limits.instance, unseen);
    call.host.Hold(kHeldPerCard * CardCount(resolved.instance));
    return resolved;
  } catch (const InputError& error) {
    const bool is_field = !error.where().empty() && error.where().find(' ') == std::string::npos;
    if (is_field) throw InputError(field + "." + error.where(), error.cause());
    throw InputError(message.has_text() ? field + ".text" : field, error.what());
  }
}

void RefuseEngineOptions(v1::Options options) {
  options.clear_time_limit_seconds();
  options.clear_work_limit();
  options.clear_seed();
  options.DiscardUnknownFields();
  if (options.ByteSizeLong() == 0) return;
  throw InputError("options",
                   "only the time limit, the work limit and the seed apply to this call");
}

odds::Player ReadPlayer(v1::Player player) {
  if (!v1::Player_IsValid(player)) throw InputError("player", "unknown value");
  if (player == v1::PLAYER_CASUAL) return odds::Player::kCasual;
  return player == v1::PLAYER_BEST ? odds::Player::kBest : odds::Player::kGood;
}

CallError FailureAt(Limit limit, const StopSignal& stop) {
  ThrowIfCancelled(stop);
  if (limit == Limit::kMemory) return Overloaded("MEMORY_FULL", "the server's memory is full");
  return TimeRanOut();
}

Position ReadPosition(const v1::PlayOrder& played, bool turn_ended, Game game) {
  if (turn_ended && game == Game::kGolf) throw InputError("turn_ended", "Golf has no turns");
  return {FromProto(played, game, "played"), turn_ended};
}

}  // namespace dealproof::api
