// The page knows no rules. It is given the cards and when each one moves, as JSON that holds only
// numbers and names of our own, so nothing in it needs escaping.
#include "client/reports/replay_page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "client/reports/html.h"
#include "games/replay/replay.h"
#include "games/rules/the_game_position.h"
#include "proto/instance_json.h"
#include "proto/instance_proto.h"

namespace dealproof {
namespace {

template <typename Items, typename Write>
std::string PageArray(const Items& items, const Write& write) {
  std::string array = "[";
  for (const auto& item : items) array += (array.size() > 1 ? "," : "") + write(item);
  return array + "]";
}

std::string ReplayData(const GolfInstance& instance, const GolfPlayOrder& moves) {
  return fmt::format(
      R"({{"game":"golf","start":0,"instance":{},"moves":{}}})", ToJsonLine(ToProto(instance, "")),
      PageArray(moves, [](const GolfMove& move) { return std::to_string(move.from); }));
}

// Per card that is ever held, first those of a position's hands and then those of the deck: "[after
// how many moves it is drawn, by which player from 0]".
std::vector<std::string> PageDraws(const TheGameInstance& instance, const TheGamePlayOrder& moves,
                                   bool last_turn_ends) {
  const TheGameInstance fresh = instance.WithoutHistory();
  TheGamePosition position(fresh);
  std::vector<std::string> draws;
  for (int player = 0; player < fresh.rules().players; ++player) {
    draws.insert(draws.end(), position.hands()[player].size(), fmt::format("[0,{}]", player));
  }
  const auto end_turn = [&](size_t moves_made) {
    const std::string draw = fmt::format("[{},{}]", moves_made, position.player());
    const int drawn = position.drawn();
    position.EndTurn();
    draws.insert(draws.end(), position.drawn() - drawn, draw);
  };
  for (size_t m = 0; m < moves.size(); ++m) {
    if (moves[m].turn != position.turn()) end_turn(m);
    position.Play(moves[m].card, moves[m].pile - 1);
  }
  if (last_turn_ends) end_turn(moves.size());
  return draws;
}

std::string ReplayData(const TheGameInstance& instance, const TheGamePlayOrder& further) {
  TheGamePlayOrder moves = instance.history();
  moves.insert(moves.end(), further.begin(), further.end());
  const auto pile = [](const Pile& pile) -> std::string {
    if (pile.kind == PileKind::kGraph) return R"("PILE_KIND_GRAPH")";
    return pile.kind == PileKind::kAscending ? R"("PILE_KIND_ASCENDING")"
                                             : R"("PILE_KIND_DESCENDING")";
  };
  const auto move = [](const TheGameMove& move) {
    return fmt::format("[{},{},{}]", move.turn, move.card, move.pile);
  };
  const TheGameStart start = instance.start().value_or(TheGameStart());
  std::vector<int> cards;
  for (const std::vector<int>& hand : start.hands)
    cards.insert(cards.end(), hand.begin(), hand.end());
  cards.insert(cards.end(), instance.deck().begin(), instance.deck().end());
  return fmt::format(
      R"({{"game":"the-game","start":{},"players":{},"hand":{},"piles":{},"tops":[{}],"deck":[{}],"draws":[{}],"moves":{}}})",
      instance.history().size(), instance.rules().players,
      std::min<size_t>(instance.rules().hand, cards.size()),
      PageArray(instance.rules().piles, pile), fmt::join(start.tops, ","), fmt::join(cards, ","),
      fmt::join(PageDraws(instance, moves, further.empty() && instance.turn_ended()), ","),
      PageArray(moves, move));
}

}  // namespace

std::string ReplayPage(const Instance& instance, const PlayOrder& moves, std::string_view title,
                       std::string_view summary) {
  const ReplayResult replay = Replay(instance, moves);
  if (replay.outcome == Outcome::kIllegal) {
    throw InputError("play_order",
                     fmt::format("move {} is illegal: {}", replay.illegal_move, replay.reason));
  }
  const std::string data = WithMoves(
      instance, moves, [](const auto& deal, const auto& order) { return ReplayData(deal, order); });
  return FillPage(
      "replay.html",
      {{"title", EscapeMarkup(title)}, {"summary", EscapeMarkup(summary)}, {"data", data}});
}

}  // namespace dealproof
