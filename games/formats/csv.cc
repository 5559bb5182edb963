#include "games/formats/csv.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "games/formats/lines.h"
#include "games/formats/text.h"
#include "games/rules/card.h"

namespace dealproof {
namespace {

constexpr std::string_view kSeparators = ",;\t| ";

// Splits a row that arrives line by line, since a quoted cell may hold line breaks.
class CellSplitter {
 public:
  explicit CellSplitter(char separator) : separator_(separator) {}

  bool in_quotes() const { return in_quotes_; }

  void Add(std::string_view text) {
    for (size_t at = 0; at < text.size(); ++at) {
      const char byte = text[at];
      if (in_quotes_ && byte == '"') {
        in_quotes_ = text.substr(at + 1).starts_with('"');
        if (in_quotes_) cell_ += text[++at];
      } else if (in_quotes_ || (byte != separator_ && byte != '"')) {
        if (!cell_.empty() || !absl::ascii_isspace(byte)) cell_ += byte;
      } else if (byte == separator_) {
        if (separator_ != ' ' || !cell_.empty()) EndCell();
      } else if (cell_.empty() || cell_ == "=") {  // ="123" keeps a number as text.
        cell_.clear();
        in_quotes_ = true;
      } else {
        cell_ += byte;
      }
    }
  }

  std::vector<std::string> Finish() && {
    EndCell();
    return std::move(cells_);
  }

 private:
  void EndCell() {
    cells_.emplace_back(Trimmed(cell_));
    cell_.clear();
  }

  char separator_;
  bool in_quotes_ = false;
  std::string cell_;
  std::vector<std::string> cells_;
};

std::vector<std::string> SplitCells(std::string_view line, char separator) {
  CellSplitter splitter(separator);
  splitter.Add(line);
  return std::move(splitter).Finish();
}

// "Deal number" and "Pile no." name the columns `deal` and `pile`.
bool Names(std::string_view cell, std::string_view column) {
  const std::string name = PlainName(cell);
  if (!name.starts_with(column)) return false;
  const std::string_view rest = std::string_view(name).substr(column.size());
  return rest.empty() || rest == " number" || rest == " no";
}

// "#N/A" and "###" are a spreadsheet's broken cells, and "#7" is a number.
bool IsComment(std::string_view line) {
  line = Trimmed(line);
  if (line.starts_with("```") || line == "#" || line.starts_with("# ")) return true;
  return line.size() > 2 && line[0] == '#' && absl::ascii_islower(line[2]);
}

// No cell holds more than a ruled line.
bool IsEmptyRow(const std::vector<std::string>& cells) {
  return std::ranges::all_of(cells, [](const std::string& cell) {
    return cell.empty() ||
           (cell.size() > 1 && cell.find_first_not_of("-=:_+") == std::string::npos);
  });
}

InputError RowTooLong(int64_t line) {
  return LineError(line, fmt::format("the row is past the limit of {} KiB", kLongestCsvRow >> 10));
}

}  // namespace

CsvReader::CsvReader(std::istream& utf8, std::vector<std::string> required)
    : stream_(&utf8), required_(std::move(required)) {
  FindHeader();
}

// It ends neither inside a character nor between a CR and its LF, so it can be cleaned alone.
std::string CsvReader::NextBlock() {
  constexpr size_t kBlock = size_t{16} << 10;
  std::string block(kBlock, '\0');
  block.resize(stream_->read(block.data(), kBlock).gcount());
  for (int next = stream_->peek(); (next & 0xC0) == 0x80 || next == '\n'; next = stream_->peek()) {
    if (block.size() > 2 * kBlock) break;
    block += static_cast<char>(stream_->get());
  }
  if (stream_->bad()) throw InputError("", "the file cannot be read");
  exhausted_ = !stream_->good();
  return block;
}

std::optional<CsvReader::RawLine> CsvReader::NextLine() {
  size_t end = text_.find('\n', start_);
  while (end == std::string::npos && !exhausted_ && text_.size() - start_ <= kLongestCsvRow) {
    text_.erase(0, std::exchange(start_, 0));
    text_ += CleanText(NextBlock(), line_ + 1);
    end = text_.find('\n');
  }
  if (start_ == text_.size()) return std::nullopt;
  const bool unended = end == std::string::npos;
  const size_t length = (unended ? text_.size() : end) - start_;
  if (length > kLongestCsvRow) throw RowTooLong(line_ + 1);
  RawLine line = {text_.substr(start_, length), ++line_, unended};
  start_ += length + (unended ? 0 : 1);
  return line;
}

void CsvReader::FindHeader() {
  const std::string usual = fmt::format("{}", fmt::join(required_, ","));
  std::vector<RawLine> titles;
  while (std::optional<RawLine> line = NextLine()) {
    if (!HasWords(line->text)) continue;
    if (TryHeader(*line)) {
      for (const RawLine& title : titles) CheckNotARow(title);
      return;
    }
    if (line->unended && titles.empty() && usual.starts_with(line->text)) return;
    if (!IsComment(line->text)) titles.push_back(*std::move(line));
    if (titles.size() > kMostTitles) break;
  }
  if (titles.empty()) return;
  throw LineError(titles[0].number,
                  fmt::format("no header names the columns {}; the file starts {}", usual,
                              Quoted(titles[0].text)));
}

bool CsvReader::TryHeader(const RawLine& line) {
  if (Trimmed(line.text).starts_with("# ")) return false;
  for (const char separator : kSeparators) {
    std::vector<std::string> cells = SplitCells(line.text, separator);
    const auto named = [&](const std::string& column) {
      return std::ranges::any_of(cells,
                                 [&](const std::string& cell) { return Names(cell, column); });
    };
    if (!std::ranges::all_of(required_, named)) continue;
    // With only spaces between them, the names could be words of a title.
    if (separator == ' ' &&
        (!std::equal(required_.begin(), required_.end(), cells.begin(),
                     [](auto& column, auto& cell) { return Names(cell, column); }))) {
      continue;
    }
    while (cells.back().empty() && cells.size() > kMostCsvColumns) cells.pop_back();
    if (cells.size() > kMostCsvColumns) {
      throw LineError(line.number,
                      fmt::format("the header is past the limit of {} columns", kMostCsvColumns));
    }
    for (std::string& cell : cells) absl::AsciiStrToLower(&cell);
    columns_ = std::move(cells);
    separator_ = separator;
    return true;
  }
  return false;
}

// Sorting a sheet can leave rows above the header, and they must not be lost as titles.
void CsvReader::CheckNotARow(const RawLine& title) const {
  const std::vector<std::string> cells = SplitCells(title.text, separator_);
  const auto cell = [&](const std::string& column) {
    const size_t place = *Find(column);
    return place < cells.size() ? cells[place] : "";
  };
  const std::string first = cell(required_[0]);
  if (!IsDigits(first) && !ParseCard(first)) return;
  if (std::ranges::any_of(required_, &std::string::empty, cell)) return;
  throw LineError(title.number, fmt::format("this row is above the header, on line {}", line_));
}

std::optional<size_t> CsvReader::Find(std::string_view name) const {
  std::optional<size_t> found;
  for (size_t place = 0; place < columns_.size(); ++place) {
    if (!Names(columns_[place], name)) continue;
    if (found) throw LineError(line_, fmt::format("two columns are named '{}'", name));
    found = place;
  }
  return found;
}

CsvRecord CsvReader::ReadRecord(const RawLine& line) {
  CsvRecord record = {.line = line.number, .unended = line.unended};
  CellSplitter splitter(separator_);
  splitter.Add(line.text);
  for (size_t length = line.text.size(); splitter.in_quotes();) {
    const std::optional<RawLine> more = NextLine();
    if (!more && line.unended) break;
    if (!more) throw LineError(record.line, "a quote is never closed");
    length += more->text.size() + 1;
    if (length > kLongestCsvRow) throw LineError(record.line, "a quote is never closed");
    splitter.Add("\n" + more->text);
    record.unended = more->unended;
  }
  const bool cut_in_quotes = splitter.in_quotes();
  record.cells = std::move(splitter).Finish();
  if (cut_in_quotes) record.cells.back().insert(0, "\"");
  record.written = record.cells.size() - (cut_in_quotes ? 1 : 0);
  return record;
}

std::optional<CsvRecord> CsvReader::Next() {
  const auto same_name = [](const std::string& cell, const std::string& column) {
    return cell.size() == column.size() && absl::AsciiStrToLower(cell) == column;
  };
  while (std::optional<RawLine> line = NextLine()) {
    if (IsComment(line->text)) continue;
    CsvRecord record = ReadRecord(*line);
    std::vector<std::string>& cells = record.cells;
    if (IsEmptyRow(cells) || std::ranges::equal(cells, columns_, same_name)) continue;
    while (cells.size() > columns_.size() && cells.back().empty()) cells.pop_back();
    if (cells.size() > columns_.size()) {
      throw LineError(record.line, fmt::format("the row has {} cells, but the header has {}",
                                               cells.size(), columns_.size()));
    }

    cells.resize(columns_.size());
    return record;
  }
  return std::nullopt;
}

std::string CsvText(std::string_view text) {
  const bool formula = Trimmed(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0;
  std::string field = (formula ? "'" : "") + std::string(text);
  if (field.find_first_of(",;\t\"\r\n") == std::string::npos && Trimmed(field) == field &&
      !field.starts_with('#')) {
    return field;
  }
  return '"' + absl::StrReplaceAll(field, {{"\"", "\"\""}}) + '"';
}

}  // namespace dealproof
