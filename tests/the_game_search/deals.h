// Instances at the sizes and shapes where the search's pruning is at work.
#pragma once

#include <numeric>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "games/deals/dealer.h"
#include "games/rules/random.h"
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
