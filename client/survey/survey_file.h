// Survey CSV files: `deal,verdict,limit,rules`, in deal order.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/files.h"
#include "client/input.h"
#include "client/survey/spread.h"
#include "client/survey/tally.h"
#include "games/formats/survey_csv.h"

namespace dealproof {

// A survey file being read. Errors name it.
class SurveyInput {
 public:
  explicit SurveyInput(std::string path);

  const std::string& path() const { return path_; }
  const std::vector<std::string>& extra_columns() const { return reader_->extra_columns(); }
  std::optional<SurveyRow> Next();

  // The row's `rules` field in lower case, or nothing if the file has no such column.
  std::string RulesIn(const SurveyRow& row) const;

 private:
  std::string path_;
  TextStream text_;
  std::optional<SurveyReader> reader_;
  std::optional<SurveyRow> ahead_;
  std::string last_rules_;
};

// These end in a newline.
std::string SurveyHeader(const std::vector<std::string>& extra_columns);
std::string SurveyLine(const SurveyRow& row, const std::vector<std::string>& extra_columns);

// The file that a survey writes as it goes. It holds whole lines at all times, and an older file of
// that name stays until the first verdict arrives. A second survey on it is refused.
class SurveyOutput {
 public:
  // An empty path writes nothing.
  SurveyOutput(std::string path, std::string rules);

  bool can_resume() const { return file_.is_regular_file(); }

  // Keeps the file's rows, and counts them. They must be the first deals of the range, under the
  // same rules.
  Tally Resume(DealRange range);

  void Append(DealNumber first, std::span<const SurveyedDeal> deals);
  // Returns once the rows are on the disk.
  void Finish();

 private:
  OutputFile file_;
  std::string rules_;
  std::vector<std::string> extra_columns_ = {"limit", "rules"};
  bool has_rows_ = false;
};

}  // namespace dealproof
