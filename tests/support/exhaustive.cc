#include "tests/support/exhaustive.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <unordered_set>

#include "games/rules/golf_position.h"
#include "games/rules/the_game_position.h"

namespace dealproof::testing {
namespace {

using PositionKey = std::u32string;

PositionKey KeyOf(const GolfPosition& position, int size) {
  PositionKey key = {static_cast<char32_t>(position.top()),
                     static_cast<char32_t>(position.drawn())};
  for (int node = 0; node < size; ++node) key += position.played(node) ? U'1' : U'0';
  return key;
}

PositionKey KeyOf(const TheGamePosition& position) {
  PositionKey key(position.tops().begin(), position.tops().end());
  for (const int count : {position.drawn(), position.player(), position.played_this_turn()}) {
    key += static_cast<char32_t>(count);
  }
  for (const std::vector<int>& hand : position.hands()) {
    key += PositionKey(hand.begin(), hand.end()) + U'\0';
  }
  return key;
}

}  // namespace

Truth Exhaust(const GolfInstance& instance) {
  std::pair<int, int> best = {instance.size(), 0};
  std::unordered_set<PositionKey> seen;
  std::vector<GolfPosition> open = {GolfPosition(instance)};
  while (!open.empty()) {
    const GolfPosition position = std::move(open.back());
    open.pop_back();
    if (!seen.insert(KeyOf(position, instance.size())).second) continue;
    const int left = position.cards_left();
    best = std::min(best, {left, left == 0 ? position.drawn() : 0});
    for (const int step : position.LegalSteps()) open.emplace_back(position).Step(step);
  }
  return {best.first, best.second};
}

Truth Exhaust(const TheGameInstance& instance) {
  int fewest = instance.card_count();
  std::unordered_set<PositionKey> seen;
  const TheGamePosition start(instance);
  std::vector<TheGamePosition> open;
  for (const int player : start.Movers()) open.emplace_back(start).ChooseMover(player);
  while (!open.empty() && fewest > 0) {
    const TheGamePosition position = std::move(open.back());
    open.pop_back();
    if (!seen.insert(KeyOf(position)).second) continue;
    fewest = std::min(fewest, position.cards_left());
    for (const int card : position.hand()) {
      for (int pile = 0; pile < std::ssize(position.tops()); ++pile) {
        if (position.CanPlay(card, pile)) open.emplace_back(position).Play(card, pile);
      }
    }
    if (position.CanEndTurn()) open.emplace_back(position).EndTurn();
  }
  return {fewest, 0};
}

Truth Exhaust(const Instance& instance) {
  return std::visit([](const auto& deal) { return Exhaust(deal); }, instance);
}

}  // namespace dealproof::testing
