// The plots of a comparison.
#pragma once

#include <string>
#include <vector>

#include "client/reports/comparison.h"

namespace dealproof {

struct NamedPlot {
  std::string name;  // Fit for a file: "cactus", "scatter-1".
  std::string caption;
  std::string svg;
};

// A cactus plot, the growth of time and clauses, and the best method against each other one.
std::vector<NamedPlot> ComparisonPlots(const Comparison& comparison);

}  // namespace dealproof
