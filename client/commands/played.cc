#include "client/commands/played.h"

#include <fmt/format.h>

#include "client/input.h"
#include "client/printing.h"
#include "games/formats/history.h"
#include "games/formats/text.h"
#include "games/replay/replay.h"
#include "games/rules/the_game_position.h"
#include "proto/play_order_proto.h"

namespace dealproof {

void DeclarePlayedFlag(Flags& flags, std::string& path) {
  flags.Text("--played", "IN",
             "The moves so far: CSV, in which the card 'end' ends a turn, or cards and 'draw'",
             path);
}

ReadMoves ReadPlayed(const std::string& path, const LoadedDeal& deal) {
  if (path.empty()) return {NoMoves(deal.game())};
  const std::string text = ReadText(path);
  const StandIns& stand_ins = deal.resolved.stand_ins;
  ReadMoves played =
      InFile(path, [&] { return ReadHistory(CleanText(text), deal.instance(), true, stand_ins); });
  const ReplayResult replay = Replay(deal.instance(), played.moves);
  if (replay.outcome != Outcome::kIllegal || !stand_ins.empty()) return played;
  throw FileError(
      path, fmt::format("line {}: move {} is illegal: {}", played.lines.at(replay.illegal_move - 1),
                        replay.illegal_move, replay.reason));
}

PlayedPosition::PlayedPosition(const LoadedDeal& deal, const ReadMoves& played) {
  if (const auto* moves = std::get_if<GolfPlayOrder>(&played.moves)) {
    const PartialDeal drawn = deal.resolved.partial().WithDrawsOf(*moves);
    const auto& golf = std::get<GolfInstance>(drawn.instance);
    words_ = PositionWords(golf.After(*moves));
    place_ = golf.cards().slots.empty() ? "column" : "slot";
    return;
  }
  const TheGameInstance later =
      std::get<TheGameInstance>(deal.instance())
          .After(std::get<TheGamePlayOrder>(played.moves), played.turn_ended);
  const TheGamePosition position(later);
  words_ = PositionWords(later, deal.hides_cards);
  end_row_ = fmt::format("{},end,,{}", position.turn(), position.player() + 1);
}

std::string PlayedPosition::MoveWords(const v1::Move& move) const {
  if (move.has_end_turn()) return "end the turn";
  if (move.has_the_game()) {
    return fmt::format("{} on pile {}", move.the_game().card(), move.the_game().pile());
  }
  const std::string& card = move.golf().card();
  if (move.golf().place() == kFromStock)
    return card == ToString(kUnseenCard) ? "draw" : "draw " + card;
  return fmt::format("{} from {} {}", card, place_, move.golf().place());
}

std::string PlayedPosition::MoveRow(const v1::Move& move) const {
  if (move.has_the_game()) return CsvRow(FromProto(move.the_game()));
  if (!move.has_golf()) return end_row_;
  return CsvRow(GolfMove{ParseCard(move.golf().card()).value_or(kUnseenCard), move.golf().place()});
}

}  // namespace dealproof
