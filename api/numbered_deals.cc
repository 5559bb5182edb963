// Survey and Deal, which both walk a range of deal numbers.

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "api/calls.h"
#include "api/dealer.h"
#include "api/job.h"
#include "api/results.h"
#include "games/formats/deal_text.h"
#include "proto/play_order_proto.h"

namespace dealproof::api {
namespace {

constexpr size_t kSurveyWindow = 16'384;
constexpr int kVerdictsPerResponse = 2'048;
constexpr int kCardsAheadInDeal = 10'000;
constexpr uint32_t kDefaultPatience = 10'000;
constexpr int kUndecidedWeight = 100;

v1::DealResponse DealWithCards(DealNumber number, const Resolved& resolved) {
  v1::DealResponse response;
  response.set_deal(ToDecimal(number));
  *response.mutable_instance() = ToProto(resolved.instance, resolved.preset);
  if (const std::optional<Format> format = UsualFormat(resolved.instance)) {
    response.set_text(WriteDealText(resolved.instance, *format));
  }
  return response;
}

bool WantsDifficulty(const v1::DealRequest& request) {
  return request.with_difficulty() || request.has_good_games() ||
         request.band() != v1::BAND_UNSPECIFIED || request.good_band() != v1::BAND_UNSPECIFIED;
}

bool IsInBand(v1::Band band, v1::Band wanted, const char* field) {
  if (wanted == v1::BAND_UNSPECIFIED) return true;
  if (band != v1::BAND_UNSPECIFIED) return band == wanted;
  throw InputError(field, "bands are calibrated only for a preset's own rules and shape");
}

bool IsInBands(const v1::DealRequest& request, const v1::Difficulty& difficulty) {
  return IsInBand(difficulty.band(), request.band(), "band") &&
         IsInBand(difficulty.good_band(), request.good_band(), "good_band");
}

// Nothing if the signal is raised first. A deal outside the first band is spared the second rating.
std::optional<v1::Difficulty> Rate(const v1::DealRequest& request, const Resolved& resolved,
                                   const StopSignal* stop) {
  const std::optional<Difficulty> casual = RateDifficulty(resolved.instance, stop);
  if (!casual) return std::nullopt;
  v1::Difficulty alone = DifficultyOf(*casual);
  const bool by_band = request.good_band() != v1::BAND_UNSPECIFIED;
  if ((!request.has_good_games() && !by_band) || !IsInBand(alone.band(), request.band(), "band"))
    return alone;
  const int games = request.has_good_games() ? ReadGoodGames(request) : odds::kGamesOfBands;
  const std::optional<odds::Rating> good = odds::RateByGoodPlay(resolved.partial(), games, stop);
  return good ? std::optional(DifficultyOf(*casual, good)) : std::nullopt;
}

// A deal that counts has its cards, one that is skipped has only its result, and one that is lost
// or in another band has nothing.
std::optional<v1::DealResponse> JudgeDeal(const v1::DealRequest& request, const Job& job,
                                          DealNumber number, const Resolved& resolved,
                                          const StopSignal& stop) {
  Answer answer = job.Solve(resolved.instance, stop);
  if (answer.verdict == Verdict::kUnwinnable) return std::nullopt;
  v1::Difficulty difficulty;
  if (answer.verdict == Verdict::kWinnable && WantsDifficulty(request)) {
    const auto rated = job.Within(
        stop, [&](const Budget& budget) { return Rate(request, resolved, budget.stop); });
    if (rated && !IsInBands(request, *rated)) return std::nullopt;
    if (!rated) {
      ThrowIfCancelled(stop);
      answer = {.limit = Limit::kTime};
    }
    difficulty = rated.value_or(difficulty);
  }
  v1::DealResponse response;
  if (answer.verdict == Verdict::kWinnable) response = DealWithCards(number, resolved);
  response.set_deal(ToDecimal(number));
  *response.mutable_result() = ResultOf(resolved, answer, 0);
  if (!request.with_play_orders()) response.mutable_result()->clear_play_order();
  if (difficulty.games() > 0) *response.mutable_difficulty() = difficulty;
  return response;
}

void CheckDealRequest(const v1::DealRequest& request, const Limits& limits) {
  if (request.has_count()) RequireInRange("count", request.count(), 1, limits.deals_per_call);
  if (request.has_patience()) {
    RequireInRange("patience", request.patience(), 1, limits.deals_per_call);
  }
  if (!v1::Band_IsValid(request.band())) throw InputError("band", "unknown value");
  if (!v1::Band_IsValid(request.good_band())) throw InputError("good_band", "unknown value");
  ReadGoodGames(request);
  if ((WantsDifficulty(request) || request.with_play_orders()) && !request.winnable()) {
    throw InputError("winnable", "bands, difficulty and play orders are for winnable deals only");
  }
}

}  // namespace

void Survey(const v1::SurveyRequest& request, const CallBudget& budget,
            const Reply<v1::SurveyResponse>& reply) {
  DealNumber first = 0;
  uint64_t count = 0;
  std::tie(first, count) =
      ReadRange(request.instance(), request.first_deal(), request.last_deal(), budget.limits);
  const int threads = ReadThreads(request, budget.limits);
  const Dealer dealer(request.instance(), first, budget);
  const Job job(request.options(), dealer.game(), JobKind::kOneOfMany, budget);

  std::vector<v1::DealVerdict> ahead(std::min<uint64_t>(count, kSurveyWindow));
  const auto judge = [&](uint64_t index, const StopSignal& stop) {
    const Answer answer = job.Solve(dealer.Deal(first + index).instance, stop);
    v1::DealVerdict& verdict = ahead[index % ahead.size()];
    verdict.set_deal(ToDecimal(first + index));
    verdict.set_verdict(ToProto(answer.verdict));
    verdict.set_limit(LimitOf(answer.limit));
    verdict.set_engine(EngineOf(answer.statistics));
    verdict.set_seconds(answer.statistics.encode_seconds + answer.statistics.solve_seconds);
  };
  const auto send = [&](uint64_t index, uint64_t end) {
    while (index < end) {
      v1::SurveyResponse response;
      if (index == 0) *response.mutable_rules() = RulesOf(dealer.first());
      for (; index < end && response.verdicts_size() < kVerdictsPerResponse; ++index) {
        *response.add_verdicts() = ahead[index % ahead.size()];
      }
      reply(response);
    }
    return true;
  };
  budget.host.Run({.count = count,
                   .threads = threads,
                   .window = ahead.size(),
                   .compute = judge,
                   .consume = send},
                  budget.stop);
}

void Deal(const v1::DealRequest& request, const CallBudget& budget,
          const Reply<v1::DealResponse>& reply) {
  const Limits& limits = budget.limits;
  CheckDealRequest(request, limits);
  const v1::Instance& rules = request.instance();
  const DealNumber first = rules.has_deal() ? ParseDealNumber(rules.deal(), "instance.deal") : 1;
  const Dealer dealer(rules, first, budget);
  const Job job(request.options(), dealer.game(), JobKind::kOneOfMany, budget);

  uint32_t wanted = request.has_count() ? request.count() : 1;
  const int64_t patience = request.has_patience() ? request.patience() : kDefaultPatience;
  const uint64_t most_tried = std::min<DealNumber>(
      request.winnable() ? limits.deals_per_call : wanted, kLastDeal - first + 1);
  std::vector<std::optional<v1::DealResponse>> ahead(
      std::max({1, limits.threads, kCardsAheadInDeal / CardCount(dealer.first().instance)}));
  const auto judge = [&](uint64_t index, const StopSignal& stop) {
    const Resolved resolved = dealer.Deal(first + index);
    ahead[index % ahead.size()] = request.winnable()
                                      ? JudgeDeal(request, job, first + index, resolved, stop)
                                      : DealWithCards(first + index, resolved);
  };
  uint64_t tried = 0;
  int64_t misses = 0;
  const auto goes_on = [&] { return wanted > 0 && misses < patience; };
  const auto send = [&](uint64_t /*index*/, uint64_t end) {
    for (; tried < end && goes_on(); ++tried) {
      const std::optional<v1::DealResponse>& response = ahead[tried % ahead.size()];
      if (response) reply(*response);
      if (response && response->has_instance()) {
        --wanted;
        misses = 0;
      } else {
        misses += response ? kUndecidedWeight : 1;
      }
    }
    return goes_on();
  };
  budget.host.Run({.count = most_tried,
                   .threads = limits.threads,
                   .window = ahead.size(),
                   .compute = judge,
                   .consume = send},
                  budget.stop);
  if (wanted == 0) return;
  v1::DealResponse last;
  last.set_deal(ToDecimal(first + tried - 1));
  last.set_gave_up(true);
  reply(last);
}

}  // namespace dealproof::api
