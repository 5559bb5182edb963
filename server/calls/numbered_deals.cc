// Survey and Deal, which both walk a range of deal numbers.

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "games/deals/dealer.h"
#include "games/formats/deal_text.h"
#include "proto/play_order_proto.h"
#include "server/calls/calls.h"
#include "server/messages.h"
#include "server/ordered_run.h"

namespace dealproof::calls {
namespace {

constexpr size_t kSurveyWindow = 16'384;
constexpr size_t kVerdictsPerResponse = 2'048;
constexpr int kCardsAheadInDeal = 10'000;
constexpr uint32_t kDefaultPatience = 10'000;
constexpr int kUndecidedWeight = 100;

// Deals by one request's preset and rules.
class Dealer {
 public:
  // Throws InputError if the first deal cannot be made, and then no other can.
  Dealer(Call& call, const v1::Instance& message, DealNumber first)
      : limits_(call.settings().instance),
        first_(ReadInstance(Numbered(message, first), call.settings(), call.memory())),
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
std::optional<v1::DealResponse> JudgeDeal(Call& call, const v1::DealRequest& request,
                                          const Job& job, DealNumber number,
                                          const Resolved& resolved, const StopSignal& stop) {
  Answer answer = job.Solve(resolved.instance, stop);
  call.shared().metrics.CountAnswer(answer);
  if (answer.verdict == Verdict::kUnwinnable) return std::nullopt;
  std::optional<Difficulty> difficulty;
  const bool banded = request.band() != v1::BAND_UNSPECIFIED;
  if (answer.verdict == Verdict::kWinnable && (banded || request.with_difficulty())) {
    difficulty = job.Within(
        stop, [&](const Budget& budget) { return RateDifficulty(resolved.instance, budget.stop); });
    if (!difficulty) answer = OutOfTime(GameOf(resolved.instance));
  }
  if (banded && difficulty) {
    if (!difficulty->band) {
      throw InputError("band", "bands are calibrated only for a preset's own rules and shape");
    }
    if (ToProto(*difficulty).band() != request.band()) return std::nullopt;
  }
  v1::DealResponse response;
  if (answer.verdict == Verdict::kWinnable) response = DealWithCards(number, resolved);
  response.set_deal(ToDecimal(number));
  *response.mutable_result() = ToProto(resolved, answer, 0);
  if (!request.with_play_orders()) response.mutable_result()->clear_play_order();
  if (difficulty) *response.mutable_difficulty() = ToProto(*difficulty);
  return response;
}

void CheckDealRequest(const v1::DealRequest& request, const ServerSettings& settings) {
  if (request.has_count()) RequireInRange("count", request.count(), 1, settings.deals_per_call);
  if (request.has_patience()) {
    RequireInRange("patience", request.patience(), 1, settings.deals_per_call);
  }
  if (!v1::Band_IsValid(request.band())) throw InputError("band", "unknown value");
  const bool needs_solving = request.band() != v1::BAND_UNSPECIFIED || request.with_play_orders() ||
                             request.with_difficulty();
  if (needs_solving && !request.winnable()) {
    throw InputError("winnable", "bands, difficulty and play orders are for winnable deals only");
  }
}

}  // namespace

void Survey(Call& call, const v1::SurveyRequest& request,
            grpc::ServerWriter<v1::SurveyResponse>& stream) {
  const ServerSettings& settings = call.settings();
  const DealNumber first = ParseDealNumber(request.first_deal(), "first_deal");
  const DealNumber last = ParseDealNumber(request.last_deal(), "last_deal");
  if (last < first) throw InputError("last_deal", "is before first_deal");
  if (last - first >= static_cast<DealNumber>(settings.deals_per_call)) {
    throw InputError("last_deal", fmt::format("{} deals are past the limit of {} in one call",
                                              last - first + 1, settings.deals_per_call));
  }
  if (request.instance().has_deal()) throw InputError("instance.deal", "use first_deal instead");
  if (request.has_threads() && request.threads() == 0)
    throw InputError("threads", "must be above 0");
  const int threads = request.has_threads() ? std::min<int64_t>(request.threads(), settings.threads)
                                            : settings.threads;
  const Dealer dealer(call, request.instance(), first);
  const Job job = ReadJob(request.options(), dealer.game(), JobKind::kOneOfMany, call.shared());
  call.Note("preset", dealer.first().preset);
  call.Note("deals", fmt::format("{}..{}", first, last));

  const auto judge = [&](uint64_t index, const StopSignal& stop) {
    const Answer answer = job.Solve(dealer.Deal(first + index).instance, stop);
    call.shared().metrics.CountAnswer(answer);
    v1::DealVerdict verdict;
    verdict.set_deal(ToDecimal(first + index));
    verdict.set_verdict(ToProto(answer.verdict));
    verdict.set_limit(LimitOf(answer));
    verdict.set_engine(ToProto(answer.statistics.engine));
    verdict.set_seconds(answer.statistics.encode_seconds + answer.statistics.solve_seconds);
    return verdict;
  };
  OrderedRun<v1::DealVerdict> run(call, last - first + 1, threads, kSurveyWindow, judge);
  v1::SurveyResponse response;
  *response.mutable_rules() = RulesOf(dealer.first());
  for (std::vector<v1::DealVerdict> next; !(next = run.Next(kVerdictsPerResponse)).empty();) {
    for (v1::DealVerdict& verdict : next) *response.add_verdicts() = std::move(verdict);
    call.Send(stream, response);
    response.Clear();
  }
}

void Deal(Call& call, const v1::DealRequest& request,
          grpc::ServerWriter<v1::DealResponse>& stream) {
  const ServerSettings& settings = call.settings();
  CheckDealRequest(request, settings);
  const v1::Instance& rules = request.instance();
  const DealNumber first = rules.has_deal() ? ParseDealNumber(rules.deal(), "instance.deal") : 1;
  const Dealer dealer(call, rules, first);
  const Job job = ReadJob(request.options(), dealer.game(), JobKind::kOneOfMany, call.shared());
  call.Note("preset", dealer.first().preset);

  uint32_t wanted = request.has_count() ? request.count() : 1;
  const int64_t patience = request.has_patience() ? request.patience() : kDefaultPatience;
  const uint64_t most_tried = std::min<DealNumber>(
      request.winnable() ? settings.deals_per_call : wanted, kLastDeal - first + 1);
  const auto compute = [&](uint64_t index, const StopSignal& stop) {
    const Resolved resolved = dealer.Deal(first + index);
    return request.winnable() ? JudgeDeal(call, request, job, first + index, resolved, stop)
                              : DealWithCards(first + index, resolved);
  };
  const int window =
      std::max(settings.threads, kCardsAheadInDeal / CardCount(dealer.first().instance));
  OrderedRun<std::optional<v1::DealResponse>> run(call, most_tried, settings.threads, window,
                                                  compute);
  uint64_t tried = 0;
  for (int64_t misses = 0; wanted > 0 && misses < patience && tried < most_tried; ++tried) {
    const std::optional<v1::DealResponse> response = std::move(run.Next(1).front());
    if (response) call.Send(stream, *response);
    if (response && response->has_instance()) {
      --wanted;
      misses = 0;
    } else {
      misses += response ? kUndecidedWeight : 1;
    }
  }
  call.Note("tried", static_cast<int64_t>(tried));
  if (wanted == 0) return;
  v1::DealResponse last;
  last.set_deal(ToDecimal(first + tried - 1));
  last.set_gave_up(true);
  call.Send(stream, last);
}

}  // namespace dealproof::calls
