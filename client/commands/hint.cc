#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/commands/one_deal_command.h"
#include "client/solving_flags.h"
#include "client/terminal.h"
#include "games/replay/replay.h"
#include "games/rules/the_game_position.h"

namespace dealproof {
namespace {

// What printing needs of the position after the moves so far.
struct Now {
  std::string words;
  std::string_view place;  // Golf: "column" or "slot".
  std::string end_row;     // The Game: the CSV row that ends the turn.
};

Now NowAfter(const GolfInstance& golf, const GolfPlayOrder& moves, bool /*turn_ended*/) {
  return {PositionWords(golf.After(moves)), golf.cards().slots.empty() ? "column" : "slot"};
}

Now NowAfter(const TheGameInstance& game, const TheGamePlayOrder& moves, bool turn_ended) {
  const TheGameInstance later = game.After(moves, turn_ended);
  const TheGamePosition position(later);
  return {PositionWords(later), "",
          fmt::format("{},end,,{}", position.turn(), position.player() + 1)};
}

std::string MoveWords(const v1::Move& move, const Now& now) {
  if (move.has_end_turn()) return "end the turn";
  if (move.has_the_game()) {
    return fmt::format("{} on pile {}", move.the_game().card(), move.the_game().pile());
  }
  if (move.golf().place() == kFromStock) return "draw " + move.golf().card();
  return fmt::format("{} from {} {}", move.golf().card(), now.place, move.golf().place());
}

std::string HintsCsv(const v1::AnalyzeResponse& response, Game game, const Now& now) {
  std::string csv = CsvHeader(game) + ",verdict\n";
  for (const v1::MoveVerdict& judged : response.moves()) {
    const v1::Move& move = judged.move();
    if (move.has_golf()) {
      csv += CsvRow(GolfMove{CardInField(move.golf().card(), "moves"), move.golf().place()});
    } else if (move.has_the_game()) {
      csv += CsvRow(FromProto(move.the_game()));
    } else {
      csv += now.end_row;
    }
    csv += fmt::format(",{}\n", ToString(FromProto(judged.verdict())));
  }
  return csv;
}

std::string HintsText(const v1::AnalyzeResponse& response, const LoadedDeal& deal, const Now& now) {
  const v1::Result& result = response.result();
  std::string text = HeadingText(deal, false) + Labelled("Now", now.words);
  text += VerdictText(deal, result);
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
               "The moves so far: CSV, in which the card 'end' ends a turn, or cards and 'draw'",
               played_path_);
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
    const Now now =
        WithMoves(deal.instance(), played.moves, [&](const auto& start, const auto& moves) {
          return NowAfter(start, moves, played.turn_ended);
        });
    csv.Commit(HintsCsv(response, deal.game(), now));
    Print(json_ ? ToJson(response) : HintsText(response, deal, now));
    return ExitCodeOf(response.result().verdict());
  }

 private:
  // The service would refuse an illegal move too, but could not name its line.
  ReadMoves ReadPlayed(const LoadedDeal& deal) const {
    if (played_path_.empty()) return {NoMoves(deal.game())};
    ReadMoves played = ReadMovesFile(played_path_, deal, true);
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
