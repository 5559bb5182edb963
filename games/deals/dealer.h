// Turns a deal number into cards. Users store deal numbers, so this mapping never changes; it is
// specified in docs/formats.md.
#pragma once

#include "games/deals/deal_number.h"
#include "games/rules/draft.h"

namespace dealproof {

// Deals by the draft's preset and options. Throws InputError.
Instance DealInstance(const Draft& draft, DealNumber number, const InstanceLimits& limits = {});

}  // namespace dealproof
