// A comparison, written out for terminals, spreadsheets, scripts and browsers.
#pragma once

#include <string>

#include "client/reports/comparison.h"

namespace dealproof {

std::string ComparisonText(const Comparison& comparison);
// One row for each run.
std::string ComparisonCsv(const Comparison& comparison);
std::string ComparisonJson(const Comparison& comparison);
// One self-contained page with the tables and the plots.
std::string ComparisonPage(const Comparison& comparison);

}  // namespace dealproof
