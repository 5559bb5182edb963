#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <thread>

#include "client/commands/commands.h"
#include "client/files.h"
#include "client/printing.h"
#include "client/reports/levels_page.h"
#include "client/solving_flags.h"
#include "client/terminal.h"
#include "games/formats/play_order_csv.h"
#include "proto/instance_json.h"
#include "proto/play_order_proto.h"

namespace dealproof {
namespace {

double ParseWinRate(std::string_view text) {
  const double rate = Flags::ParseNumber(text, 0.0);
  if (rate > 1) throw InputError("", Quoted(text) + " is above 1; write 0.6 for 60%");
  return rate;
}

double MissOf(const v1::GenerateResponse& level) {
  return std::abs(level.win_rate().win_rate() - level.target());
}

class GenerateCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Value("--win-rate", "R[..R]",
                "The target from 0 to 1, or those of the first and the last level (required)",
                [this](std::string_view text) {
                  const size_t dots = text.find("..");
                  request_.set_win_rate(ParseWinRate(text.substr(0, dots)));
                  if (dots == std::string_view::npos) return;
                  request_.set_last_win_rate(ParseWinRate(text.substr(dots + 2)));
                });
    flags.Number<uint32_t>("--count", "How many levels (1)", 1,
                           [this](uint32_t count) { request_.set_count(count); });
    flags.Text("--out", "FOLDER", "For the levels, levels.csv and levels.html (required)", folder_);
    DeclarePlayerFlag(flags, "Whose win rate it is (good)",
                      [this](v1::Player player) { request_.set_player(player); });
    flags.Number<uint32_t>(
        "--games",
        "Fresh games that measure a level; more give nearer levels, later (2000; "
        "The Game by good 500; best 25)",
        1, [this](uint32_t games) { request_.set_games(games); });
    flags.Switch("--json", "Also print each level's response, one a line", json_);
    DeclareBudgetFlags(flags, *request_.mutable_options(),
                       "Work for each advice that best takes (4000000)", "For one level (600)");
    service_.DeclareThreads(flags, "Levels to build at once (all cores)");
    instance_.DeclareLayout(flags);
    instance_.DeclareFormat(flags);
    instance_.DeclareRules(flags);
    service_.Declare(flags);
  }

  ExitCode Run() override {
    if (!request_.has_win_rate()) {
      throw InputError("--win-rate", "is required, such as 0.6 or 0.9..0.15");
    }
    if (folder_.empty()) throw InputError("--out", "is required: the folder for the levels");
    if (instance_.rules().preset().empty() && instance_.layout_file().empty()) {
      throw InputError("", "give --preset or --layout, to say which game the levels are of");
    }
    const LoadedDeal model = instance_.LoadDeal(1);
    *request_.mutable_instance() = instance_.dealing();
    if (service_.threads > 0) request_.set_threads(service_.threads);
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    if (error) throw FileError(folder_, "cannot make the folder: " + error.message());
    OutputFile list(PathOf("levels.csv"), OutputFile::Kind::kGrowing);
    OutputFile page(PathOf("levels.html"));
    list.Write("file,target,win_rate,low,high\n");

    Service service(service_, instance_.limits());
    const DeferredInterrupt interrupt;
    const auto finish = [&] {
      if (levels_.empty()) return;
      list.Commit();
      page.Commit(LevelsPage(levels_, Title(model), PlayerName(request_.player())));
      NoteOlderLevels();
    };
    try {
      Receive(service, model.game(), list);
    } catch (const std::runtime_error&) {
      finish();
      if (!levels_.empty()) {
        Note(fmt::format("{} holds the first {}", folder_, Counted(levels_.size(), "level")));
      }
      throw;
    }
    finish();
    if (!json_) Print(SummaryText(model));
    if (const std::string missed = ReachWords(); !missed.empty()) Note(missed);
    return ExitCode::kYes;
  }

 private:
  std::string PathOf(const std::string& name) const {
    return std::filesystem::path(folder_) / name;
  }

  // The page may be passed on, so it names no folder.
  std::string Title(const LoadedDeal& model) const {
    const std::string layout = std::filesystem::path(instance_.layout_file()).filename();
    return model.resolved.preset + (layout.empty() ? "" : ", " + layout);
  }

  // A level may take long, so Ctrl-C does not wait for the next.
  void Receive(Service& service, Game game, OutputFile& list) {
    ProgressBar progress("levels", std::max(1U, request_.count()));
    grpc::ClientContext context;
    const auto reader = service.stub().Generate(&context, request_);
    const std::jthread watcher([&](const std::stop_token& done) {
      while (!done.stop_requested() && !DeferredInterrupt::Noted()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
      }
      context.TryCancel();
    });
    for (v1::GenerateResponse level; reader->Read(&level);) {
      const std::string name = fmt::format("level-{}", level.level());
      OutputFile(PathOf(name + ".json")).Commit(ToJson(level.instance()));
      OutputFile(PathOf(name + ".csv")).Commit(WritePlayOrder(FromProto(level.play_order(), game)));
      const v1::WinRate& rate = level.win_rate();
      list.Commit(fmt::format("{}.json,{:.4f},{:.4f},{:.4f},{:.4f}\n", name, level.target(),
                              rate.win_rate(), rate.low(), rate.high()));
      if (json_) Print(ToJsonLine(level));
      level.clear_play_order();
      levels_.push_back(level);
      progress.Show(levels_.size());
    }
    const grpc::Status status = reader->Finish();
    if (DeferredInterrupt::Noted()) throw ServiceError("interrupted");
    service.Check(status, request_);
  }

  void NoteOlderLevels() const {
    const std::string next = fmt::format("level-{}.json", levels_.size() + 1);
    if (!std::filesystem::exists(PathOf(next))) return;
    Note(fmt::format("{} and any after it are from an earlier run, and are not in levels.csv",
                     PathOf(next)));
  }

  std::string ReachWords() const {
    const v1::GenerateResponse* worst = nullptr;
    size_t missed = 0;
    for (const v1::GenerateResponse& level : levels_) {
      if (!level.out_of_reach()) continue;
      ++missed;
      if (!worst || MissOf(level) > MissOf(*worst)) worst = &level;
    }
    if (!worst) return "";
    const bool too_hard = worst->win_rate().win_rate() < worst->target();
    const char* const remedy = !worst->instance().has_golf() ? "other rules"
                               : too_hard                    ? "a longer stock or wild cards"
                                          : "a shorter stock or fewer wild cards";
    return fmt::format(
        "the target of {} is out of reach; for {:.3f}, at level {}, the nearest was {:.3f}; try {}",
        Counted(missed, "level"), worst->target(), worst->level(), worst->win_rate().win_rate(),
        remedy);
  }

  std::string SummaryText(const LoadedDeal& model) const {
    std::string text =
        Labelled("Levels", fmt::format("{} in {}, each with a replayed win; see {}",
                                       Grouped(levels_.size()), folder_, PathOf("levels.html"))) +
        RulesLine(model);
    for (const std::string& note : model.resolved.notes) text += Labelled("Note", note);
    const v1::WinRate& first = levels_.front().win_rate();
    const std::string rates = levels_.size() == 1
                                  ? fmt::format("{:.3f} (95% interval {:.3f} to {:.3f})",
                                                first.win_rate(), first.low(), first.high())
                                  : fmt::format("from {:.3f} to {:.3f}", first.win_rate(),
                                                levels_.back().win_rate().win_rate());
    text += Labelled(
        "Won", fmt::format("{} by {}, in {} of each level", rates, PlayerName(request_.player()),
                           Counted(first.games(), "fresh game")));
    const double farthest = MissOf(*std::ranges::max_element(levels_, {}, MissOf));
    const auto missed = std::ranges::count_if(levels_, &v1::GenerateResponse::out_of_reach);
    return text + Labelled("Targets", missed > 0 ? fmt::format("{} out of reach", missed)
                                                 : fmt::format("off by {:.3f} at most", farthest));
  }

  InstanceFlags instance_;
  ServiceFlags service_;
  v1::GenerateRequest request_;
  std::string folder_;
  bool json_ = false;
  std::vector<v1::GenerateResponse> levels_;
};

}  // namespace

const CommandEntry kGenerateCommand = {
    "generate", "Build winnable levels that a simulated player wins as often as you ask",
    "dealproof generate --preset tripeaks --win-rate 0.9..0.15 --count 50 --out levels\n"
    "dealproof generate --layout diamond.json --stock 14 --wilds 1 --win-rate 0.6 --out levels\n"
    "dealproof generate --preset the-game --player casual --win-rate 0.5 --count 5 --out decks",
    MakeCommand<GenerateCommand>};

}  // namespace dealproof
