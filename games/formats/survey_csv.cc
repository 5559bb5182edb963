#include "games/formats/survey_csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "games/formats/csv.h"
#include "games/formats/lines.h"

namespace dealproof {
namespace {

constexpr std::array kVerdicts = {Verdict::kWinnable, Verdict::kUnwinnable, Verdict::kUndecided};
constexpr size_t kExactDigits = 15;  // Of a spreadsheet's numbers.

// The digits of "12,345,678", or of the same with points, spaces or apostrophes.
std::optional<std::string> WithoutThousandsMarks(std::string_view text) {
  const size_t first = text.find_first_of(",. '");
  if (first == 0 || first > 3 || text[0] == '0' || (text.size() - first) % 4 != 0) {
    return std::nullopt;
  }
  std::string digits(text.substr(0, first));
  for (size_t at = first; at < text.size(); at += 4) {
    if (text[at] != text[first]) return std::nullopt;
    digits += text.substr(at + 1, 3);
  }
  return IsDigits(digits) ? std::optional(digits) : std::nullopt;
}

InputError Rounded(std::string_view cell, int64_t line) {
  return LineError(line,
                   fmt::format("the deal number {} has been rounded by a spreadsheet, or may "
                               "have been; use the original file, or import the column as text",
                               Quoted(cell)));
}

// The digits of a deal that a spreadsheet has formatted as a number, or else the cell as it is.
std::string UnformattedDeal(std::string_view cell, char separator, int64_t line) {
  const size_t mark = cell.find_first_not_of("0123456789");
  if (mark == 0 || mark == std::string_view::npos) return std::string(cell);
  const std::string_view tail = cell.substr(mark);
  if (tail.find_first_of("eE") != std::string_view::npos &&
      tail.find_first_not_of("0123456789.,eE+") == std::string_view::npos) {
    throw Rounded(cell, line);
  }
  const bool fraction = tail.size() > 1 && (tail[0] == '.' || tail[0] == ',') &&
                        tail.find_first_not_of('0', 1) == std::string_view::npos;
  const std::optional<std::string> grouped = WithoutThousandsMarks(cell);
  if (!fraction && !grouped) return std::string(cell);
  if (fraction && grouped && tail[0] != separator) {
    throw LineError(line, fmt::format("the deal {} could be {} or {}; write it in plain digits",
                                      Quoted(cell), cell.substr(0, mark), *grouped));
  }
  std::string digits = grouped.value_or(std::string(cell.substr(0, mark)));
  if (digits.size() > kExactDigits) throw Rounded(cell, line);
  return digits;
}

// Whether only zeros follow the digits that a spreadsheet keeps.
bool EndsAsIfRounded(std::string_view digits) {
  return digits.size() > kExactDigits &&
         digits.find_first_not_of('0', kExactDigits) == std::string_view::npos;
}

Verdict VerdictOf(std::string_view cell, int64_t line) {
  const std::string name = PlainName(cell);
  for (const Verdict verdict : kVerdicts) {
    if (name == ToString(verdict)) return verdict;
  }
  const std::array<std::string, 3> names = {"winnable", "unwinnable", "undecided"};
  throw LineError(line, UnknownName("verdict", cell, names));
}

// A number stays one, with a decimal point; anything else is text.
std::string CleanCell(std::string cell, char separator) {
  const std::string_view size = std::string_view(cell).substr(cell.starts_with('-') ? 1 : 0);
  const size_t mark = size.find_first_of(separator == ',' ? "." : ".,");
  if (!IsDigits(size.substr(0, mark)) || (mark < size.size() && !IsDigits(size.substr(mark + 1)))) {
    return CsvText(cell);
  }
  std::ranges::replace(cell, ',', '.');
  return cell;
}

}  // namespace

struct SurveyReader::State {
  explicit State(std::istream& utf8) : csv(utf8, {"deal", "verdict"}) {}

  // Whether the row is the start of one that a survey would write, and no more.
  bool IsTorn(const CsvRecord& row) const {
    if (!row.unended || deal != 0 || verdict != 1 || !IsDigits(row.cells[deal])) return false;
    return std::ranges::any_of(kVerdicts, [&](Verdict whole) {
      if (ToString(whole) == row.cells[verdict]) return row.written < named_columns;
      return row.written <= 2 && ToString(whole).starts_with(row.cells[verdict]);
    });
  }

  DealNumber DealOf(const CsvRecord& row) {
    std::string_view cell = row.cells[deal];
    if (cell.starts_with('\'')) cell.remove_prefix(1);  // A spreadsheet's mark for text.
    const DealNumber number = ParseDealNumber(UnformattedDeal(cell, csv.separator(), row.line),
                                              fmt::format("line {}", row.line));
    // Rounding to plain digits shows only in that it makes neighbours equal.
    if (std::exchange(previous, number) == number && EndsAsIfRounded(cell))
      throw Rounded(cell, row.line);
    return number;
  }

  CsvReader csv;
  DealNumber previous = 0;
  size_t deal = 0;
  size_t verdict = 0;
  size_t named_columns = 0;
  std::vector<size_t> extra;
  std::vector<std::string> extra_names;
};

SurveyReader::SurveyReader(std::istream& utf8) : state_(std::make_unique<State>(utf8)) {
  State& state = *state_;
  if (!state.csv.has_header()) return;
  state.deal = *state.csv.Find("deal");
  state.verdict = *state.csv.Find("verdict");
  for (size_t place = 0; place < state.csv.columns().size(); ++place) {
    const std::string& name = state.csv.columns()[place];
    if (name.empty()) continue;
    ++state.named_columns;
    if (place == state.deal || place == state.verdict) continue;
    state.extra.push_back(place);
    state.extra_names.push_back(name);
  }
}

SurveyReader::SurveyReader(SurveyReader&&) noexcept = default;
SurveyReader& SurveyReader::operator=(SurveyReader&&) noexcept = default;
SurveyReader::~SurveyReader() = default;

const std::vector<std::string>& SurveyReader::extra_columns() const { return state_->extra_names; }

std::optional<SurveyRow> SurveyReader::Next() {
  State& state = *state_;
  std::optional<CsvRecord> record = state.csv.Next();
  if (!record || state.IsTorn(*record)) return std::nullopt;
  const char separator = state.csv.separator();
  SurveyRow row = {state.DealOf(*record), VerdictOf(record->cells[state.verdict], record->line)};
  for (const size_t place : state.extra) {
    if (place != state.extra[0]) row.rest += ',';
    row.rest += CleanCell(std::move(record->cells[place]), separator);
  }
  return row;
}

}  // namespace dealproof
