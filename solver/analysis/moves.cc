#include "solver/analysis/moves.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "games/replay/replay.h"
#include "games/rules/golf_position.h"
#include "games/rules/the_game_position.h"
#include "solver/analysis/natural_order.h"

namespace dealproof {
namespace {

void RequireLegal(const ReplayResult& replay, size_t earlier_moves) {
  if (replay.outcome != Outcome::kIllegal) return;
  throw InputError(
      "played", fmt::format("move {} is illegal: {}",
                            replay.illegal_move - static_cast<int>(earlier_moves), replay.reason));
}

// No moves are no moves, whichever game's list they come in.
template <typename Order>
Order OrderOf(const PlayOrder& moves) {
  if (const auto* order = std::get_if<Order>(&moves)) return *order;
  if (std::visit([](const auto& order) { return order.empty(); }, moves)) return {};
  throw InputError("played", "the moves are not of the instance's game");
}

std::vector<Move> MovesPlayedIn(const GolfInstance& instance, const Position& position) {
  const auto played = OrderOf<GolfPlayOrder>(position.played);
  RequireLegal(Replay(instance, played), 0);
  return {played.begin(), played.end()};
}

std::vector<Move> MovesPlayedIn(const TheGameInstance& instance, const Position& position) {
  const auto played = OrderOf<TheGamePlayOrder>(position.played);
  RequireLegal(Replay(instance, played), instance.history().size());
  std::vector<Move> moves;
  int turn = TheGamePosition(instance).turn();
  for (const TheGameMove& move : played) {
    if (std::exchange(turn, move.turn) != move.turn) moves.emplace_back(EndTurn{});
    moves.emplace_back(move);
  }
  if (position.turn_ended) {
    const ReplayResult replay = Replay(instance.After(played, true), {});
    if (replay.outcome == Outcome::kIllegal) throw InputError("played", replay.reason);
    moves.emplace_back(EndTurn{});
  }
  return moves;
}

std::vector<Move> LegalMovesIn(const GolfInstance& instance) {
  std::vector<Move> moves;
  for (const int step : GolfPosition(instance).LegalSteps()) {
    moves.emplace_back(step == kDrawStep ? GolfMove{instance.stock().front(), kFromStock}
                                         : GolfMove{instance.card(step), instance.place(step)});
  }
  return moves;
}

std::vector<Move> LegalMovesIn(const TheGameInstance& instance) {
  TheGamePosition position(instance);
  std::vector<Move> moves;
  for (const int player : position.Movers()) {
    position.ChooseMover(player);
    std::vector<int> hand = position.hand();
    std::ranges::sort(hand);
    for (const int card : hand) {
      for (int pile = 0; pile < std::ssize(position.tops()); ++pile) {
        if (!position.CanPlay(card, pile)) continue;
        moves.emplace_back(TheGameMove{position.turn(), card, pile + 1, player + 1});
      }
      if (moves.size() > kMostLegalMoves) {
        throw InputError(
            "played",
            fmt::format("the position has more legal moves than the limit of {}", kMostLegalMoves));
      }
    }
  }
  if (position.CanEndTurn()) moves.emplace_back(EndTurn{});
  return moves;
}

template <typename CardMove>
std::vector<CardMove> CardMoves(std::span<const Move> moves) {
  std::vector<CardMove> order;
  for (const Move& move : moves) {
    if (const auto* card_move = std::get_if<CardMove>(&move)) order.push_back(*card_move);
  }
  return order;
}

PlayOrder AdaptGolf(GolfPlayOrder win, const GolfMove& move, const GolfInstance& after) {
  const auto same_place = std::ranges::find(win, move.from, &GolfMove::from);
  if (same_place != win.end()) win.erase(same_place);
  return WithoutNeedlessDraws(after, win);
}

// Keeps the order of each pile, and plays the earliest card of `plan` that is due and in hand. An
// eager player goes on for as long as there is one; the other ends each turn at its minimum.
TheGamePlayOrder Reschedule(const TheGamePlayOrder& plan, const TheGameInstance& instance,
                            bool eager) {
  TheGamePosition position(instance);
  std::vector<std::vector<int>> queues(position.tops().size());  // Indices into the plan.
  for (int i = static_cast<int>(plan.size()) - 1; i >= 0; --i) {
    queues[plan[i].pile - 1].push_back(i);
  }
  const CardRange cards = instance.rules().cards;
  std::vector<int> holder(cards.size(), -1);
  const auto give = [&](std::span<const int> held, int player) {
    for (const int card : held) holder[card - cards.lowest] = player;
  };
  for (int player = 0; player < instance.rules().players; ++player)
    give(position.hands()[player], player);

  TheGamePlayOrder line;
  const int none = static_cast<int>(plan.size());
  while (position.cards_left() > 0) {
    int next = none;
    for (const std::vector<int>& queue : queues) {
      if (queue.empty() || holder[plan[queue.back()].card - cards.lowest] != position.player()) {
        continue;
      }
      next = std::min(next, queue.back());
    }
    const bool playable = next != none && position.CanPlay(plan[next].card, plan[next].pile - 1);
    if (playable && (eager || !position.CanEndTurn())) {
      line.push_back(position.Play(plan[next].card, plan[next].pile - 1));
      queues[plan[next].pile - 1].pop_back();
    } else if (position.CanEndTurn()) {
      const int player = position.player();
      const int drawn = position.drawn();
      position.EndTurn();
      give(std::span(instance.deck()).first(position.drawn()).subspan(drawn), player);
    } else {
      break;
    }
  }
  return line;
}

std::vector<PlayOrder> AdaptTheGame(TheGamePlayOrder win, const Move& move,
                                    const TheGameInstance& after) {
  int planned_pile = 0;
  const auto* made = std::get_if<TheGameMove>(&move);
  if (made) {
    const auto planned = std::ranges::find(win, made->card, &TheGameMove::card);
    planned_pile = planned->pile;
    win.erase(planned);
  }
  std::vector<PlayOrder> guesses = {Reschedule(win, after, false), Reschedule(win, after, true)};
  if (made && made->pile != planned_pile) {  // The two piles may be able to trade their futures.
    for (TheGameMove& later : win) {
      if (later.pile != made->pile && later.pile != planned_pile) continue;
      later.pile = made->pile + planned_pile - later.pile;
    }
    for (const bool eager : {false, true}) guesses.emplace_back(Reschedule(win, after, eager));
  }
  return guesses;
}

}  // namespace

std::vector<Move> MovesPlayed(const Instance& instance, const Position& position) {
  return std::visit([&](const auto& deal) { return MovesPlayedIn(deal, position); }, instance);
}

std::vector<Move> LegalMoves(const Instance& instance) {
  return std::visit([](const auto& deal) { return LegalMovesIn(deal); }, instance);
}

Instance After(const Instance& instance, std::span<const Move> moves) {
  if (const auto* golf = std::get_if<GolfInstance>(&instance)) {
    return golf->After(CardMoves<GolfMove>(moves));
  }
  const bool end_turn = !moves.empty() && std::holds_alternative<EndTurn>(moves.back());
  return std::get<TheGameInstance>(instance).After(CardMoves<TheGameMove>(moves), end_turn);
}

bool SameMove(const Move& a, const Move& b) {
  if (a.index() != b.index()) return false;
  if (const auto* golf = std::get_if<GolfMove>(&a)) return golf->from == std::get<GolfMove>(b).from;
  const auto* first = std::get_if<TheGameMove>(&a);
  const auto* second = std::get_if<TheGameMove>(&b);
  return !first || (first->card == second->card && first->pile == second->pile);
}

Move FirstMove(const Instance& instance, const PlayOrder& line) {
  if (const auto* golf = std::get_if<GolfPlayOrder>(&line)) return golf->front();
  TheGamePosition position(std::get<TheGameInstance>(instance));
  const TheGameMove first = std::get<TheGamePlayOrder>(line).front();
  if (first.turn != position.turn()) return EndTurn{};
  return position.Play(first.card, first.pile - 1);
}

PlayOrder Prepend(const Move& move, PlayOrder rest) {
  if (auto* golf = std::get_if<GolfPlayOrder>(&rest)) {
    golf->insert(golf->begin(), std::get<GolfMove>(move));
  } else if (const auto* card = std::get_if<TheGameMove>(&move)) {
    auto& order = std::get<TheGamePlayOrder>(rest);
    order.insert(order.begin(), *card);
  }
  return rest;
}

std::vector<PlayOrder> Adapt(const PlayOrder& win, const Move& move, const Instance& after) {
  if (const auto* golf = std::get_if<GolfInstance>(&after)) {
    return {AdaptGolf(std::get<GolfPlayOrder>(win), std::get<GolfMove>(move), *golf)};
  }
  return AdaptTheGame(std::get<TheGamePlayOrder>(win), move, std::get<TheGameInstance>(after));
}

}  // namespace dealproof
