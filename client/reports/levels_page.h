// One page that shows the curve of some levels, and the board of each.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "dealproof/v1/dealproof.pb.h"

namespace dealproof {

// There is at least one level.
std::string LevelsPage(std::span<const v1::GenerateResponse> levels, std::string_view title,
                       std::string_view player);

}  // namespace dealproof
