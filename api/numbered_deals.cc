// Survey and Deal, which both walk a range of deal numbers.

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "api/calls.h"
#include "api/job.h"
#include "api/results.h"
#include "games/deals/dealer.h"
#include "games/formats/deal_text.h"
#include "proto/play_order_proto.h"

namespace dealproof::api {
namespace {

constexpr size_t kSurveyWindow = 16'384;
constexpr int kVerdictsPerResponse = 2'048;
constexpr int kCardsAheadInDeal = 10'000;
constexpr uint32_t kDefaultPatience = 10'000;
constexpr int kUndecidedWeight = 100;

// Deals by one request's preset and rules.
class Dealer {
 public:
  // Throws InputError if the first deal cannot be made, and then no other can.
  Dealer(const v1::Instance& message, DealNumber first, const CallBudget& budget)
      : limits_(budget.limits.instance),
        first_(ReadInstance(Numbered(message, first), budget)),
        draft_(DraftOf(message)) {}

  const Resolved& first() const { return first_; }
  Game game() const { return GameOf(first_.instance); }
  Resolved Deal(DealNumber number) const {
    return {DealInstance(draft_, number, limits_), draft_.preset};
  }

 private:
  static v1::Instance Numbered(v1::Instance message, DealNumber number) {
    if (!message.has_deal() && message.cards_case() != v1::Instance::CARDS_NOT_SET) {
      throw InputError("instance", "this call deals its own cards; give only a preset and rules");
    }
    message.set_deal(ToDecimal(number));
    return message;
  }

  InstanceLimits limits_;
  Resolved first_;
  Draft draft_;
};

v1::DealResponse DealWithCards(DealNumber number, const Resolved& resolved) {
  v1::DealResponse response;
  response.set_deal(ToDecimal(number));
  *response.mutable_instance() = ToProto(resolved.instance, resolved.preset);
  if (const std::optional<Format> format = UsualFormat(resolved.instance)) {
    response.set_text(WriteDealText(resolved.instance, *format));
  }
  return response;
}

// A deal that counts has its cards, one that is skipped has only its result, and one that is lost
// or in another band has nothing.
std::optional<v1::DealResponse> JudgeDeal(const v1::DealRequest& request, const Job& job,
                                          DealNumber number, const Resolved& resolved,
                                          const StopSignal& stop) {
  Answer answer = job.Solve(resolved.instance, stop);
  if (answer.verdict == Verdict::kUnwinnable) return std::nullopt;
  std::optional<Difficulty> difficulty;
  const bool banded = request.band() != v1::BAND_UNSPECIFIED;
  if (answer.verdict == Verdict::kWinnable && (banded || request.with_difficulty())) {
    difficulty = job.Within(
        stop, [&](const Budget& budget) { return RateDifficulty(resolved.instance, budget.stop); });
    if (!difficulty) {
      ThrowIfCancelled(stop);
      answer = {.limit = Limit::kTime};
    }
  }
  if (banded && difficulty) {
    if (!difficulty->band) {
      throw InputError("band", "bands are calibrated only for a preset's own rules and shape");
    }
    if (DifficultyOf(*difficulty).band() != request.band()) return std::nullopt;
  }
  v1::DealResponse response;
  if (answer.verdict == Verdict::kWinnable) response = DealWithCards(number, resolved);
  response.set_deal(ToDecimal(number));
  *response.mutable_result() = ResultOf(resolved, answer, 0);
  if (!request.with_play_orders()) response.mutable_result()->clear_play_order();
  if (difficulty) *response.mutable_difficulty() = DifficultyOf(*difficulty);
  return response;
}

void CheckDealRequest(const v1::DealRequest& request, const Limits& limits) {
  if (request.has_count()) RequireInRange("count", request.count(), 1, limits.deals_per_call);
  if (request.has_patience()) {
    RequireInRange("patience", request.patience(), 1, limits.deals_per_call);
  }
  if (!v1::Band_IsValid(request.band())) throw InputError("band", "unknown value");
  const bool needs_solving = request.band() != v1::BAND_UNSPECIFIED || request.with_play_orders() ||
                             request.with_difficulty();
  if (needs_solving && !request.winnable()) {
    throw InputError("winnable", "bands, difficulty and play orders are for winnable deals only");
  }
}

}  // namespace

void Survey(const v1::SurveyRequest& request, const CallBudget& budget,
            const Reply<v1::SurveyResponse>& reply) {
  const Limits& limits = budget.limits;
  const DealNumber first = ParseDealNumber(request.first_deal(), "first_deal");
  const DealNumber last = ParseDealNumber(request.last_deal(), "last_deal");
  if (last < first) throw InputError("last_deal", "is before first_deal");
  if (last - first >= static_cast<DealNumber>(limits.deals_per_call)) {
    throw InputError("last_deal", fmt::format("{} deals are past the limit of {} in one call",
                                              last - first + 1, limits.deals_per_call));
  }
  if (request.instance().has_deal()) throw InputError("instance.deal", "use first_deal instead");
  if (request.has_threads() && request.threads() == 0)
    throw InputError("threads", "must be above 0");
  const int threads =
      request.has_threads() ? std::min<int64_t>(request.threads(), limits.threads) : limits.threads;
  const Dealer dealer(request.instance(), first, budget);
  const Job job(request.options(), dealer.game(), JobKind::kOneOfMany, budget);

  const uint64_t count = last - first + 1;
  std::vector<v1::DealVerdict> ahead(std::min<uint64_t>(count, kSurveyWindow));
  const auto judge = [&](uint64_t index, const StopSignal& stop) {
    const Answer answer = job.Solve(dealer.Deal(first + index).instance, stop);
    v1::DealVerdict& verdict = ahead[index % ahead.size()];
    verdict.set_deal(ToDecimal(first + index));
    verdict.set_verdict(ToProto(answer.verdict));
    verdict.set_limit(LimitOf(answer));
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
