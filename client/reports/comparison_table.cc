#include "client/reports/comparison_table.h"

#include <fmt/format.h>

#include <cmath>

#include "client/reports/plot.h"
#include "client/terminal.h"

namespace dealproof {
namespace {

std::string CountCell(std::optional<double> count) {
  return count ? Grouped(std::llrint(*count)) : "-";
}

std::string SecondsCell(std::optional<double> seconds) {
  return seconds ? ShortSeconds(*seconds) : "-";
}

std::string MedianCell(const TrialSummary& summary) {
  if (summary.median_seconds) return ShortSeconds(*summary.median_seconds);
  return summary.refused == summary.runs ? "refused" : "undecided";
}

SummaryRows RowsOfSummaries(const Comparison& comparison,
                            const std::vector<TrialSummary>& summaries) {
  SummaryRows rows(1 + summaries.size());
  const auto column = [&](const std::string& heading, const auto& cell) {
    rows[0].push_back(heading);
    for (size_t i = 0; i < summaries.size(); ++i) {
      rows[1 + i].push_back(fmt::to_string(cell(summaries[i])));
    }
  };
  using Row = const TrialSummary&;
  column("method", [&](Row row) { return comparison.methods[row.method].name; });
  if (!summaries.empty() && summaries[0].size) {
    column(comparison.size_unit, [](Row row) { return *row.size; });
  }
  column("decided", [](Row row) { return fmt::format("{}/{}", row.decided(), row.runs); });
  column("won", [](Row row) { return row.winnable; });
  column("lost", [](Row row) { return row.unwinnable; });
  if (HasOutsideSolver(comparison)) {
    column("claimed", [](Row row) { return row.claimed; });
    column("faults", [](Row row) { return row.faults; });
  }
  column("variables", [](Row row) { return CountCell(row.variables); });
  column("clauses", [](Row row) { return CountCell(row.clauses); });
  column("encode", [](Row row) { return SecondsCell(row.encode_seconds); });
  column("solve", [](Row row) { return SecondsCell(row.solve_seconds); });
  column("median", MedianCell);
  column("PAR-2", [](Row row) { return ShortSeconds(row.par2_seconds); });
  return rows;
}

}  // namespace

SummaryRows RowsByMethod(const Comparison& comparison) {
  return RowsOfSummaries(comparison, SummariesByMethod(comparison));
}

SummaryRows RowsBySize(const Comparison& comparison) {
  return RowsOfSummaries(comparison, SummariesBySize(comparison));
}

}  // namespace dealproof
