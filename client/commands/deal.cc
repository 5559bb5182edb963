#include <fmt/format.h>

#include <algorithm>

#include "client/commands/commands.h"
#include "client/files.h"
#include "client/instance_flags.h"
#include "client/printing.h"
#include "client/service.h"
#include "client/solving_flags.h"
#include "client/terminal.h"
#include "games/formats/deal_text.h"
#include "games/formats/play_order_csv.h"
#include "proto/instance_json.h"
#include "proto/play_order_proto.h"

namespace dealproof {
namespace {

// A play order in one field: its CSV rows with ":" between fields and spaces between rows.
std::string InOneField(const PlayOrder& moves) {
  std::string text = WritePlayOrder(moves);
  text.erase(0, text.find('\n') + 1);
  if (!text.empty()) text.pop_back();
  std::ranges::replace(text, ',', ':');
  std::ranges::replace(text, '\n', ' ');
  return text;
}

class DealCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Value("--deal", "N", "Print the cards of this deal number",
                [this](const std::string& text) { deal_ = ParseDealNumber(text); });
    flags.Switch("--json", "Print the deal as JSON; with --winnable, one response a line", json_);
    flags.Group("Winnable deals");
    flags.Switch("--winnable", "List the numbers of winnable deals instead", winnable_);
    flags.Value("--from", "N", "The first number to try (1)",
                [this](const std::string& text) { from_ = ParseDealNumber(text); });
    flags.Number<uint32_t>("--count", "How many to list (1)", 1,
                           [this](uint32_t count) { request_.set_count(count); });
    std::vector<std::pair<std::string, v1::Band>> bands;
    for (const v1::Band band : {v1::BAND_EASY, v1::BAND_MEDIUM, v1::BAND_HARD, v1::BAND_EXPERT}) {
      bands.emplace_back(BandName(band), band);
    }
    flags.Choice<v1::Band>("--band", "band", "Only deals of this difficulty", bands,
                           [this](v1::Band band) { request_.set_band(band); });
    flags.Switch("--difficulty", "Add each deal's band and win rate", difficulty_);
    flags.Choice<v1::Band>("--good-band", "band",
                           "Only deals of this difficulty for the player good", bands,
                           [this](v1::Band band) { request_.set_good_band(band); });
    flags.Number<uint32_t>("--games", "Add the band and win rate of so many games by good", 1,
                           [this](uint32_t games) { request_.set_good_games(games); });
    flags.Switch("--with-moves", "Add each deal's play order", with_moves_);
    flags.Number<uint32_t>("--patience", "Give up after this many misses in a row (10000)", 1,
                           [this](uint32_t misses) { request_.set_patience(misses); });
    flags.Text("--csv", "OUT", "Write the list as CSV", csv_path_);
    DeclareSolvingFlags(flags, *request_.mutable_options());
    service_.DeclareThreads(flags, "Deals to solve at once, without --server (all cores)");
    instance_.DeclareLayout(flags);
    instance_.DeclareFormat(flags);
    instance_.DeclareRules(flags);
    service_.Declare(flags);
  }

  ExitCode Run() override {
    if (winnable_ == (deal_ != 0)) throw InputError("", "give either --deal N or --winnable");
    difficulty_ |= request_.band() != v1::BAND_UNSPECIFIED || by_good();
    const bool listing = from_ != 0 || request_.has_count() || request_.has_patience() ||
                         difficulty_ || with_moves_ || !csv_path_.empty();
    if (listing && !winnable_)
      throw InputError("", "the flags for a list of deals need --winnable");
    const LoadedDeal first = instance_.LoadDeal(std::max<DealNumber>({deal_, from_, 1}));
    RequireKnownRules(service_, first.message);
    first.PrintNotes();
    *request_.mutable_instance() = first.message;
    return winnable_ ? ListWinnable(first.game()) : PrintDeal(first.instance());
  }

 private:
  bool by_good() const {
    return request_.has_good_games() || request_.good_band() != v1::BAND_UNSPECIFIED;
  }

  ExitCode PrintDeal(const Instance& instance) const {
    Service(service_, instance_.limits())
        .Stream(&Service::Stub::Deal, request_, [&](const v1::DealResponse& deal) {
          const bool as_json = json_ || deal.text().empty();
          Print(as_json ? ToJson(deal.instance()) : deal.text());
          const std::string not_held =
              as_json ? "" : RulesNotHeld(instance, UsualFormat(instance).value());
          if (!not_held.empty()) Note(not_held);
        });
    return ExitCode::kYes;
  }

  ExitCode ListWinnable(Game game) {
    request_.set_winnable(true);
    request_.set_with_difficulty(difficulty_);
    request_.set_with_play_orders(with_moves_);
    OutputFile csv(csv_path_);
    csv.Write(fmt::format("deal,verdict{}{}{}\n", difficulty_ ? ",band,win_rate" : "",
                          by_good() ? ",good_band,good_win_rate,good_low,good_high" : "",
                          with_moves_ ? ",moves" : ""));
    const uint32_t wanted = std::max(request_.count(), 1U);
    uint32_t found = 0;
    ProgressBar progress("deals", wanted);
    Service(service_, instance_.limits())
        .Stream(&Service::Stub::Deal, request_, [&](const v1::DealResponse& deal) {
          if (by_good() && deal.has_instance() && !deal.difficulty().has_good()) {
            throw ServiceError("the server is too old to rate by the player good");
          }
          if (json_) Print(ToJsonLine(deal));
          if (deal.gave_up()) {
            Note(fmt::format(
                "gave up at deal {} with {} of {} found: such deals are too rare, or too "
                "often undecided; --patience tries for longer",
                deal.deal(), found, wanted));
          } else if (!deal.has_instance()) {
            Note(fmt::format("skipped deal {}: {}", deal.deal(), VerdictWords(deal.result())));
          } else {
            ++found;
            csv.Write(fmt::format("{},winnable{}\n", deal.deal(), ExtraFields(deal, game, ',')));
            if (!json_ && !csv.wanted()) Print(deal.deal() + ExtraFields(deal, game, ' ') + '\n');
          }
          if (!json_ && csv.wanted()) progress.Show(found);
        });
    csv.Commit();
    if (!json_ && csv.wanted())
      Note(fmt::format("wrote {} to {}", Counted(found, "winnable deal"), csv_path_));
    return found == wanted ? ExitCode::kYes : ExitCode::kUndecided;
  }

  std::string ExtraFields(const v1::DealResponse& deal, Game game, char separator) const {
    std::string fields;
    if (difficulty_) {
      fields += fmt::format("{0}{1}{0}{2:.4f}", separator, BandName(deal.difficulty().band()),
                            deal.difficulty().win_rate());
    }
    if (const v1::WinRate& good = deal.difficulty().good(); by_good()) {
      fields += fmt::format("{0}{1}{0}{2:.4f}{0}{3:.4f}{0}{4:.4f}", separator,
                            BandName(deal.difficulty().good_band()), good.win_rate(), good.low(),
                            good.high());
    }
    if (with_moves_) fields += separator + InOneField(FromProto(deal.result().play_order(), game));
    return fields;
  }

  InstanceFlags instance_;
  ServiceFlags service_;
  v1::DealRequest request_;
  DealNumber deal_ = 0;
  DealNumber from_ = 0;
  std::string csv_path_;
  bool winnable_ = false;
  bool difficulty_ = false;
  bool with_moves_ = false;
  bool json_ = false;
};

}  // namespace

const CommandEntry kDealCommand = {
    "deal", "Print a numbered deal, or list winnable deal numbers",
    "dealproof deal --preset golf --deal 1\n"
    "dealproof deal --preset golf --winnable --count 100 --band easy --with-moves --csv easy.csv",
    MakeCommand<DealCommand>};

}  // namespace dealproof
