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
  if (random.OneIn(4)) rules.wilds = random.OneIn(4) ? random.Between(3, 6) : random.Between(1, 2);
  for (int wild = 0; wild < rules.wilds; ++wild) {
    // Some stay in the part of the deck that is not dealt.
    const int among = random.OneIn(4) ? static_cast<int>(deck.size()) : tableau + stock;
    deck.insert(deck.begin() + random.Between(0, among), kWildCard);
  }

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
  if (const std::vector<int> movers = position.Movers(); movers.size() > 1) {
    position.ChooseMover(movers[random.Below(static_cast<int>(movers.size()))]);
  }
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

TheGameInstance WithRandomFirstPlayer(Random& random, const TheGameInstance& deal) {
  TheGameRules rules = deal.rules();
  rules.first_player = random.OneIn(2) ? kAnyPlayer : random.Between(1, rules.players);
  return {rules, deal.deck()};
}

TheGameInstance Stated(const TheGameInstance& instance) {
  const TheGamePosition position(instance);
  TheGameStart start = {position.tops(), position.hands(), position.played_this_turn()};
  std::ranges::rotate(start.hands, start.hands.begin() + position.player());
  TheGameRules rules = instance.rules();
  rules.first_player = 1;
  return {rules, start, {instance.deck().begin() + position.drawn(), instance.deck().end()}};
}

TheGameInstance RandomStatedPosition(Random& random, int most_cards) {
  const TheGameInstance deal = RandomTheGame(random, most_cards + 3);
  const TheGameRules& rules = deal.rules();
  std::vector<int> cards = deal.deck();
  const auto take = [&] {
    const int card = cards.back();
    cards.pop_back();
    return card;
  };
  TheGameStart start = {.tops = {take()}, .hands = std::vector<std::vector<int>>(rules.players)};
  while (start.tops.size() < rules.piles.size()) {
    start.tops.push_back(cards.empty() || random.OneIn(2) ? kEmptyPile : take());
  }
  const int unplayed = std::max(0, static_cast<int>(cards.size()) - random.Between(1, 3));
  cards.resize(unplayed);
  const int longest_turn = rules.play_rule == PlayRule::kExactly ? rules.play : rules.hand;
  start.played = random.Between(0, std::min(longest_turn, deal.card_count() - unplayed));
  const bool endgame = random.OneIn(3);
  for (int player = 0; player < rules.players; ++player) {
    const int full = rules.hand - (player == 0 ? start.played : 0);
    int held = endgame ? random.Between(player == 0 ? std::min(1, full) : 0, full) : full;
    for (; held > 0 && !cards.empty(); --held) start.hands[player].push_back(take());
  }
  if (endgame) cards.clear();
  return {rules, start, cards};
}

TheGameInstance RandomTheGameAtAnyPoint(Random& random, int most_cards) {
  if (random.OneIn(5)) return RandomStatedPosition(random, most_cards);
  const TheGameInstance deal = WithRandomFirstPlayer(random, RandomTheGame(random, most_cards));
  return random.OneIn(3) ? RandomMidGame(random, deal) : deal;
}

GolfInstance WithWiderTable(Random& random, const GolfInstance& instance) {
  const int ranks = instance.ranks();
  const int wild = random.OneIn(3) ? random.Between(1, ranks) : 0;
  const bool ring_only = random.OneIn(4);
  std::vector<MoveTable::Fit> fits;
  for (int top = 1; top <= ranks; ++top) {
    for (int rank = 1; rank <= ranks; ++rank) {
      const bool on_ring = rank != top && (rank % ranks + 1 == top || top % ranks + 1 == rank);
      const bool added = ring_only ? on_ring && random.OneIn(2)
                                   : rank == wild || top == wild || random.OneIn(2 * ranks);
      if (added || instance.Fits(rank, top)) fits.push_back({rank, top});
    }
  }
  return instance.WithTable({ranks, fits});
}

Instance PresetDeal(std::string_view preset, DealNumber number) {
  return DealInstance({.preset = std::string(preset)}, number);
}

}  // namespace dealproof::testing
