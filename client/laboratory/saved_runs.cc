#include "client/laboratory/saved_runs.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "client/input.h"
#include "client/terminal.h"
#include "games/formats/csv.h"
#include "games/formats/lines.h"
#include "games/formats/text.h"

namespace dealproof {
namespace {

// The last is one of two words, so a row that was cut anywhere shows it.
constexpr std::array kRunColumns = {
    "instance",      "size",       "method",       "seed",    "verdict",
    "limit",         "variables",  "clauses",      "work",    "encode_seconds",
    "solve_seconds", "claim",      "reason",       "family",  "size_unit",
    "checksum",      "planted",    "options",      "solver",  "command",
    "time_limit",    "work_limit", "memory_limit", "version", "clock"};
constexpr size_t kColumnsOfRelease1 = 11;

std::string VerdictOrNothing(Verdict verdict) {
  return verdict == Verdict::kUndecided ? "" : std::string(ToString(verdict));
}

// Reads cells by their column's name. Throws InputError, naming the line.
class SavedRunReader {
 public:
  explicit SavedRunReader(std::istream& text) : csv_(text, {"instance", "method", "verdict"}) {
    if (!csv_.has_header()) return;
    is_of_release_1_ = std::none_of(kRunColumns.begin() + kColumnsOfRelease1, kRunColumns.end(),
                                    [&](const char* name) { return Place(name).has_value(); });
    for (size_t c = 0; c < (is_of_release_1_ ? kColumnsOfRelease1 : kRunColumns.size()); ++c) {
      const std::optional<size_t> place = Place(kRunColumns[c]);
      if (!place) throw InputError("", fmt::format("it has no column '{}'", kRunColumns[c]));
      places_[kRunColumns[c]] = *place;
    }
  }

  SavedRuns ReadAll(const std::string& name) {
    SavedRuns saved;
    while (std::optional<CsvRecord> record = csv_.has_header() ? csv_.Next() : std::nullopt) {
      record_ = *std::move(record);
      if (IsTorn()) {
        Note(fmt::format("{}: line {} was cut short, and is left out", name, record_.line));
      } else {
        saved.runs.push_back(Run());
      }
    }
    for (const std::string& column : csv_.columns()) {
      const auto is_it = [&](const char* ours) { return PlainName(ours) == PlainName(column); };
      if (!column.empty() && std::ranges::none_of(kRunColumns, is_it)) {
        saved.other_columns.push_back(column);
      }
    }
    return saved;
  }

 private:
  std::optional<size_t> Place(const char* name) const { return csv_.Find(PlainName(name)); }

  bool IsTorn() const {
    if (!record_.unended || is_of_release_1_) return false;
    const std::string clock = PlainName(Text("clock"));
    const auto is_cut = [&](std::string_view word) {
      return word != clock && word.starts_with(clock);
    };
    return is_cut("cpu") || is_cut("elapsed");
  }

  SavedRun Run() const {
    SavedRun run = {.instance = {Needed("instance"), Whole<int>("size")},
                    .method = {Needed("method")},
                    .trial = {.seed = Whole<uint64_t>("seed"),
                              .verdict = VerdictIn("verdict"),
                              .limit = absl::AsciiStrToLower(Text("limit")),
                              .variables = Whole<int64_t>("variables"),
                              .clauses = Whole<int64_t>("clauses"),
                              .work = Whole<uint64_t>("work"),
                              .encode_seconds = Time("encode_seconds"),
                              .solve_seconds = Time("solve_seconds")},
                    .line = record_.line};
    if (is_of_release_1_) return run;
    run.trial.claims_loss = !Text("claim").empty() && OneOf("claim", {"unwinnable"}) == 0;
    run.trial.reason = Text("reason");
    run.family = Needed("family");
    run.size_unit = Needed("size_unit");
    run.instance.checksum = Needed("checksum");
    if (!Text("planted").empty()) run.instance.planted = VerdictIn("planted");
    run.method = {run.method.name, Text("options"), Text("solver"), Text("command")};
    run.conditions = {
        Time("time_limit"), Text("work_limit").empty() ? 0 : Whole<uint64_t>("work_limit"),
        Whole<int64_t>("memory_limit"), Text("version"), OneOf("clock", {"elapsed", "cpu"}) == 1};
    return run;
  }

  // Without the mark that CsvText puts before what looks like a formula.
  std::string Text(const char* column) const {
    const std::string& cell = record_.cells[places_.at(column)];
    return cell.substr(cell.starts_with('\'') && cell.find_first_of("=+-@") == 1 ? 1 : 0);
  }

  std::string Needed(const char* column) const {
    std::string text = Text(column);
    if (text.empty()) throw LineError(record_.line, fmt::format("'{}' is empty", column));
    return text;
  }

  template <typename T>
  T Number(const char* column, const std::string& text) const {
    try {
      return Flags::ParseNumber<T>(text, 0);
    } catch (const InputError& error) {
      throw LineError(record_.line, fmt::format("{}: {}", column, error.cause()));
    }
  }

  // A spreadsheet may add ".0" or ".00". But "1.000" may be a thousand.
  template <typename T>
  T Whole(const char* column) const {
    std::string text = Needed(column);
    const size_t mark = std::min(text.find_first_of(".,"), text.size() - 1);
    if (text.substr(mark + 1) == "0" || text.substr(mark + 1) == "00") text.resize(mark);
    return Number<T>(column, text);
  }

  double Time(const char* column) const {
    std::string text = Needed(column);
    if (csv_.separator() != ',') std::ranges::replace(text, ',', '.');
    const auto seconds = Number<double>(column, text);
    if (std::isfinite(seconds)) return seconds;
    throw LineError(record_.line, fmt::format("{}: {} is no time", column, Quoted(text)));
  }

  size_t OneOf(const char* column, const std::vector<std::string>& words) const {
    const size_t place = std::ranges::find(words, PlainName(Text(column))) - words.begin();
    if (place < words.size()) return place;
    throw LineError(record_.line, UnknownName(column, Text(column), words));
  }

  Verdict VerdictIn(const char* column) const {
    constexpr std::array kAll = {Verdict::kWinnable, Verdict::kUnwinnable, Verdict::kUndecided};
    return kAll[OneOf(column, {"winnable", "unwinnable", "undecided"})];
  }

  CsvReader csv_;
  bool is_of_release_1_ = false;
  std::map<std::string_view, size_t> places_;
  CsvRecord record_;
};

}  // namespace

std::string SavedRunHeader() { return fmt::format("{}\n", fmt::join(kRunColumns, ",")); }

std::string SavedRunLine(const SavedRun& run) {
  const Trial& trial = run.trial;
  const RunConditions& conditions = run.conditions;
  const std::array<std::string, kRunColumns.size()> cells = {
      CsvText(run.instance.name),
      fmt::to_string(run.instance.size),
      CsvText(run.method.name),
      fmt::to_string(trial.seed),
      std::string(ToString(trial.verdict)),
      CsvText(trial.limit),
      fmt::to_string(trial.variables),
      fmt::to_string(trial.clauses),
      fmt::to_string(trial.work),
      fmt::format("{:.6f}", trial.encode_seconds),
      fmt::format("{:.6f}", trial.solve_seconds),
      trial.claims_loss ? "unwinnable" : "",
      CsvText(trial.reason),
      CsvText(run.family),
      CsvText(run.size_unit),
      CsvText(run.instance.checksum),
      VerdictOrNothing(run.instance.planted),
      CsvText(run.method.options),
      CsvText(run.method.solver),
      CsvText(run.method.command),
      fmt::to_string(conditions.time_limit),
      conditions.work_limit > 0 ? fmt::to_string(conditions.work_limit) : "",
      fmt::to_string(conditions.memory_mib),
      CsvText(conditions.version),
      conditions.cpu_time ? "cpu" : "elapsed"};
  return fmt::format("{}\n", fmt::join(cells, ","));
}

SavedRuns ReadSavedRuns(const std::string& path) {
  TextStream text(path);
  return InFile(path, [&] { return SavedRunReader(text).ReadAll(InputName(path)); });
}

std::string AsSaved(const std::string& text) { return std::string(Trimmed(CleanText(text))); }

}  // namespace dealproof
