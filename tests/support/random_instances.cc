#include "tests/support/random_instances.h"

#include <algorithm>
#include <numeric>

#include "games/deals/dealer.h"
#include "games/rules/the_game_position.h"

namespace dealproof::testing {
namespace {

std::vector<GolfSlot> RandomSlots(Random& random, std::span<const Card> cards) {
  std::vector<int> numbers(cards.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  random.Shuffle(numbers);
  std::vector<GolfSlot> slots(cards.size());
  const int sparseness = random.Between(2, 8);
  for (size_t i = 0; i < cards.size(); ++i) {
    GolfSlot& slot = slots[numbers[i] - 1];
    slot.card = cards[i];
    for (size_t j = 0; j < i; ++j) {
      if (random.OneIn(sparseness)) slot.covered_by.push_back(numbers[j]);
    }
  }
  return slots;
}

Pile RandomGraphPile(Random& random, CardRange cards) {
  Pile pile = {.kind = PileKind::kGraph};
  const int percent = random.Between(15, 70);
  for (int to = cards.lowest; to <= cards.highest; ++to) {
    if (random.Below(100) < percent) pile.edges.push_back({kEmptyPile, to});
    for (int from = cards.lowest; from <= cards.highest; ++from) {
      if (random.Below(100) < percent) pile.edges.push_back({from, to});
    }
  }
  return pile;
}

std::vector<Pile> RandomPiles(Random& random, CardRange cards) {
  const int graphs_in_two = random.OneIn(2) ? 0 : random.Between(1, 2);
  const int usual_jump = random.Between(0, 4);
  std::vector<Pile> piles;
  for (int count = random.OneIn(8) ? 4 : random.Between(1, 3); count > 0; --count) {
    if (!piles.empty() && random.OneIn(4)) {
      piles.push_back(piles.back());
    } else if (random.Below(2) < graphs_in_two) {
      piles.push_back(RandomGraphPile(random, cards));
    } else {
      piles.push_back({random.OneIn(2) ? PileKind::kAscending : PileKind::kDescending,
                       random.OneIn(5) ? random.Between(0, 4) : usual_jump});
    }
  }
  return piles;
}

}  // namespace

GolfInstance RandomGolf(Random& random, int most_tableau_cards) {
  const int tableau =
      random.Between(random.OneIn(4) ? 1 : most_tableau_cards / 2, most_tableau_cards);
  const int stock = random.OneIn(4) ? 0 : random.Between(1, tableau / 2 + 2);
  GolfRules rules = {
      .ranks = random.OneIn(10) ? random.Between(1, 2) : random.Between(3, 3 + tableau / 2),
      .wrap = random.OneIn(2),
      .dead_king = random.OneIn(3),
      .draw = random.OneIn(3) ? DrawRule::kWhenStuck : DrawRule::kAnyTime};
  rules.decks = (tableau + stock) / (kSuits * rules.ranks) + 1;
  std::vector<Card> deck(kSuits * rules.ranks * rules.decks);
  for (int i = 0; i < std::ssize(deck); ++i) {
    deck[i] = {i / kSuits % rules.ranks + 1, static_cast<Suit>(i % kSuits + 1)};
  }
  random.Shuffle(deck);

  GolfCards cards;
  const std::span<const Card> laid_out = std::span(deck).first(tableau);
  if (random.OneIn(3)) {
    cards.slots = RandomSlots(random, laid_out);
  } else {
    const int columns = random.Between(1, tableau / 2 + 2);
    cards.columns.resize(columns);
    for (const Card card : laid_out) cards.columns[random.Below(columns)].push_back(card);
  }
  if (!random.OneIn(5)) cards.foundation = deck[tableau];
  cards.stock.assign(deck.begin() + tableau + 1, deck.begin() + tableau + 1 + stock);
  return {rules, cards};
}

TheGameInstance RandomTheGame(Random& random, int most_cards) {
  TheGameRules rules;
  const int size = random.Between(random.OneIn(6) ? 1 : most_cards * 2 / 3, most_cards);
  rules.cards.lowest = random.Between(1, 3);
  rules.cards.highest = rules.cards.lowest + size - 1;
  rules.hand = random.Between(1, 4);
  rules.play = random.Between(1, rules.hand);
  rules.play_rule = random.OneIn(3) ? PlayRule::kExactly : PlayRule::kAtLeast;
  rules.endgame_minimum = random.OneIn(2) ? 1 : random.Between(1, rules.play);
  rules.players = random.OneIn(3) ? random.Between(2, 3) : 1;
  rules.piles = RandomPiles(random, rules.cards);
  std::vector<int> deck(size);
  std::iota(deck.begin(), deck.end(), rules.cards.lowest);
  random.Shuffle(deck);
  return {rules, deck};
}

TheGameInstance RandomMidGame(Random& random, const TheGameInstance& instance) {
  TheGamePosition position(instance);
  TheGamePlayOrder moves;
  bool ended = false;
  const int wanted = random.Between(1, instance.card_count() / 2 + 1);
  for (int tries = 0; tries < 20 * wanted && std::ssize(moves) < wanted; ++tries) {
    if (!position.hand().empty()) {
      const int card = position.hand()[random.Below(static_cast<int>(position.hand().size()))];
      const int pile = random.Below(static_cast<int>(position.tops().size()));
      if (position.CanPlay(card, pile)) {
        moves.push_back(position.Play(card, pile));
        ended = false;
      }
    }
    if (position.CanEndTurn() && random.OneIn(2)) {
      position.EndTurn();
      ended = true;
    }
  }
  return instance.After(moves, ended);
}

Instance PresetDeal(std::string_view preset, DealNumber number) {
  return DealInstance({.preset = std::string(preset)}, number);
}

}  // namespace dealproof::testing
