#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/commands/commands.h"
#include "client/files.h"
#include "client/printing.h"
#include "client/solving_flags.h"
#include "client/terminal.h"
#include "games/formats/csv.h"
#include "games/formats/play_order_csv.h"
#include "games/formats/rule_text.h"
#include "proto/instance_json.h"
#include "proto/play_order_proto.h"

namespace dealproof {
namespace {

class SimulateCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.List("FILE", "Deals or positions in any format, or - for standard input", files_);
    flags.Value("--deals", "A..B", "Deal numbers, with --preset, instead of files",
                [this](const std::string& text) { range_ = ParseDealRange(text); });
    flags.Value("--deal", "N", "One deal number", [this](const std::string& text) {
      range_.first = range_.last = ParseDealNumber(text);
    });
    DeclarePlayerFlag(flags, "Who plays (good)",
                      [this](v1::Player player) { request_.set_player(player); });
    flags.Number<uint32_t>("--games", "Games of each deal (1)", 1,
                           [this](uint32_t games) { request_.set_games(games); });
    flags.Text("--csv", "OUT", "Write each deal's wins and mean cards left", csv_path_);
    flags.Text("--moves", "OUT", "With one deal and one game: write that game", moves_path_);
    flags.Switch("--json", "Print the total as JSON", json_);
    DeclareBudgetFlags(flags, *request_.mutable_options(),
                       "Work for each advice that best takes (4000000)");
    service_.DeclareThreads(flags, "Games to play at once (all cores)");
    instance_.AllowUnseenCards();
    instance_.DeclareLayout(flags);
    instance_.DeclareFormat(flags);
    instance_.DeclareRules(flags);
    service_.Declare(flags);
  }

  ExitCode Run() override {
    const LoadedDeal first = LoadDeals();
    const DealNumber deals = files_.empty() ? range_.size() : files_.size();
    if (!moves_path_.empty() && (deals > 1 || games() > 1)) {
      throw InputError("--moves", "needs one deal and one game");
    }
    request_.set_with_play_orders(!moves_path_.empty());
    if (service_.threads > 0) request_.set_threads(service_.threads);
    OutputFile csv(csv_path_);
    OutputFile moves(moves_path_);
    csv.Write("deal,games,wins,cards_left\n");

    Service service(service_, instance_.limits());
    const DeferredInterrupt interrupt;
    v1::SimulateResponse summary;
    try {
      ProgressBar progress("games", std::min<DealNumber>(deals * games(), UINT64_MAX));
      service.Stream(&Service::Stub::Simulate, request_, [&](const v1::SimulateResponse& response) {
        if (response.has_rules()) *summary.mutable_rules() = response.rules();
        for (const v1::DealGames& part : response.deals()) {
          Take(part, csv);
          for (const v1::PlayOrder& game : part.play_orders()) {
            moves.Commit(WritePlayOrder(FromProto(game, first.game())));
          }
        }
        progress.Show(tally_.games() + deal_.games());
        if (DeferredInterrupt::Noted()) throw ServiceError("interrupted");
      });
    } catch (const ServiceError&) {
      if (tally_.deals() > 0 && csv.wanted()) {
        csv.Commit();
        Note(fmt::format("{} holds the first {}", csv_path_, Counted(tally_.deals(), "deal")));
      }
      throw;
    }
    csv.Commit();
    first.AddNotes(*summary.mutable_rules());
    *summary.mutable_total() = ToProto(tally_);
    PrintSummary(json_ ? ToJson(summary) : SummaryText(first, summary.total()));
    return ExitCode::kYes;
  }

 private:
  uint32_t games() const { return std::max(1U, request_.games()); }

  // Puts them in the request, and returns the first.
  LoadedDeal LoadDeals() {
    if (files_.empty() == (range_.first == 0)) {
      throw InputError("", files_.empty() ? "give a FILE, or --preset and --deals"
                                          : "give files or --deals, not both");
    }
    if (files_.empty()) {
      *request_.add_instances() = instance_.dealing();
      request_.set_first_deal(ToDecimal(range_.first));
      request_.set_last_deal(ToDecimal(range_.last));
      return instance_.LoadDeal(range_.first);
    }
    std::optional<LoadedDeal> first;
    for (const std::string& file : files_) {
      const LoadedDeal deal = instance_.LoadFile(file);
      *request_.add_instances() = deal.message;
      if (!first) first = deal;
      for (const std::string& note :
           files_.size() > 1 ? deal.resolved.notes : std::vector<std::string>()) {
        Note(fmt::format("{}: {}", deal.title, note));
      }
      same_rules_ &= RuleWords(deal.instance()) == RuleWords(first->instance());
    }
    return *first;
  }

  void Take(const v1::DealGames& part, OutputFile& csv) {
    deal_.set_games(deal_.games() + part.games());
    deal_.set_wins(deal_.wins() + part.wins());
    deal_.set_total_cards_left(deal_.total_cards_left() + part.total_cards_left());
    if (deal_.games() < games()) return;
    csv.Write(fmt::format(
        "{},{},{},{:.4f}\n", files_.empty() ? part.deal() : CsvText(files_.at(tally_.deals())),
        deal_.games(), deal_.wins(), static_cast<double>(deal_.total_cards_left()) / games()));
    tally_.AddDeal(deal_.games(), deal_.wins(), deal_.total_cards_left());
    deal_.Clear();
  }

  std::string SummaryText(const LoadedDeal& first, const v1::WinRate& total) const {
    std::string text;
    if (tally_.deals() == 1) {
      text = HeadingText(first, false);
    } else {
      text = Labelled("Deals", files_.empty() ? fmt::format("{} in {}..{}", Grouped(tally_.deals()),
                                                            range_.first, range_.last)
                                              : Counted(files_.size(), "file"));
      text += same_rules_ ? RulesLine(first) : Labelled("Rules", "each file's own");
      if (files_.empty()) first.PrintNotes();
    }
    return text + Labelled("Player", PlayerName(request_.player())) +
           Labelled("Games", fmt::format("{} won of {}, each replayed", Grouped(total.wins()),
                                         Grouped(total.games()))) +
           Labelled("Won",
                    fmt::format("{:.2f}%; 95% interval {:.2f}% to {:.2f}%", 100 * total.win_rate(),
                                100 * total.low(), 100 * total.high())) +
           Labelled("Left", fmt::format("{:.2f} cards in the mean", total.cards_left()));
  }

  InstanceFlags instance_;
  ServiceFlags service_;
  v1::SimulateRequest request_;
  std::vector<std::string> files_;
  DealRange range_;
  std::string csv_path_;
  std::string moves_path_;
  bool json_ = false;
  bool same_rules_ = true;
  WinTally tally_;
  v1::DealGames deal_;  // The parts so far of the one that is being played.
};

}  // namespace

const CommandEntry kSimulateCommand = {
    "simulate", "Have a player play deals without peeking, and give the win rate",
    "dealproof simulate --preset tripeaks --deals 1..10000\n"
    "dealproof simulate level.json --games 1000 --player casual --csv rates.csv\n"
    "dealproof simulate --preset golf --deal 2 --player best --moves game.csv",
    MakeCommand<SimulateCommand>};

}  // namespace dealproof
