// Numbered deals, by one request's preset, rules and layout.
#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "api/host.h"
#include "games/deals/deal_number.h"
#include "proto/layout_proto.h"

namespace dealproof::api {

class Dealer {
 public:
  // Throws InputError if the first deal cannot be made, and then no other can.
  Dealer(const v1::Instance& message, DealNumber first, const CallBudget& budget);

  const Resolved& first() const { return first_; }
  Game game() const { return GameOf(first_.instance); }
  Resolved Deal(DealNumber number) const { return dealing_.Deal(number); }

 private:
  Resolved first_;
  Dealing dealing_;
};

// The first deal of a request's range, and how many there are. Throws InputError.
std::pair<DealNumber, uint64_t> ReadRange(const v1::Instance& rules, const std::string& first_deal,
                                          const std::string& last_deal, const Limits& limits);

template <typename Request>
int ReadThreads(const Request& request, const Limits& limits) {
  if (!request.has_threads()) return limits.threads;
  if (request.threads() == 0) throw InputError("threads", "must be above 0");
  return std::min<int64_t>(request.threads(), limits.threads);
}

}  // namespace dealproof::api
