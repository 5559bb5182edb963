#include "client/reports/comparison_latex.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "client/reports/comparison_table.h"

namespace dealproof {
namespace {

// LaTeX makes \@nodocument into \relax when a document begins.
constexpr std::string_view kLatexOpening =
    R"(% Compile this file as it is, or \input it in a document.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\dealproofend{}
\else
  \documentclass{article}
  \usepackage[margin=1cm]{geometry}
  \pagestyle{empty}
  \def\dealproofend{\end{document}}
  \begin{document}
\fi
)";

// After \\, which ends a row, a bracket or a star would be read as its argument. pdfLaTeX stops at
// a character that its font lacks, so the rest of Unicode becomes question marks.
std::string EscapeLatex(const std::string& text) {
  std::string escaped = absl::StrReplaceAll(text, {{"\\", "\\textbackslash{}"},
                                                   {"{", "\\{"},
                                                   {"}", "\\}"},
                                                   {"$", "\\$"},
                                                   {"&", "\\&"},
                                                   {"#", "\\#"},
                                                   {"%", "\\%"},
                                                   {"_", "\\_"},
                                                   {"^", "\\^{}"},
                                                   {"~", "\\~{}"},
                                                   {"<", "$<$"},
                                                   {">", "$>$"},
                                                   {"|", "$|$"},
                                                   {"[", "{[}"},
                                                   {"*", "{*}"},
                                                   {"--", "-{}-"},
                                                   {" '", " `"},
                                                   {"\"", "\\texttt{\"}"},
                                                   {"µ", "$\\mu$"}});
  std::erase_if(escaped, [](char byte) { return (byte & 0xC0) == 0x80; });
  std::ranges::replace_if(escaped, [](char byte) { return !absl::ascii_isprint(byte); }, '?');
  return escaped;
}

std::string LatexTable(SummaryRows rows, const std::string& caption,
                       const std::vector<std::string>& notes) {
  std::string latex = fmt::format(R"(
\begin{{table}}[htbp]
\centering
\caption{{{}}}
\smallskip
\footnotesize
\setlength{{\tabcolsep}}{{4pt}}
\begin{{tabular}}{{l{}}}
\hline
)",
                                  EscapeLatex(caption), std::string(rows[0].size() - 1, 'r'));
  for (std::vector<std::string>& row : rows) {
    std::ranges::transform(row, row.begin(), EscapeLatex);
    latex += fmt::format("{} \\\\\n", fmt::join(row, " & "));
    if (&row == &rows.front() || &row == &rows.back()) latex += "\\hline\n";
  }
  latex += "\\end{tabular}\n\\par\\smallskip\\raggedright\n";
  for (const std::string& note : notes) latex += EscapeLatex(" " + note).substr(1) + "\\par\n";
  return latex + "\\end{table}\n";
}

}  // namespace

std::string ComparisonLatex(const std::vector<Comparison>& families) {
  std::string latex(kLatexOpening);
  for (const Comparison& family : families) {
    std::vector<std::string> notes = ComparisonNotes(family);
    for (const std::string& what : family.disagreements) notes.push_back("DISAGREEMENT " + what);
    latex +=
        LatexTable(RowsByMethod(family), family.subject + ". " + ConditionsText(family), notes);
    const SummaryRows by_size = RowsBySize(family);
    if (by_size.size() > 1) latex += LatexTable(by_size, family.subject + ", by size.", {});
  }
  return latex + "\n\\dealproofend\n";
}

}  // namespace dealproof
