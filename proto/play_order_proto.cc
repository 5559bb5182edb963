#include "proto/play_order_proto.h"

#include <string>

namespace dealproof {
namespace {

void AddMove(const GolfMove& move, v1::PlayOrder& message) { *message.add_golf() = ToProto(move); }
void AddMove(const TheGameMove& move, v1::PlayOrder& message) {
  *message.add_the_game() = ToProto(move);
}

}  // namespace

v1::GolfMove ToProto(const GolfMove& move) {
  v1::GolfMove message;
  message.set_card(ToString(move.card));
  message.set_place(move.from);
  return message;
}

v1::TheGameMove ToProto(const TheGameMove& move) {
  v1::TheGameMove message;
  message.set_turn(move.turn);
  message.set_card(move.card);
  message.set_pile(move.pile);
  message.set_player(move.player);
  return message;
}

v1::PlayOrder ToProto(const PlayOrder& moves) {
  v1::PlayOrder message;
  std::visit(
      [&](const auto& order) {
        for (const auto& move : order) AddMove(move, message);
      },
      moves);
  return message;
}

TheGameMove FromProto(const v1::TheGameMove& move) {
  return {move.turn(), move.card(), move.pile(), move.player()};
}

PlayOrder FromProto(const v1::PlayOrder& message, Game game, std::string_view field) {
  if ((game == Game::kGolf ? message.the_game_size() : message.golf_size()) > 0) {
    throw InputError(std::string(field),
                     fmt::format("the instance is of {}, but the moves are not", ToString(game)));
  }
  if (game == Game::kTheGame) {
    TheGamePlayOrder moves;
    for (const v1::TheGameMove& move : message.the_game()) moves.push_back(FromProto(move));
    return moves;
  }
  GolfPlayOrder moves;
  for (const v1::GolfMove& move : message.golf()) {
    moves.push_back(
        {CardInField(move.card(), "{}.golf[{}].card", field, moves.size()), move.place()});
  }
  return moves;
}

v1::WinRate ToProto(const WinTally& games) {
  v1::WinRate message;
  message.set_games(games.games());
  message.set_wins(games.wins());
  message.set_win_rate(games.win_rate());
  message.set_low(games.interval().low);
  message.set_high(games.interval().high);
  message.set_cards_left(games.cards_left());
  return message;
}

v1::Verdict ToProto(Verdict verdict) {
  if (verdict == Verdict::kUndecided) return v1::VERDICT_UNDECIDED;
  return verdict == Verdict::kWinnable ? v1::VERDICT_WINNABLE : v1::VERDICT_UNWINNABLE;
}

Verdict FromProto(v1::Verdict verdict) {
  if (verdict == v1::VERDICT_WINNABLE) return Verdict::kWinnable;
  return verdict == v1::VERDICT_UNWINNABLE ? Verdict::kUnwinnable : Verdict::kUndecided;
}

}  // namespace dealproof
