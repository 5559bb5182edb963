// Slots that have places on the screen, as level editors give them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "games/rules/draft.h"

namespace dealproof {

// Throws InputError for places that are not finite, or so far apart that they must be pixels.
void CheckPlaces(std::span<const ScreenPlace> places);

// Where slots have places and no covers, has each covered by those that overlap it from above.
// Returns notes on that, and on slots that have no preset. Throws InputError.
std::vector<std::string> SettleSlots(GolfCards& cards, const Draft& draft,
                                     const InstanceLimits& limits);

}  // namespace dealproof
