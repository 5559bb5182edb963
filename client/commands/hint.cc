#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/commands/one_deal_command.h"
#include "client/commands/played.h"
#include "client/solving_flags.h"
#include "client/terminal.h"

namespace dealproof {
namespace {

constexpr uint32_t kUsualGoodGames = 200;

std::string HintsCsv(const v1::AnalyzeResponse& response, Game game, const PlayedPosition& now) {
  std::string csv = CsvHeader(game) + ",verdict\n";
  for (const v1::MoveVerdict& judged : response.moves()) {
    csv +=
        fmt::format("{},{}\n", now.MoveRow(judged.move()), ToString(FromProto(judged.verdict())));
  }
  return csv;
}

std::string LossText(const v1::AnalyzeResponse& response, const PlayedPosition& now) {
  if (response.lost_from_start())
    return Labelled("Lost", "from the start: no play order wins this deal");
  if (const v1::Limit limit = response.losing_move_limit(); limit != v1::LIMIT_UNSPECIFIED) {
    return Labelled("Lost", fmt::format("at a move that was not found: {}{}", LimitWords(limit),
                                        limit == v1::LIMIT_WORK
                                            ? "; a higher --work-limit-per-move looks for longer"
                                            : ""));
  }
  if (!response.has_losing_move()) return "";
  const v1::LosingMove& losing = response.losing_move();
  return Labelled("Lost",
                  fmt::format("{} move {} ({}); {} would have won",
                              losing.move().has_end_turn() ? "after" : "at", losing.number(),
                              now.MoveWords(losing.move()), now.MoveWords(losing.instead())));
}

std::string DifficultyText(const v1::Difficulty& difficulty, bool in_mid_game) {
  std::string text = Labelled("Difficulty", DifficultyWords(difficulty));
  if (difficulty.has_good()) text += Labelled("By good play", GoodRatingWords(difficulty));
  if (in_mid_game)
    text += Labelled(
        "Note", "the difficulty is that of the deal before any move; 'advise' rates this position");
  return text;
}

std::string HintsText(const v1::AnalyzeResponse& response, const LoadedDeal& deal,
                      const PlayedPosition& now, bool in_mid_game) {
  const v1::Result& result = response.result();
  std::string text = HeadingText(deal, false) + Labelled("Now", now.words());
  text += response.won()
              ? Labelled("Verdict", Coloured("won", Verdict::kWinnable) + ": no card is left")
              : VerdictText(deal, result);
  if (response.has_recommended()) text += Labelled("Hint", now.MoveWords(response.recommended()));
  text += LossText(response, now);
  if (!response.won()) text += Labelled("Moves", Counted(response.moves_size(), "legal move"));
  for (const v1::MoveVerdict& judged : response.moves()) {
    const Verdict verdict = FromProto(judged.verdict());
    text += fmt::format("  {:<22}{}\n", now.MoveWords(judged.move()),
                        Coloured(ToString(verdict), verdict));
  }
  if (response.has_difficulty()) text += DifficultyText(response.difficulty(), in_mid_game);
  return text + EngineLine(result.statistics());
}

class HintCommand final : public OneDealCommand {
 public:
  void Declare(Flags& flags) override {
    DeclarePlayedFlag(flags, played_path_);
    flags.Text("--csv", "OUT", "Write the verdict after each legal move", csv_path_);
    flags.Switch("--difficulty", "Also rate the deal, from its start", difficulty_);
    flags.Number<uint32_t>("--games", "Games of the player good for that (200)", 1,
                           [this](uint32_t games) { good_games_ = games; });
    DeclareSolvingFlags(flags, options_);
    flags.Number<uint64_t>("--work-limit-per-move",
                           "Work for each move; small by default in The Game", 1,
                           [this](uint64_t work) { work_per_move_ = work; });
    service_.DeclareThreads(flags, "Cores that auto may use, without --server (all)");
    DeclareShared(flags);
  }

  ExitCode Run() override {
    const LoadedDeal deal = Load();
    const ReadMoves played = ReadPlayed(played_path_, deal);
    OutputFile csv(csv_path_);
    auto request = RequestFor<v1::AnalyzeRequest>(deal);
    *request.mutable_played() = ToProto(played.moves);
    request.set_turn_ended(played.turn_ended);
    request.set_with_difficulty(difficulty_ || good_games_);
    if (request.with_difficulty()) request.set_good_games(good_games_.value_or(kUsualGoodGames));
    if (work_per_move_ > 0) request.set_work_limit_per_move(work_per_move_);
    v1::AnalyzeResponse response = Connect().Call(&Service::Stub::Analyze, request);
    deal.AddNotes(*response.mutable_result()->mutable_rules());
    const PlayedPosition now(deal, played);
    csv.Commit(HintsCsv(response, deal.game(), now));
    Print(json_ ? ToJson(response)
                : HintsText(response, deal, now, request.played().ByteSizeLong() > 0));
    return ExitCodeOf(response.result().verdict());
  }

 private:
  std::string played_path_;
  std::string csv_path_;
  bool difficulty_ = false;
  std::optional<uint32_t> good_games_;
  uint64_t work_per_move_ = 0;
};

}  // namespace

const CommandEntry kHintCommand = {
    "hint", "Judge every legal move of a position, or find the move that lost it",
    "dealproof hint --preset golf --deal 2\n"
    "dealproof hint board.txt --played so-far.csv --csv hints.csv",
    MakeCommand<HintCommand>};

}  // namespace dealproof
