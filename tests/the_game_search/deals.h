// Instances at the sizes and shapes where the search's pruning is at work.
#pragma once

#include <gtest/gtest.h>

#include <numeric>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "games/deals/dealer.h"
#include "games/replay/replay.h"
#include "games/rules/random.h"
#include "tests/support/planted.h"
#include "tests/support/random_instances.h"

namespace dealproof::testing {

inline std::vector<int> SortedDeck(CardRange cards) {
  std::vector<int> deck(cards.size());
  std::iota(deck.begin(), deck.end(), cards.lowest);
  return deck;
}

inline TheGameInstance Shuffled(Random& random, const TheGameRules& rules) {
  std::vector<int> deck = SortedDeck(rules.cards);
  random.Shuffle(deck);
  return {rules, deck};
}

inline TheGameInstance NumberedDeal(int number, TheGameOptions options = {},
                                    std::string preset = "the-game") {
  return std::get<TheGameInstance>(
      DealInstance({.preset = std::move(preset), .options = std::move(options)}, number));
}

inline TheGameInstance AnySmallDeal(Random& random) { return RandomTheGameAtAnyPoint(random, 11); }

inline TheGameRules MonotoneRulesToPlant(Random& random, int cards) {
  TheGameRules rules = RandomRulesToPlant(random, cards);
  for (Pile& pile : rules.piles) {
    if (pile.kind == PileKind::kGraph) pile.kind = PileKind::kDescending;
  }
  return rules;
}

// At the start of a planted deal, or stated at some point of its win.
inline TheGameInstance PlantedPosition(Random& random, const TheGameRules& rules) {
  const auto [deal, win] = PlantTheGame(random, rules);
  EXPECT_EQ(Replay(deal, win).outcome, Outcome::kWins);
  if (random.OneIn(2)) return deal;
  const int played = random.Between(1, deal.card_count() - 1);
  return Stated(deal.After(std::span(win).first(played), false));
}

// Monotone piles and a deck several hands long, at about the length where wins become rare.
inline TheGameInstance TightDeal(Random& random) {
  TheGameRules rules;
  const int piles = random.Between(1, 3);
  rules.players = random.OneIn(3) ? random.Between(2, 3) : 1;
  rules.hand = random.Between(1, rules.players > 1 || piles == 3 ? 3 : 5);
  rules.play = random.Between(1, rules.hand);
  rules.play_rule = random.OneIn(4) ? PlayRule::kExactly : PlayRule::kAtLeast;
  rules.endgame_minimum = random.Between(1, rules.play);
  rules.cards = {2, 1 + 3 * piles + rules.hand + random.Between(1, 6)};
  const int jump = random.Between(0, 5);
  for (int pile = 0; pile < piles; ++pile) {
    rules.piles.push_back({random.OneIn(2) ? PileKind::kAscending : PileKind::kDescending,
                           random.OneIn(6) ? random.Between(0, 5) : jump});
  }
  const TheGameInstance deal = WithRandomFirstPlayer(random, Shuffled(random, rules));
  return random.OneIn(4) ? RandomMidGame(random, deal) : deal;
}

}  // namespace dealproof::testing
