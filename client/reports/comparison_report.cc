#include "client/reports/comparison_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "client/reports/comparison_plots.h"
#include "client/reports/comparison_table.h"
#include "client/reports/html.h"

namespace dealproof {
namespace {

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

nlohmann::ordered_json SummariesAsJson(const Comparison& comparison,
                                       const std::vector<TrialSummary>& summaries) {
  auto list = nlohmann::ordered_json::array();
  for (const TrialSummary& summary : summaries) {
    nlohmann::ordered_json& json = list.emplace_back();
    const auto set = [&](const char* key, std::optional<double> value) {
      json[key] = value ? nlohmann::ordered_json(*value) : nullptr;
    };
    json["method"] = comparison.methods[summary.method].name;
    if (summary.size) json["size"] = *summary.size;
    json["runs"] = summary.runs;
    json["decided"] = summary.decided();
    json["winnable"] = summary.winnable;
    json["unwinnable"] = summary.unwinnable;
    json["claimed"] = summary.claimed;
    json["refused"] = summary.refused;
    json["faults"] = summary.faults;
    set("variables", summary.variables);
    set("clauses", summary.clauses);
    set("encodeSeconds", summary.encode_seconds);
    set("solveSeconds", summary.solve_seconds);
    set("medianSeconds", summary.median_seconds);
    set("par2Seconds", summary.par2_seconds);
  }
  return list;
}

std::string FamilyText(const Comparison& comparison) {
  std::string text = fmt::format("{}\n{}\n\n", comparison.subject, ConditionsText(comparison));
  const SummaryRows by_size = RowsBySize(comparison);
  if (by_size.size() > 1) text += RowsAsText(by_size) + "\n";
  text += RowsAsText(RowsByMethod(comparison));
  return text + fmt::format("\n{}\n", fmt::join(ComparisonNotes(comparison), "\n"));
}

nlohmann::ordered_json FamilyJson(const Comparison& comparison) {
  nlohmann::ordered_json json;
  json["subject"] = comparison.subject;
  json["timeLimitSeconds"] = nullptr;
  if (comparison.knows_time_limit) json["timeLimitSeconds"] = comparison.conditions.time_limit;
  json["sizeUnit"] = comparison.size_unit;
  json["methods"] = SummariesAsJson(comparison, SummariesByMethod(comparison));
  json["sizes"] = SummariesAsJson(comparison, SummariesBySize(comparison));
  json["disagreements"] = comparison.disagreements;
  return json;
}

// `id_prefix` keeps its figures apart from those of other families.
std::string FamilySection(const Comparison& comparison, std::string_view id_prefix) {
  std::string alarms;
  for (const std::string& disagreement : comparison.disagreements) {
    alarms += fmt::format("<p class='alarm'>Disagreement: {}</p>\n", EscapeMarkup(disagreement));
  }
  std::string figures;
  for (const NamedPlot& plot : ComparisonPlots(comparison)) {
    figures += fmt::format("<figure id='{}{}'>\n{}<figcaption>{}</figcaption></figure>\n",
                           id_prefix, plot.name, plot.svg, EscapeMarkup(plot.caption));
  }
  return FillPage(
      "comparison_family.html",
      {{"subject", EscapeMarkup(comparison.subject)},
       {"conditions", EscapeMarkup(ConditionsText(comparison))},
       {"alarms", alarms},
       {"methods", RowsAsHtml("Methods", RowsByMethod(comparison))},
       {"notes", EscapeMarkup(fmt::format("{}", fmt::join(ComparisonNotes(comparison), "\n")))},
       {"figures", figures},
       {"sizes", RowsAsHtml("By size", RowsBySize(comparison))}});
}

}  // namespace

std::string ComparisonText(const std::vector<Comparison>& families) {
  std::string text;
  for (const Comparison& family : families) text += (text.empty() ? "" : "\n") + FamilyText(family);
  return text;
}

std::string ComparisonJson(const std::vector<Comparison>& families) {
  nlohmann::ordered_json json;
  for (const Comparison& family : families) {
    (families.size() == 1 ? json : json["families"].emplace_back()) = FamilyJson(family);
  }
  return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

std::string ComparisonPage(const std::vector<Comparison>& families) {
  std::vector<std::string> subjects;
  std::string sections;
  for (const Comparison& family : families) {
    subjects.push_back(EscapeMarkup(family.subject));
    sections +=
        FamilySection(family, families.size() == 1 ? "" : fmt::format("{}-", subjects.size()));
  }
  return FillPage("comparison.html", {{"subject", fmt::format("{}", fmt::join(subjects, "; "))},
                                      {"families", sections}});
}

}  // namespace dealproof
