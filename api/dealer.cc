#include "api/dealer.h"

#include <fmt/format.h>

#include "api/job.h"

namespace dealproof::api {
namespace {

v1::Instance Numbered(v1::Instance message, DealNumber number) {
  if (!message.has_deal() && message.cards_case() != v1::Instance::CARDS_NOT_SET) {
    throw InputError("instance", "this call deals its own cards; give only a preset and rules");
  }
  message.set_deal(ToDecimal(number));
  return message;
}

}  // namespace

Dealer::Dealer(const v1::Instance& message, DealNumber first, const CallBudget& budget)
    : first_(ReadInstance(Numbered(message, first), budget)),
      dealing_(message, budget.limits.instance) {}

std::pair<DealNumber, uint64_t> ReadRange(const v1::Instance& rules, const std::string& first_deal,
                                          const std::string& last_deal, const Limits& limits) {
  const DealNumber first = ParseDealNumber(first_deal, "first_deal");
  const DealNumber last = ParseDealNumber(last_deal, "last_deal");
  if (last < first) throw InputError("last_deal", "is before first_deal");
  if (last - first >= static_cast<DealNumber>(limits.deals_per_call)) {
    throw InputError("last_deal", fmt::format("{} deals are past the limit of {} in one call",
                                              last - first + 1, limits.deals_per_call));
  }
  if (rules.has_deal()) throw InputError("instance.deal", "use first_deal instead");
  return {first, last - first + 1};
}

}  // namespace dealproof::api
