#include "client/reports/comparison_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "client/reports/comparison_plots.h"
#include "client/reports/html.h"
#include "client/reports/plot.h"
#include "games/formats/csv.h"

namespace dealproof {
namespace {

// The heading first. The first column is aligned to the left.
using SummaryRows = std::vector<std::vector<std::string>>;

std::string CountCell(std::optional<double> count) {
  if (!count) return "-";
  std::string digits = fmt::format("{:.0f}", *count);
  for (int at = static_cast<int>(digits.size()) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

std::string SecondsCell(std::optional<double> seconds) {
  return seconds ? ShortSeconds(*seconds) : "-";
}

SummaryRows RowsOfSummaries(const Comparison& comparison,
                            const std::vector<TrialSummary>& summaries) {
  SummaryRows rows = {{"method", "decided", "won", "lost", "variables", "clauses", "encode",
                       "solve", "median", "PAR-2"}};
  for (const TrialSummary& summary : summaries) {
    const char* no_median = summary.refused == summary.runs ? "refused" : "undecided";
    std::vector<std::string> row = {
        comparison.methods[summary.method],
        fmt::format("{}/{}", summary.decided(), summary.runs),
        std::to_string(summary.winnable),
        std::to_string(summary.unwinnable),
        CountCell(summary.variables),
        CountCell(summary.clauses),
        SecondsCell(summary.encode_seconds),
        SecondsCell(summary.solve_seconds),
        summary.median_seconds ? ShortSeconds(*summary.median_seconds) : no_median,
        ShortSeconds(summary.par2_seconds)};
    if (summary.size) row.insert(row.begin() + 1, std::to_string(*summary.size));
    rows.push_back(std::move(row));
  }
  if (rows.back().size() > rows[0].size())
    rows[0].insert(rows[0].begin() + 1, comparison.size_unit);
  return rows;
}

std::string RowsAsText(const SummaryRows& rows) {
  std::vector<size_t> widths(rows[0].size());
  for (const std::vector<std::string>& row : rows) {
    for (size_t c = 0; c < row.size(); ++c) widths[c] = std::max(widths[c], row[c].size());
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    text += fmt::format("{:<{}}", row[0], widths[0]);
    for (size_t c = 1; c < row.size(); ++c) text += fmt::format("  {:>{}}", row[c], widths[c]);
    text += "\n";
  }
  return text;
}

std::string RowsAsHtml(std::string_view heading, const SummaryRows& rows) {
  if (rows.size() == 1) return "";
  std::string html = fmt::format("<h2>{}</h2>\n<div class='scrolls'><table>\n", heading);
  for (const std::vector<std::string>& row : rows) {
    html += "<tr>";
    for (const std::string& cell : row) {
      html += fmt::format("<{0}>{1}</{0}>", &row == rows.data() ? "th" : "td", EscapeMarkup(cell));
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string ComparisonConditions(const Comparison& comparison) {
  return fmt::format("Instances: {}. Runs: {}. Time limit: {:g} s. {}.",
                     comparison.instances.size(), comparison.trials.size(), comparison.time_limit,
                     comparison.setting);
}

nlohmann::ordered_json SummariesAsJson(const Comparison& comparison,
                                       const std::vector<TrialSummary>& summaries) {
  auto list = nlohmann::ordered_json::array();
  for (const TrialSummary& summary : summaries) {
    nlohmann::ordered_json& json = list.emplace_back();
    const auto set = [&](const char* key, std::optional<double> value) {
      json[key] = value ? nlohmann::ordered_json(*value) : nullptr;
    };
    json["method"] = comparison.methods[summary.method];
    if (summary.size) json["size"] = *summary.size;
    json["runs"] = summary.runs;
    json["decided"] = summary.decided();
    json["winnable"] = summary.winnable;
    json["unwinnable"] = summary.unwinnable;
    json["refused"] = summary.refused;
    set("variables", summary.variables);
    set("clauses", summary.clauses);
    set("encodeSeconds", summary.encode_seconds);
    set("solveSeconds", summary.solve_seconds);
    set("medianSeconds", summary.median_seconds);
    set("par2Seconds", summary.par2_seconds);
  }
  return list;
}

}  // namespace

std::string ComparisonText(const Comparison& comparison) {
  std::string text =
      fmt::format("{}\n{}\n\n", comparison.subject, ComparisonConditions(comparison));
  const std::vector<TrialSummary> by_size = SummariesBySize(comparison);
  if (!by_size.empty()) text += RowsAsText(RowsOfSummaries(comparison, by_size)) + "\n";
  text += RowsAsText(RowsOfSummaries(comparison, SummariesByMethod(comparison)));
  return text + fmt::format("\n{}\n", fmt::join(ComparisonNotes(comparison), "\n"));
}

std::string ComparisonCsv(const Comparison& comparison) {
  std::string csv =
      "instance,size,method,seed,verdict,limit,variables,clauses,work,encode_seconds,"
      "solve_seconds\n";
  for (const Trial& trial : comparison.trials) {
    const ComparedInstance& instance = comparison.instances[trial.instance];
    csv += fmt::format("{},{},{},{},{},{},{},{},{},{:.6f},{:.6f}\n", CsvText(instance.name),
                       instance.size, CsvText(comparison.methods[trial.method]), trial.seed,
                       ToString(trial.verdict), trial.limit, trial.variables, trial.clauses,
                       trial.work, trial.encode_seconds, trial.solve_seconds);
  }
  return csv;
}

std::string ComparisonJson(const Comparison& comparison) {
  nlohmann::ordered_json json;
  json["subject"] = comparison.subject;
  json["timeLimitSeconds"] = comparison.time_limit;
  json["sizeUnit"] = comparison.size_unit;
  json["methods"] = SummariesAsJson(comparison, SummariesByMethod(comparison));
  json["sizes"] = SummariesAsJson(comparison, SummariesBySize(comparison));
  json["disagreements"] = comparison.disagreements;
  return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

std::string ComparisonPage(const Comparison& comparison) {
  std::string alarms;
  for (const std::string& disagreement : comparison.disagreements) {
    alarms += fmt::format("<p class='alarm'>Disagreement: {}</p>\n", EscapeMarkup(disagreement));
  }
  std::string figures;
  for (const NamedPlot& plot : ComparisonPlots(comparison)) {
    figures += fmt::format("<figure id='{}'>\n{}<figcaption>{}</figcaption></figure>\n", plot.name,
                           plot.svg, EscapeMarkup(plot.caption));
  }
  return FillPage(
      "comparison.html",
      {{"subject", EscapeMarkup(comparison.subject)},
       {"conditions", EscapeMarkup(ComparisonConditions(comparison))},
       {"alarms", alarms},
       {"methods",
        RowsAsHtml("Methods", RowsOfSummaries(comparison, SummariesByMethod(comparison)))},
       {"notes", EscapeMarkup(fmt::format("{}", fmt::join(ComparisonNotes(comparison), "\n")))},
       {"figures", figures},
       {"sizes", RowsAsHtml("By size", RowsOfSummaries(comparison, SummariesBySize(comparison)))}});
}

}  // namespace dealproof
