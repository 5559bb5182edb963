// Either game.
#pragma once

#include <string_view>
#include <variant>

#include "games/rules/golf.h"
#include "games/rules/the_game.h"

namespace dealproof {

enum class Game { kGolf, kTheGame };

using Instance = std::variant<GolfInstance, TheGameInstance>;
using PlayOrder = std::variant<GolfPlayOrder, TheGamePlayOrder>;

inline Game GameOf(const Instance& instance) {
  return std::holds_alternative<GolfInstance>(instance) ? Game::kGolf : Game::kTheGame;
}

inline int CardCount(const Instance& instance) {
  return std::visit([](const auto& deal) { return deal.card_count(); }, instance);
}

// Calls visit(deal, moves) with the types of the instance's game, which the moves must be of.
template <typename Visit>
auto WithMoves(const Instance& instance, const PlayOrder& moves, const Visit& visit) {
  if (const auto* golf = std::get_if<GolfInstance>(&instance)) {
    return visit(*golf, std::get<GolfPlayOrder>(moves));
  }
  return visit(std::get<TheGameInstance>(instance), std::get<TheGamePlayOrder>(moves));
}

inline PlayOrder NoMoves(Game game) {
  return game == Game::kGolf ? PlayOrder(GolfPlayOrder()) : PlayOrder(TheGamePlayOrder());
}

constexpr std::string_view ToString(Game game) { return game == Game::kGolf ? "Golf" : "The Game"; }

enum class Verdict { kUndecided, kWinnable, kUnwinnable };

constexpr std::string_view ToString(Verdict verdict) {
  if (verdict == Verdict::kUndecided) return "undecided";
  return verdict == Verdict::kWinnable ? "winnable" : "unwinnable";
}

}  // namespace dealproof
