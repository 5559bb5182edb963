#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "client/commands/commands.h"
#include "client/deal_list.h"
#include "client/files.h"
#include "client/input.h"
#include "client/laboratory/checksum.h"
#include "client/printing.h"
#include "client/solving_flags.h"
#include "client/survey/survey_file.h"
#include "client/terminal.h"
#include "games/formats/rule_text.h"
#include "games/formats/text.h"
#include "proto/play_order_proto.h"

namespace dealproof {
namespace {

// All of a layout that bears on a deal's cards and verdict, so not its places or face-down cards.
std::string LayoutWords(const GolfCards& cards, bool has_shape) {
  std::string shape = cards.foundation ? "foundation" : "no foundation";
  for (const std::vector<Card>& column : cards.columns) shape += fmt::format(" {}", column.size());
  for (const GolfSlot& slot : cards.slots) {
    const std::set<int> covers(slot.covered_by.begin(), slot.covered_by.end());
    shape += fmt::format(" {}({})", slot.card ? "card" : "none", fmt::join(covers, " "));
  }
  return fmt::format(" + stock {}{}", cards.stock.size(),
                     has_shape ? " + layout " + Checksum(shape) : "");
}

// The preset, and each rule that differs from it: "the-game + hand 6". Survey files store this, and
// --resume and merge compare it.
std::string SurveyRules(const LoadedDeal& deal) {
  v1::Instance plain;
  plain.set_preset(deal.resolved.preset);
  plain.set_deal("1");
  const std::vector<std::string> usual = RuleWords(ResolveInstance(plain).instance);
  std::string rules = deal.resolved.preset;
  for (const std::string& word : RuleWords(deal.instance())) {
    if (std::ranges::find(usual, word) == usual.end()) rules += " + " + word;
  }
  if (!deal.message.has_layout()) return rules;
  const bool has_shape = deal.message.layout().has_text();
  return rules + LayoutWords(std::get<GolfInstance>(deal.instance()).cards(), has_shape);
}

class SurveyCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("FILE", "", "Deals, one to a line and numbered from 1, or - for standard input",
               file_);
    flags.Value("--deals", "A..B", "The deal numbers (required without a file)",
                [this](const std::string& text) { range_ = ParseDealRange(text); });
    flags.Value("--shard", "I/N", "Only the I-th of N equal parts, from 1; 0 also names the last",
                [this](const std::string& text) { ParseShard(text); });
    flags.Text("--csv", "OUT", "Write each deal's verdict, in order, as it comes", csv_path_);
    flags.Switch("--resume", "Keep the rows of the CSV file, and carry on after them", resume_);
    flags.Switch("--json", "Print the summary as JSON", json_);
    DeclareSolvingFlags(flags, *survey_.request.mutable_options());
    service_.DeclareThreads(flags, "Deals to solve at once (all cores of all servers)");
    instance_.DeclareLayout(flags);
    instance_.DeclareFormat(flags);
    instance_.DeclareRules(flags);
    service_.Declare(flags);
  }

  ExitCode Run() override {
    if (range_.first == 0 && file_.empty())
      throw InputError("", "--deals is required, or a FILE of deals");
    const LoadedDeal first = file_.empty() ? instance_.LoadDeal(range_.first) : ReadList();
    RequireKnownRules(service_, first.message);
    if (!list_) first.PrintNotes();
    SurveySummary summary = {SurveyRules(first), Shard()};
    if (list_) summary.rules += " + deals from file " + list_->Fingerprint();
    SurveyOutput csv(csv_path_, summary.rules);
    if (resume_) summary.tally = csv.Resume(summary.range);

    Service service(service_, instance_.limits());
    const DeferredInterrupt interrupt;
    try {
      Survey(service, summary, csv);
    } catch (const ServiceError&) {
      NoteHowToResume(summary, csv);
      throw;
    }
    csv.Finish();
    PrintSummary(json_ ? SummaryJson(summary) : SummaryText(summary));
    if (summary.tally.unwinnable > 0) {
      const v1::Rules lost = RulesOf({first.instance()}, Verdict::kUnwinnable);
      for (const std::string& note : lost.notes()) Note(note);
    }
    if (DeferredInterrupt::Noted()) NoteHowToResume(summary, csv);
    return ExitCode::kYes;
  }

 private:
  // Reads every deal before any is solved, and returns the first.
  LoadedDeal ReadList() {
    instance_.RefuseLayout();
    const std::string text = ReadText(file_);
    InFile(file_, [&] {
      list_.emplace(CleanText(text), instance_);
      list_->Check();
    });
    if (range_.first == 0) range_ = {1, list_->size()};
    if (range_.last > list_->size()) {
      throw InputError("--deals", fmt::format("the file has {}", Counted(list_->size(), "deal")));
    }
    LoadedDeal first = list_->Load(1);
    for (const std::string& note : first.resolved.notes) Note(first.title + ": " + note);
    return first;
  }

  void ParseShard(std::string_view text) {
    const size_t slash = text.find('/');
    if (slash == std::string::npos) throw InputError("", Quoted(text) + " is not I/N, such as 2/8");
    shards_ = Flags::ParseNumber(text.substr(slash + 1), 1);
    shard_ = Flags::ParseNumber(text.substr(0, slash), 0);
    if (shard_ > shards_)
      throw InputError("", fmt::format("there is no shard {} of {}", shard_, shards_));
    if (shard_ == 0) shard_ = shards_;
  }

  DealRange Shard() const {
    if (range_.size() < static_cast<DealNumber>(shards_))
      throw InputError("--shard", "there are more shards than deals");
    const auto start = [&](int index) { return range_.first + range_.size() * index / shards_; };
    return {start(shard_ - 1), start(shard_) - 1};
  }

  void Survey(Service& service, SurveySummary& summary, SurveyOutput& csv) {
    Tally& tally = summary.tally;
    ProgressBar progress("deals", std::min<DealNumber>(summary.range.size(), UINT64_MAX),
                         tally.deals());
    *survey_.request.mutable_instance() = list_ ? instance_.rules() : instance_.dealing();
    survey_.range = {summary.range.first + tally.deals(), summary.range.last};
    survey_.streams = service_.threads;
    survey_.take = [&](std::span<const SurveyedDeal> deals) {
      csv.Append(summary.range.first + tally.deals(), deals);
      for (const SurveyedDeal& deal : deals) tally.Add(FromProto(deal.verdict));
    };
    survey_.tick = [&] {
      progress.Show(tally.deals());
      return !DeferredInterrupt::Noted();
    };
    list_ ? RunSurvey(service, survey_, *list_) : RunSurvey(service, survey_);
  }

  void NoteHowToResume(const SurveySummary& summary, const SurveyOutput& csv) const {
    if (!csv.can_resume() || summary.tally.deals() == 0) return;
    Note(fmt::format("{} holds the first {}; add --resume to carry on", csv_path_,
                     Counted(summary.tally.deals(), "deal")));
  }

  InstanceFlags instance_;
  ServiceFlags service_;
  SpreadSurvey survey_;
  std::string file_;
  std::optional<DealList> list_;
  DealRange range_;
  int shard_ = 1;
  int shards_ = 1;
  std::string csv_path_;
  bool resume_ = false;
  bool json_ = false;
};

}  // namespace

const CommandEntry kSurveyCommand = {
    "survey", "Decide a range of deal numbers or a file of deals, and give the winnable share",
    "dealproof survey --preset golf --deals 1..10000 --csv golf.csv\n"
    "dealproof survey decks.txt --preset tripeaks --csv verdicts.csv\n"
    "dealproof survey --preset the-game --hand 6 --deals 1..1000 --shard 2/4 --csv 2.csv --resume",
    MakeCommand<SurveyCommand>};

}  // namespace dealproof
