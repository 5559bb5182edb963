// A comparison, written out family by family for terminals, scripts and browsers.
#pragma once

#include <string>
#include <vector>

#include "client/reports/comparison.h"

namespace dealproof {

std::string ComparisonText(const std::vector<Comparison>& families);
// The summary of a lone family, or a list of them under "families".
std::string ComparisonJson(const std::vector<Comparison>& families);
// One self-contained page with the tables and the plots.
std::string ComparisonPage(const std::vector<Comparison>& families);

}  // namespace dealproof
