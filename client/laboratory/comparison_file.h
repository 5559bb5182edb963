// The CSV file of a comparison: growing it, carrying it on, and reading it back for reports.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "client/files.h"
#include "client/laboratory/saved_runs.h"

namespace dealproof {

// It holds whole lines at all times, and an older file of that name stays until the first run ends.
// A second comparison on it is refused.
class ComparisonOutput {
 public:
  // An empty path writes nothing.
  explicit ComparisonOutput(std::string path);

  bool can_resume() const { return file_.is_regular_file(); }
  uint64_t rows() const { return rows_; }

  // To resume, call ReadEarlier, then Expect with each planned run while awaits_runs, and then
  // KeepEarlier. They throw unless every row is a planned run, under the same settings.
  void ReadEarlier();
  bool awaits_runs() const { return !unexpected_.empty(); }
  void Expect(const SavedRun& planned);
  void KeepEarlier();

  // What the file held for this run. It gives each row once.
  std::optional<Trial> TakeEarlier(const SavedRun& planned);

  void Append(const SavedRun& run);
  // Returns once the rows are on the disk.
  void Finish();

 private:
  using Key = std::tuple<std::string, std::string, std::string, uint64_t>;

  static Key KeyOf(const SavedRun& run);
  [[noreturn]] void Refuse(const SavedRun& row, const std::string& cause) const;

  OutputFile file_;
  std::vector<SavedRun> earlier_;
  std::multimap<Key, const SavedRun*> unexpected_;
  std::multimap<Key, const SavedRun*> expected_;
  uint64_t rows_ = 0;
};

// One for each family and its conditions, from all the files together. `time_limit` is for rows
// that state none. Throws InputError.
std::vector<Comparison> ReadComparisons(const std::vector<std::string>& paths,
                                        std::optional<double> time_limit);

}  // namespace dealproof
