#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "games/replay/replay.h"
#include "games/rules/the_game_position.h"
#include "solver/analysis/moves.h"

namespace dealproof {
namespace {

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

}  // namespace

auto TheGameMoves::Played(const Deal& deal, const Line& line, bool turn_ended)
    -> std::vector<Step> {
  if (const ReplayResult replay = Replay(deal, line); replay.outcome == Outcome::kIllegal) {
    const int64_t number = replay.illegal_move - std::ssize(deal.history());
    throw InputError("played", fmt::format("move {} is illegal: {}", number, replay.reason));
  }
  std::vector<Step> steps;
  int turn = TheGamePosition(deal).turn();
  for (const TheGameMove& move : line) {
    if (std::exchange(turn, move.turn) != move.turn) steps.emplace_back();
    steps.emplace_back(move);
  }
  if (turn_ended) {
    const ReplayResult replay = Replay(deal.After(line, true), {});
    if (replay.outcome == Outcome::kIllegal) throw InputError("played", replay.reason);
    steps.emplace_back();
  }
  return steps;
}

auto TheGameMoves::Legal(const Deal& deal) -> std::vector<Step> {
  TheGamePosition position(deal);
  std::vector<Step> moves;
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
  if (position.CanEndTurn()) moves.emplace_back();
  return moves;
}

TheGameInstance TheGameMoves::After(const Deal& deal, std::span<const Step> steps) {
  Line line;
  for (const Step& step : steps) {
    if (step) line.push_back(*step);
  }
  return deal.After(line, !steps.empty() && !steps.back());
}

std::vector<size_t> TheGameMoves::FirstTwins(const Deal& deal, std::span<const Step> legal) {
  const std::vector<int> tops = TheGamePosition(deal).tops();
  const std::vector<Pile>& piles = deal.rules().piles;
  std::vector<size_t> first_pile(piles.size());
  for (size_t pile = 0; pile < piles.size(); ++pile) {
    size_t& first = first_pile[pile];
    while (first < pile && (tops[first] != tops[pile] || piles[first] != piles[pile])) ++first;
  }
  std::map<std::pair<int, size_t>, size_t> firsts;
  std::vector<size_t> twins;
  for (const Step& step : legal) {
    const auto key =
        step ? std::pair(step->card, first_pile[step->pile - 1]) : std::pair<int, size_t>();
    twins.push_back(firsts.try_emplace(key, twins.size()).first->second);
  }
  return twins;
}

auto TheGameMoves::First(const Deal& deal, const Line& line) -> Step {
  TheGamePosition position(deal);
  if (line.front().turn != position.turn()) return std::nullopt;
  return position.Play(line.front().card, line.front().pile - 1);
}

auto TheGameMoves::Adapt(Line win, const Step& step, const Deal& after) -> std::vector<Line> {
  int planned_pile = 0;
  if (step) {
    const auto planned = std::ranges::find(win, step->card, &TheGameMove::card);
    planned_pile = planned->pile;
    win.erase(planned);
  }
  std::vector<Line> guesses = {Reschedule(win, after, false), Reschedule(win, after, true)};
  if (step && step->pile != planned_pile) {  // The two piles may be able to trade their futures.
    for (TheGameMove& later : win) {
      if (later.pile != step->pile && later.pile != planned_pile) continue;
      later.pile = step->pile + planned_pile - later.pile;
    }
    for (const bool eager : {false, true}) guesses.push_back(Reschedule(win, after, eager));
  }
  return guesses;
}

}  // namespace dealproof
