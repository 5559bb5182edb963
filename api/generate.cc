// Generate.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "api/calls.h"
#include "api/dealer.h"
#include "api/job.h"
#include "proto/play_order_proto.h"
#include "solver/levels/levels.h"
#include "solver/odds/effort.h"

namespace dealproof::api {
namespace {

constexpr int kCardsAheadInLevels = 10'000;
constexpr int64_t kHeldPerLevel = 48;  // For its key.

levels::Curve ReadCurve(const v1::GenerateRequest& request, const Limits& limits) {
  if (!request.has_win_rate()) throw InputError("win_rate", "is required, such as 0.5");
  const double last = request.has_last_win_rate() ? request.last_win_rate() : request.win_rate();
  for (const auto& [field, rate] :
       {std::pair("win_rate", request.win_rate()), {"last_win_rate", last}}) {
    if (rate >= 0 && rate <= 1) continue;
    throw InputError(field, fmt::format("{} is not a share from 0 to 1", rate));
  }
  if (request.has_count()) RequireInRange("count", request.count(), 1, limits.deals_per_call);
  return {request.win_rate(), last, std::max(1U, request.count())};
}

// A level is many games, so it may take as long as anything may.
v1::Options WithLongestTime(v1::Options options, const Limits& limits) {
  if (!options.has_time_limit_seconds()) {
    options.set_time_limit_seconds(limits.max_time_seconds.value_or(INFINITY));
  }
  return options;
}

v1::GenerateResponse LevelMessage(const levels::Level& level, const std::string& preset) {
  v1::GenerateResponse response;
  *response.mutable_instance() = ToProto(level.instance, preset);
  *response.mutable_play_order() = ToProto(level.win);
  response.set_target(level.target);
  *response.mutable_win_rate() = ToProto(level.games);
  response.set_out_of_reach(level.out_of_reach);
  return response;
}

}  // namespace

void Generate(const v1::GenerateRequest& request, const CallBudget& budget,
              const Reply<v1::GenerateResponse>& reply) {
  const levels::Curve curve = ReadCurve(request, budget.limits);
  const odds::Player player = ReadPlayer(request.player());
  if (request.has_games())
    RequireInRange("games", request.games(), 1, budget.limits.deals_per_call);
  if (request.instance().has_deal()) {
    throw InputError("instance.deal", "levels are built, and have no numbers; use options.seed");
  }
  const Dealer dealer(request.instance(), 1, budget);
  const Resolved& model = dealer.first();
  RefuseEngineOptions(request.options());
  const Job job(WithLongestTime(request.options(), budget.limits), dealer.game(),
                JobKind::kOneOfMany, budget);
  const int threads = ReadThreads(request, budget.limits);
  budget.host.Hold(kHeldPerLevel * static_cast<int64_t>(curve.count));
  const bool ace_starts = !request.instance().has_layout() && dealer.game() == Game::kGolf &&
                          FindGolfPreset(model.preset).layout == GolfLayout::kBlackHole;
  const levels::Order order = {
      model.partial(), player,
      request.has_games() ? request.games() : levels::UsualGames(dealer.game(), player), curve,
      ace_starts};

  std::vector<std::optional<levels::Level>> ahead(std::min<uint64_t>(
      curve.count, std::max(2 * threads, kCardsAheadInLevels / CardCount(model.instance) + 1)));
  const auto build = [&](uint64_t index, const levels::Keys& avoided, const StopSignal& stop) {
    ahead[index % ahead.size()] = job.Within(stop, [&](const Budget& timed) {
      try {
        return levels::Build(order, index, avoided, timed);
      } catch (const odds::OutOfEffort& out) {
        if (out.limit() != Limit::kTime) throw FailureAt(out.limit(), stop);
        throw CallError(
            Code::kDeadlineExceeded, TimeRanOut().reason(),
            fmt::format("level {} ran out of time; allow more, or fewer games", index + 1));
      }
    });
  };
  // Levels are built without regard to each other, so that the threads do not matter. One that
  // repeats an earlier one is built again when its turn comes, and all those are known.
  levels::Keys sent;
  const auto send = [&](uint64_t index, uint64_t end) {
    for (; index < end; ++index) {
      const std::optional<levels::Level>& level = ahead[index % ahead.size()];
      if (level && sent.contains(level->key)) {
        budget.host.Run(
            {.compute = [&](uint64_t, const StopSignal& stop) { build(index, sent, stop); }},
            budget.stop);
      }
      if (!level && index == 0) {
        throw InputError("instance", "no winnable level was found for this shape and these rules");
      }
      if (!level) {
        throw InputError("count",
                         fmt::format("no winnable level was found beside the first {}", index));
      }
      sent.insert(level->key);
      v1::GenerateResponse response = LevelMessage(*level, model.preset);
      response.set_level(index + 1);
      if (index == 0) *response.mutable_rules() = RulesOf(model);
      reply(response);
    }
    return true;
  };
  budget.host.Run(
      {.count = curve.count,
       .threads = threads,
       .window = ahead.size(),
       .compute = [&](uint64_t index, const StopSignal& stop) { build(index, {}, stop); },
       .consume = send},
      budget.stop);
}

}  // namespace dealproof::api
