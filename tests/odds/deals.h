// Deals as a player at the table has them.
#pragma once

#include <gtest/gtest.h>

#include "games/deals/dealer.h"
#include "solver/odds/advice.h"
#include "solver/odds/tables.h"
#include "tests/support/random_instances.h"

namespace dealproof::testing {

inline constexpr uint64_t kLittleWork = odds::kUsualWork / 40;

inline PartialDeal AtTheTable(const std::string& preset, DealNumber number, int players = 1) {
  Draft draft = {preset};
  if (players > 1) draft.options = TheGameOptions{.players = players};
  return {DealInstance(draft, number), {}, preset == "tripeaks"};
}

inline odds::Advice AdviceAtStart(const PartialDeal& deal, const Budget& budget,
                                  bool exact = false) {
  return odds::Advise(deal, {NoMoves(GameOf(deal.instance))}, {.exact = exact}, budget);
}

// Calls visit(deal) for `count` deals of each preset, and of The Game with several players.
template <typename Visit>
void ForEachKindOfDeal(int count, const Visit& visit) {
  for (int number = 1; number <= count; ++number) {
    for (const Preset& preset : Presets()) {
      SCOPED_TRACE(std::string(preset.name) + " " + std::to_string(number));
      visit(AtTheTable(std::string(preset.name), number));
    }
    visit(AtTheTable("the-game", number, 2 + number % 4));
  }
}

}  // namespace dealproof::testing
