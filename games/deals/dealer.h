// Turns a deal number into cards. Users store deal numbers, so this mapping never changes; it is
// specified in docs/formats.md.
#pragma once

#include "games/deals/deal_number.h"
#include "games/rules/draft.h"

namespace dealproof {

// The shape into which Golf is dealt, in place of the preset's.
struct Layout {
  GolfCards tableau;  // With no foundation, stock or gone cards. Its own cards are replaced.
  bool foundation = true;
  std::optional<int> stock;  // Unset: the rest of the deck.

  // Otherwise the preset's tableau is dealt.
  bool has_tableau() const { return !tableau.columns.empty() || !tableau.slots.empty(); }
};

// Deals by the draft's preset and options. Throws InputError.
Instance DealInstance(const Draft& draft, DealNumber number, const InstanceLimits& limits = {},
                      const std::optional<Layout>& layout = {});

}  // namespace dealproof
