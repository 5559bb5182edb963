// The reports that a comparison is asked for.
#pragma once

#include <string>
#include <vector>

#include "client/command.h"
#include "client/files.h"
#include "client/reports/comparison.h"

namespace dealproof {

struct ReportFlags {
  // --html, --plots, --latex and --json.
  void Declare(Flags& flags);

  std::string html_path;
  std::string plots_prefix;
  std::string latex_path;
  bool json = false;
};

// Open it before the work, as an OutputFile. The flags must outlive it.
class ReportFiles {
 public:
  explicit ReportFiles(const ReportFlags& flags);

  // Writes the files, and prints the summary.
  void Write(const std::vector<Comparison>& families);

 private:
  std::string PlotPath(const std::string& name) const;

  const ReportFlags& flags_;
  OutputFile html_;
  OutputFile latex_;
};

}  // namespace dealproof
