// A comparison's tables for a paper.
#pragma once

#include <string>
#include <vector>

#include "client/reports/comparison.h"

namespace dealproof {

// A file that compiles alone, and that a document can also \input. The tables need no package.
std::string ComparisonLatex(const std::vector<Comparison>& families);

}  // namespace dealproof
