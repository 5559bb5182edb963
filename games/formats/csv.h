// CSV as spreadsheets and people leave it. The header decides: it is the first line that names the
// required columns when split by some separator, and that separator then holds for the rows.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dealproof {

inline constexpr size_t kLongestCsvRow = size_t{64} << 10;  // Bytes.
inline constexpr size_t kMostCsvColumns = 256;

struct CsvRecord {
  std::vector<std::string> cells;  // Trimmed and unquoted, one for each column of the header.
  int64_t line = 0;
  size_t written = 0;    // How many cells the line held, but for one cut off inside its quotes.
  bool unended = false;  // The file ends on this line, with no newline.
};

// Reads row by row, in bounded memory. Throws InputError naming the line.
class CsvReader {
 public:
  // Reads up to the header. `required` is in lower case. The stream gives UTF-8, and must
  // outlive the reader.
  CsvReader(std::istream& utf8, std::vector<std::string> required);

  // False only for a file that is blank, or that ends inside its header.
  bool has_header() const { return !columns_.empty(); }
  const std::vector<std::string>& columns() const { return columns_; }  // In lower case.
  char separator() const { return separator_; }

  // The place of a column, whatever its case and punctuation.
  std::optional<size_t> Find(std::string_view name) const;

  // Passes over empty rows, comments, and repeats of the header.
  std::optional<CsvRecord> Next();

 private:
  struct RawLine {
    std::string text;
    int64_t number = 0;
    bool unended = false;
  };

  std::string NextBlock();
  std::optional<RawLine> NextLine();
  void FindHeader();
  bool TryHeader(const RawLine& line);
  void CheckNotARow(const RawLine& title) const;
  CsvRecord ReadRecord(const RawLine& line);

  std::istream* stream_;
  std::vector<std::string> required_;
  std::string text_;  // Read from the stream; what lies before start_ is used up.
  size_t start_ = 0;
  bool exhausted_ = false;
  int64_t line_ = 0;
  char separator_ = ',';
  std::vector<std::string> columns_;
};

// A field that holds `text`, quoted if need be, which no spreadsheet will run as a formula.
std::string CsvText(std::string_view text);

}  // namespace dealproof
