#include "client/laboratory/report_files.h"

#include <fmt/format.h>

#include "client/laboratory/file_names.h"
#include "client/reports/comparison_latex.h"
#include "client/reports/comparison_plots.h"
#include "client/reports/comparison_report.h"

namespace dealproof {

void ReportFlags::Declare(Flags& flags) {
  flags.Group("Reports");
  flags.Text("--html", "OUT", "Write one page with the tables and plots", html_path);
  flags.Text("--plots", "PREFIX", "Write the plots as PREFIX-cactus.svg and so on", plots_prefix);
  flags.Text("--latex", "OUT", "Write the tables as LaTeX", latex_path);
  flags.Switch("--json", "Print the summary as JSON", json);
}

ReportFiles::ReportFiles(const ReportFlags& flags)
    : flags_(flags), html_(flags.html_path), latex_(flags.latex_path) {
  if (!flags.plots_prefix.empty()) const OutputFile can_be_written(PlotPath("cactus"));
}

void ReportFiles::Write(const std::vector<Comparison>& families) {
  if (html_.wanted()) html_.Commit(ComparisonPage(families));
  if (latex_.wanted()) latex_.Commit(ComparisonLatex(families));
  FileNames names;
  for (const Comparison& family : families) {
    if (flags_.plots_prefix.empty()) break;
    const std::string own = families.size() == 1 ? "" : names.Fresh(family.family) + '-';
    for (const NamedPlot& plot : ComparisonPlots(family)) {
      OutputFile(PlotPath(own + plot.name)).Commit(plot.svg);
    }
  }
  PrintSummary(flags_.json ? ComparisonJson(families) : ComparisonText(families));
}

std::string ReportFiles::PlotPath(const std::string& name) const {
  return fmt::format("{}-{}.svg", flags_.plots_prefix, name);
}

}  // namespace dealproof
