#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/commands/one_deal_command.h"
#include "client/solving_flags.h"
#include "client/terminal.h"
#include "games/replay/replay.h"
#include "games/rules/the_game_position.h"

namespace dealproof {
namespace {

std::string MoveWords(const v1::Move& move, const Instance& instance) {
  if (move.has_end_turn()) return "end the turn";
  if (move.has_the_game()) {
    return fmt::format("{} on pile {}", move.the_game().card(), move.the_game().pile());
  }
  if (move.golf().place() == kFromStock) return "draw " + move.golf().card();
  const bool columns = std::get<GolfInstance>(instance).cards().slots.empty();
  return fmt::format("{} from {} {}", move.golf().card(), columns ? "column" : "slot",
                     move.golf().place());
}

Instance PositionAfter(const Instance& instance, const ReadMoves& played) {
  if (const auto* golf = std::get_if<GolfInstance>(&instance)) {
    return golf->After(std::get<GolfPlayOrder>(played.moves));
  }
  return std::get<TheGameInstance>(instance).After(std::get<TheGamePlayOrder>(played.moves),
                                                   played.turn_ended);
}

std::string PositionWords(const Instance& now) {
  if (const auto* golf = std::get_if<GolfInstance>(&now)) {
    const std::optional<Card> top = golf->cards().foundation;
    return fmt::format("foundation {}, {} in the tableau, {} in the stock",
                       top ? ToString(*top) : "empty", Counted(golf->size(), "card"),
                       golf->stock().size());
  }
  const TheGamePosition position(std::get<TheGameInstance>(now));
  std::string tops;
  for (const int top : position.tops()) tops += top == kEmptyPile ? " -" : fmt::format(" {}", top);
  return fmt::format("turn {} with {} played; player {} holds {}; piles show{}", position.turn(),
                     position.played_this_turn(), position.player() + 1,
                     fmt::join(position.hand(), " "), tops);
}

std::string HintsCsv(const v1::AnalyzeResponse& response, const Instance& now) {
  std::string csv = CsvHeader(GameOf(now)) + ",verdict\n";
  for (const v1::MoveVerdict& judged : response.moves()) {
    const v1::Move& move = judged.move();
    if (move.has_golf()) {
      csv += CsvRow(GolfMove{CardInField(move.golf().card(), "moves"), move.golf().place()});
    } else if (move.has_the_game()) {
      csv += CsvRow(FromProto(move.the_game()));
    } else {
      const TheGamePosition position(std::get<TheGameInstance>(now));
      csv += fmt::format("{},end,,{}", position.turn(), position.player() + 1);
    }
    csv += fmt::format(",{}\n", ToString(FromProto(judged.verdict())));
  }
  return csv;
}

std::string HintsText(const v1::AnalyzeResponse& response, const LoadedDeal& deal,
                      const Instance& now) {
  const v1::Result& result = response.result();
  std::string text = HeadingText(deal, false) + Labelled("Now", PositionWords(now));
  text += Labelled("Verdict", Coloured(VerdictWords(result), FromProto(result.verdict())));
  if (response.has_recommended()) text += Labelled("Hint", MoveWords(response.recommended(), now));
  if (response.lost_from_start())
    text += Labelled("Lost", "from the start: no play order wins this deal");
  if (response.has_losing_move()) {
    const v1::LosingMove& losing = response.losing_move();
    text += Labelled("Lost",
                     fmt::format("{} move {} ({}); {} would have won",
                                 losing.move().has_end_turn() ? "after" : "at", losing.number(),
                                 MoveWords(losing.move(), now), MoveWords(losing.instead(), now)));
  }
  text += Labelled("Moves", Counted(response.moves_size(), "legal move"));
  for (const v1::MoveVerdict& judged : response.moves()) {
    const Verdict verdict = FromProto(judged.verdict());
    text += fmt::format("  {:<22}{}\n", MoveWords(judged.move(), now),
                        Coloured(ToString(verdict), verdict));
  }
  if (response.has_difficulty())
    text += Labelled("Difficulty", DifficultyWords(response.difficulty()));
  return text + EngineLine(result.statistics());
}

class HintCommand final : public OneDealCommand {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--played", "IN",
               "The moves so far, as CSV; in The Game the card 'end' ends the turn", played_path_);
    flags.Text("--csv", "OUT", "Write the verdict after each legal move", csv_path_);
    flags.Switch("--difficulty", "Also rate the deal", difficulty_);
    DeclareSolvingFlags(flags, options_);
    flags.Number<uint64_t>("--work-limit-per-move",
                           "Work for each move; small by default in The Game", 1,
                           [this](uint64_t work) { work_per_move_ = work; });
    service_.DeclareThreads(flags, "Cores that auto may use, without --server (all)");
    DeclareShared(flags);
  }

  ExitCode Run() override {
    const LoadedDeal deal = Load();
    const ReadMoves played = ReadPlayed(deal);
    OutputFile csv(csv_path_);
    auto request = RequestFor<v1::AnalyzeRequest>(deal);
    *request.mutable_played() = ToProto(played.moves);
    request.set_turn_ended(played.turn_ended);
    request.set_with_difficulty(difficulty_);
    if (work_per_move_ > 0) request.set_work_limit_per_move(work_per_move_);
    v1::AnalyzeResponse response = Connect().Call(&Service::Stub::Analyze, request);
    deal.AddNotes(*response.mutable_result()->mutable_rules());
    const Instance now = PositionAfter(deal.instance(), played);
    csv.Commit(HintsCsv(response, now));
    Print(json_ ? ToJson(response) : HintsText(response, deal, now));
    return ExitCodeOf(response.result().verdict());
  }

 private:
  // The service would refuse an illegal move too, but could not name its line.
  ReadMoves ReadPlayed(const LoadedDeal& deal) const {
    if (played_path_.empty()) return {NoMoves(deal.game())};
    ReadMoves played = ReadMovesFile(played_path_, deal.game(), true);
    const ReplayResult replay = Replay(deal.instance(), played.moves);
    if (replay.outcome != Outcome::kIllegal) return played;
    throw FileError(played_path_, fmt::format("line {}: move {} is illegal: {}",
                                              played.lines.at(replay.illegal_move - 1),
                                              replay.illegal_move, replay.reason));
  }

  std::string played_path_;
  std::string csv_path_;
  bool difficulty_ = false;
  uint64_t work_per_move_ = 0;
};

}  // namespace

const CommandEntry kHintCommand = {
    "hint", "Judge every legal move of a position, or find the move that lost it",
    "dealproof hint --preset golf --deal 2\n"
    "dealproof hint board.txt --played so-far.csv --csv hints.csv",
    MakeCommand<HintCommand>};

}  // namespace dealproof
