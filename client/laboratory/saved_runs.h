// The rows of a comparison's CSV file. Each says all about its run, so files can be cut and joined.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/reports/comparison.h"

namespace dealproof {

// A row of release 1 has only the instance's name and size, the method's name, and the trial.
struct SavedRun {
  std::string family;
  std::string size_unit;
  RunConditions conditions;
  ComparedInstance instance;
  ComparedMethod method;
  Trial trial;
  int64_t line = 0;  // In the file that it was read from.
};

// These end in a newline.
std::string SavedRunHeader();
std::string SavedRunLine(const SavedRun& run);

struct SavedRuns {
  std::vector<SavedRun> runs;
  std::vector<std::string> other_columns;  // Those that we do not write.
};

// A last line that was cut short is left out, with a note. Throws FileError.
SavedRuns ReadSavedRuns(const std::string& path);

// What a text is once it has been written in a row and read again.
std::string AsSaved(const std::string& text);

}  // namespace dealproof
