// What advice and simulations need of either game's table.
#pragma once

#include "games/rules/partial_deal.h"
#include "solver/analysis/hints.h"
#include "solver/odds/golf/methods.h"
#include "solver/odds/golf/table.h"
#include "solver/odds/the_game/methods.h"
#include "solver/odds/the_game/table.h"

namespace dealproof::odds {

// `cards` is the deal's instance, or a shuffle of it.
inline GolfTable TableOf(const GolfInstance& cards, const PartialDeal& deal) {
  return {cards, deal.FaceDownNodes()};
}
inline TheGameTable TableOf(const TheGameInstance& cards, const PartialDeal& deal) {
  return TheGameTable(cards, ForgottenCards(cards, deal.stand_ins));
}

// Makes a legal step, and writes it down.
inline void Record(GolfTable& table, int step, GolfPlayOrder& moves) {
  const GolfView& view = table.view();
  moves.push_back(step == kDrawStep ? GolfMove{table.world().stock[view.stock() - 1], kFromStock}
                                    : GolfMove{view.card(step), view.place(step)});
  table.Take(step);
}
inline void Record(TheGameTable& table, TheGameStep step, TheGamePlayOrder& moves) {
  const TheGameView& view = table.view();
  if (step != kEndOfTurn) moves.push_back({view.turn, step.card, step.pile + 1, view.player + 1});
  table.Take(step);
}

inline Care CareOf(const Budget& budget) {
  return {.work = budget.work == kNoWorkLimit ? kUsualWork : budget.work};
}

}  // namespace dealproof::odds
