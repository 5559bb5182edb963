#include "client/survey/survey_file.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "client/input.h"
#include "client/printing.h"
#include "games/formats/csv.h"
#include "proto/play_order_proto.h"

namespace dealproof {

SurveyInput::SurveyInput(std::string path) : path_(std::move(path)), text_(path_) {
  InFile(path_, [&] { ahead_ = reader_.emplace(text_).Next(); });
}

std::optional<SurveyRow> SurveyInput::Next() {
  if (!ahead_) return std::nullopt;
  std::optional<SurveyRow> row =
      std::exchange(ahead_, InFile(path_, [&] { return reader_->Next(); }));
  // The reader cannot tell that a last line was torn after its verdict, but the rules show it.
  const std::string earlier = std::exchange(last_rules_, RulesIn(*row));
  const bool torn = !ahead_ && earlier != last_rules_ && earlier.starts_with(last_rules_);
  return torn ? std::nullopt : row;
}

std::string SurveyInput::RulesIn(const SurveyRow& row) const {
  auto column = std::ranges::find(extra_columns(), "rules") - extra_columns().begin();
  std::string field;
  bool quoted = false;
  for (const char letter : row.rest) {
    if (letter == '"') {
      quoted = !quoted;
    } else if (letter == ',' && !quoted) {
      --column;
    } else if (column == 0) {
      field += absl::ascii_tolower(letter);
    }
  }
  return field;
}

std::string SurveyHeader(const std::vector<std::string>& extra_columns) {
  std::string header = "deal,verdict";
  for (const std::string& name : extra_columns) header += ',' + CsvText(name);
  return header + '\n';
}

std::string SurveyLine(const SurveyRow& row, const std::vector<std::string>& extra_columns) {
  return fmt::format("{},{}{}{}\n", row.deal, ToString(row.verdict),
                     extra_columns.empty() ? "" : ",", row.rest);
}

SurveyOutput::SurveyOutput(std::string path, std::string rules)
    : file_(std::move(path), OutputFile::Kind::kGrowing), rules_(std::move(rules)) {}

Tally SurveyOutput::Resume(DealRange range) {
  if (!can_resume()) throw InputError("--resume", "needs --csv FILE");
  Tally tally;
  if (std::filesystem::is_empty(file_.path())) return tally;
  SurveyInput input(file_.path());
  std::optional<SurveyRow> row = input.Next();
  if (!row) return tally;
  // It is written again, since it may end in a torn line or have been through a spreadsheet.
  extra_columns_ = input.extra_columns();
  file_.Write(SurveyHeader(extra_columns_));
  for (; row; row = input.Next()) {
    const DealNumber expected = range.first + tally.deals();
    if (row->deal != expected || expected > range.last) {
      throw FileError(
          file_.path(),
          fmt::format(
              "cannot resume: its row {} is deal {}, so it is not the start of deals {}..{}",
              tally.deals() + 1, row->deal, range.first, range.last));
    }
    if (const std::string rules = input.RulesIn(*row); !rules.empty() && rules != rules_) {
      throw FileError(file_.path(), fmt::format("cannot resume: it is a survey of {}, not of '{}'",
                                                Quoted(rules), rules_));
    }
    tally.Add(row->verdict);
    file_.Write(SurveyLine(*row, extra_columns_));
  }
  file_.Commit();
  has_rows_ = true;
  return tally;
}

void SurveyOutput::Append(DealNumber first, std::span<const SurveyedDeal> deals) {
  if (!file_.wanted()) return;
  if (!has_rows_) file_.Write(SurveyHeader(extra_columns_));
  for (const SurveyedDeal& deal : deals) {
    SurveyRow row = {first++, FromProto(deal.verdict)};
    for (const std::string& name : extra_columns_) {
      if (&name != extra_columns_.data()) row.rest += ',';
      if (name == "rules") row.rest += rules_;
      if (name == "limit" && deal.limit != v1::LIMIT_UNSPECIFIED) row.rest += LimitName(deal.limit);
    }
    file_.Write(SurveyLine(row, extra_columns_));
  }
  if (!std::exchange(has_rows_, true)) file_.Commit();
  file_.Flush();
}

void SurveyOutput::Finish() {
  if (has_rows_) file_.Commit();
}

}  // namespace dealproof
