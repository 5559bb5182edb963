// How a message has its deal numbers dealt.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/deals/dealer.h"
#include "proto/instance_proto.h"

namespace dealproof {

class Dealing {
 public:
  // Reads the message's preset, rules and layout, and not its cards. Both throw InputError, as
  // ResolveInstance does.
  Dealing(const v1::Instance& message, const InstanceLimits& limits);
  Resolved Deal(DealNumber number) const;

 private:
  InstanceLimits limits_;
  Draft draft_;
  std::optional<Layout> layout_;
  std::vector<std::string> notes_;
};

}  // namespace dealproof
