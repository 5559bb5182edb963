// Survey files: `deal,verdict`, then any other columns.
#pragma once

#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "games/deals/deal_number.h"
#include "games/rules/instance.h"

namespace dealproof {

struct SurveyRow {
  DealNumber deal = 0;
  Verdict verdict = Verdict::kUndecided;
  std::string rest;  // The extra columns as clean CSV, with no leading comma.

  bool operator==(const SurveyRow&) const = default;
};

// Reads row by row, in memory that does not grow with the file. The stream gives UTF-8 and must
// outlive the reader. A last line torn by a killed survey is dropped, and an empty file has no
// rows. The constructor and Next throw InputError naming the line.
class SurveyReader {
 public:
  explicit SurveyReader(std::istream& utf8);
  SurveyReader(SurveyReader&&) noexcept;
  SurveyReader& operator=(SurveyReader&&) noexcept;
  ~SurveyReader();

  // The names of the columns in SurveyRow::rest, in lower case.
  const std::vector<std::string>& extra_columns() const;

  std::optional<SurveyRow> Next();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dealproof
