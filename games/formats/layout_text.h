// A deal's text read only for its shape, so that any card may be "??".
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/formats/deal_text.h"

namespace dealproof {

struct ReadShape {
  GolfCards cards;
  bool foundation_stated = false;  // As a card, or as empty.
  std::string preset;              // Given or assumed.
  std::vector<std::string> notes;
};

// Takes what ReadDealText takes of Golf, and throws as it does.
ReadShape ReadLayoutText(std::string_view clean_text, Format forced, const Draft& given,
                         const InstanceLimits& limits, const TextOrder& order);

}  // namespace dealproof
