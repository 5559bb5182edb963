#include "server/call_record.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>

#include "games/deals/deal_number.h"

namespace dealproof {
namespace {

// "LIMIT_RESTRICTED_ENCODING" as "restricted-encoding".
std::string LogWord(std::string_view enum_name) {
  std::string word(enum_name.substr(enum_name.find('_') + 1));
  absl::AsciiStrToLower(&word);
  std::ranges::replace(word, '_', '-');
  return word;
}

std::string EngineWord(v1::Engine engine) {
  return LogWord(v1::Engine_Name(engine == v1::ENGINE_UNSPECIFIED ? v1::ENGINE_AUTO : engine));
}

}  // namespace

void CallRecord::Note(std::string_view key, LogValue value) {
  const auto known = std::ranges::find(notes_, key, &LogFields::value_type::first);
  (known == notes_.end() ? notes_.emplace_back() : *known) =
      LogFields::value_type(key, std::move(value));
}

void CallRecord::Sent(const v1::SolveBatchRequest& /*request*/,
                      const v1::SolveBatchResponse& response) {
  if (!response.has_result()) return;
  Count(response.result().verdict(), response.result().statistics().engine());
}

void CallRecord::Sent(const v1::VerifyRequest& /*request*/, const v1::VerifyResponse& response) {
  Note("outcome", std::string(v1::Outcome_Name(response.outcome())));
}

void CallRecord::Sent(const v1::EncodeRequest& /*request*/, const v1::EncodeResponse& response) {
  if (!response.has_summary()) return;
  Note("encoding", response.summary().encoding());
  Note("clauses", response.summary().clauses());
}

void CallRecord::Sent(const v1::AdviseRequest& /*request*/, const v1::AdviseResponse& response) {
  Note("preset", response.rules().preset());
  Note("cards", int64_t{response.rules().cards()});
  Note("chance", response.chance().value());
  if (response.limit() != v1::LIMIT_UNSPECIFIED)
    Note("limit", LogWord(v1::Limit_Name(response.limit())));
  Note("queued_ms", 1000 * response.statistics().queued_seconds());
}

void CallRecord::Sent(const v1::SimulateRequest& /*request*/,
                      const v1::SimulateResponse& response) {
  if (response.has_rules()) Note("preset", response.rules().preset());
  if (response.has_total()) Note("games", static_cast<int64_t>(response.total().games()));
}

void CallRecord::Sent(const v1::GenerateRequest& /*request*/,
                      const v1::GenerateResponse& response) {
  if (response.has_rules()) Note("preset", response.rules().preset());
  Note("levels", int64_t{response.level()});
}

void CallRecord::Sent(const v1::DealRequest& request, const v1::DealResponse& response) {
  const v1::Instance& rules = request.instance();
  const DealNumber first = rules.has_deal() ? ParseDealNumber(rules.deal()) : 1;
  Note("preset", rules.preset());
  Note("tried", static_cast<int64_t>(ParseDealNumber(response.deal()) - first + 1));
  if (!response.has_result()) return;
  Count(response.result().verdict(), response.result().statistics().engine());
}

void CallRecord::Sent(const v1::SurveyRequest& request, const v1::SurveyResponse& response) {
  if (response.has_rules()) {
    Note("preset", response.rules().preset());
    Note("deals", fmt::format("{}..{}", ParseDealNumber(request.first_deal()),
                              ParseDealNumber(request.last_deal())));
  }
  for (const v1::DealVerdict& deal : response.verdicts()) Count(deal.verdict(), deal.engine());
}

void CallRecord::Answered(const v1::Result& result) {
  Count(result.verdict(), result.statistics().engine());
  Note("preset", result.rules().preset());
  Note("cards", int64_t{result.rules().cards()});
  Note("verdict", LogWord(v1::Verdict_Name(result.verdict())));
  if (result.limit() != v1::LIMIT_UNSPECIFIED)
    Note("limit", LogWord(v1::Limit_Name(result.limit())));
  Note("engine", EngineWord(result.statistics().engine()));
  Note("queued_ms", 1000 * result.statistics().queued_seconds());
}

void CallRecord::Count(v1::Verdict verdict, v1::Engine engine) {
  metrics_.CountVerdict(LogWord(v1::Verdict_Name(verdict)), EngineWord(engine));
}

}  // namespace dealproof
