// The cells of a comparison's tables, which every kind of report shares.
#pragma once

#include <string>
#include <vector>

#include "client/reports/comparison.h"

namespace dealproof {

// The heading first. The first column is aligned to the left.
using SummaryRows = std::vector<std::vector<std::string>>;

SummaryRows RowsByMethod(const Comparison& comparison);
// Only a heading, if all instances have one size.
SummaryRows RowsBySize(const Comparison& comparison);

}  // namespace dealproof
