#include <fmt/format.h>

#include <deque>
#include <map>

#include "client/commands/commands.h"
#include "client/files.h"
#include "client/survey/survey_file.h"

namespace dealproof {
namespace {

// The rows of several files in deal order, each deal once.
class MergedRows {
 public:
  explicit MergedRows(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) Advance(inputs_.emplace_back(path), 0);
  }

  const std::string& rules() const { return rules_; }

  // Those of the files, if all have the same.
  std::optional<std::vector<std::string>> ExtraColumns() const {
    for (const SurveyInput& input : inputs_) {
      if (input.extra_columns() != inputs_.front().extra_columns()) return std::nullopt;
    }
    return inputs_.front().extra_columns();
  }

  // Of two rows for one deal, a decided one is kept. Opposite verdicts are an error.
  std::optional<SurveyRow> Next() {
    std::optional<Head> kept;
    while (!heads_.empty() && (!kept || heads_.begin()->first == kept->row.deal)) {
      Head head = std::move(heads_.extract(heads_.begin()).mapped());
      Advance(*head.input, head.row.deal);
      if (!kept || kept->row.verdict == Verdict::kUndecided) {
        kept = std::move(head);
      } else if (head.row.verdict != Verdict::kUndecided && head.row.verdict != kept->row.verdict) {
        throw FileError(head.input->path(),
                        fmt::format("deal {} is {} here, but {} in {}", head.row.deal,
                                    ToString(head.row.verdict), ToString(kept->row.verdict),
                                    kept->input->path()));
      }
    }
    return kept ? std::optional(std::move(kept->row)) : std::nullopt;
  }

 private:
  struct Head {
    SurveyInput* input;
    SurveyRow row;
  };

  void Advance(SurveyInput& input, DealNumber previous) {
    std::optional<SurveyRow> row = input.Next();
    if (!row) return;
    const DealNumber deal = row->deal;
    if (deal < previous) {
      throw FileError(
          input.path(),
          fmt::format("deal {} comes after deal {}; sort the rows by deal", deal, previous));
    }
    const std::string rules = input.RulesIn(*row);
    if (rules_.empty()) rules_ = rules;
    if (!rules.empty() && rules != rules_) {
      throw FileError(input.path(), fmt::format("is a survey of {}, but the others are of {}",
                                                Quoted(rules), Quoted(rules_)));
    }
    heads_.emplace(deal, Head{&input, *std::move(row)});
  }

  std::deque<SurveyInput> inputs_;
  std::multimap<DealNumber, Head> heads_;  // The next row of each file.
  std::string rules_;
};

class MergeCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.List("FILE", "Survey CSV files, such as the shards of one survey", paths_);
    flags.Text("--csv", "OUT", "Write their rows as one file", csv_path_);
    flags.Switch("--json", "Print the summary as JSON", json_);
  }

  ExitCode Run() override {
    if (paths_.empty()) throw InputError("", "give the survey files to merge");
    MergedRows rows(paths_);
    OutputFile csv(csv_path_);
    const std::optional<std::vector<std::string>> columns = rows.ExtraColumns();
    if (csv.wanted() && !columns)
      throw InputError("--csv", "the files do not have the same columns");
    if (csv.wanted()) csv.Write(SurveyHeader(*columns));
    SurveySummary summary;
    while (const std::optional<SurveyRow> row = rows.Next()) {
      if (summary.tally.deals() == 0) summary.range.first = row->deal;
      summary.range.last = row->deal;
      summary.tally.Add(row->verdict);
      if (csv.wanted()) csv.Write(SurveyLine(*row, *columns));
    }
    if (summary.tally.deals() == 0) throw InputError("", "the files hold no deals");
    summary.rules = rows.rules();
    csv.Commit();
    Print(json_ ? SummaryJson(summary) : SummaryText(summary));
    return ExitCode::kYes;
  }

 private:
  std::vector<std::string> paths_;
  std::string csv_path_;
  bool json_ = false;
};

}  // namespace

const CommandEntry kMergeCommand = {"merge", "Sum up survey files, and join them into one",
                                    "dealproof merge shard-*.csv --csv all.csv",
                                    MakeCommand<MergeCommand>};

}  // namespace dealproof
