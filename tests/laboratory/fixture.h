// Runs the program, in a folder of its own.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "games/formats/csv.h"
#include "tests/support/process.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

class Laboratory : public ::testing::Test {
 protected:
  using Row = std::map<std::string, std::string>;

  Ended Bash(const std::string& line) const {
    return Shell(folder_, "export TMPDIR=" + temporary_.Path("") + '\n' + line);
  }

  // Returns the exit code. The output goes to the files "out" and "err".
  int Dealproof(const std::string& arguments) const {
    return Bash("dealproof " + arguments + " > out 2> err").code;
  }

  std::string Path(const std::string& name) const { return folder_.Path(name); }
  std::string File(const std::string& name) const { return ReadWhole(Path(name)); }
  void Write(const std::string& name, const std::string& text) const { folder_.Write(name, text); }
  const ScratchFolder& temporary() const { return temporary_; }

  // Of a CSV file, with their cells by column.
  std::vector<Row> Rows(const std::string& name) const {
    std::istringstream text(File(name));
    CsvReader reader(text, {"instance"});
    std::vector<Row> rows;
    while (const std::optional<CsvRecord> record = reader.Next()) {
      Row& row = rows.emplace_back();
      for (size_t c = 0; c < record->cells.size(); ++c) row[reader.columns()[c]] = record->cells[c];
    }
    return rows;
  }

  // For each row, the cells of these columns with "|" between them.
  std::vector<std::string> Cells(const std::string& name,
                                 const std::vector<std::string>& columns) const {
    std::vector<std::string> lines;
    for (const Row& row : Rows(name)) {
      std::string line;
      for (const std::string& column : columns) line += '|' + row.at(column);
      lines.push_back(line.substr(1));
    }
    return lines;
  }

  void ExpectBadInput(const std::string& arguments, const std::string& message) const {
    EXPECT_EQ(Dealproof(arguments), 2) << arguments;
    EXPECT_THAT(File("err"), HasSubstr(message));
  }

 private:
  ScratchFolder folder_;
  ScratchFolder temporary_;
};

}  // namespace dealproof::testing
