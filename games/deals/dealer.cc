#include "games/deals/dealer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <random>
#include <utility>

#include "games/rules/input_error.h"

namespace dealproof {
namespace {

constexpr DealNumber kFirstTwisterDeal = 32'000;

// A seed sequence that puts std::mt19937 in the state of the reference init_by_array, keyed with
// the deal number's 32-bit words. That is how Python, and so PySolFC, seeds the twister.
struct ArraySeed {
  using result_type = uint32_t;

  template <typename Iterator>
  void generate(Iterator state, Iterator end) const {
    const uint32_t size = end - state;
    std::vector<uint32_t> key;
    for (DealNumber rest = number; rest != 0; rest >>= 32) key.push_back(rest);
    const auto mixed = [&](uint32_t at) -> uint32_t {
      return state[at - 1] ^ (state[at - 1] >> 30);
    };
    state[0] = 19650218;
    for (uint32_t at = 1; at < size; ++at) state[at] = 1812433253U * mixed(at) + at;
    uint32_t i = 1;
    const auto store = [&](uint32_t word) {
      state[i] = word;
      if (++i < size) return;
      state[0] = word;
      i = 1;
    };
    for (uint32_t k = 0, j = 0; k < size; ++k, j = j + 1 < key.size() ? j + 1 : 0) {
      store((state[i] ^ (mixed(i) * 1664525U)) + key[j] + j);
    }
    for (uint32_t k = 1; k < size; ++k) store((state[i] ^ (mixed(i) * 1566083941U)) - i);
    state[0] = 0x80000000;
  }

  DealNumber number;
};

// Leaves the cards in dealing order. pick(size) is a position below size.
template <typename T, typename Pick>
void Shuffle(std::vector<T>& cards, Pick pick) {
  for (size_t size = cards.size(); size > 1; --size) std::swap(cards[pick(size)], cards[size - 1]);
  std::ranges::reverse(cards);
}

template <typename T>
void TwisterShuffle(std::vector<T>& cards, DealNumber number) {
  ArraySeed seed{number};
  std::mt19937 twister(seed);
  Shuffle(cards, [&](size_t size) {
    const uint64_t high = twister() >> 5;
    const uint64_t low = twister() >> 6;
    const double unit = static_cast<double>(high << 26 | low) * 0x1p-53;
    return static_cast<size_t>(unit * static_cast<double>(size));
  });
}

std::vector<Card> ShuffledGolfDeck(const GolfRules& rules, DealNumber number) {
  using enum Suit;
  std::vector<Card> cards;
  cards.reserve(rules.deck_size());
  const bool classic = rules.ranks == kUsualRanks && rules.decks == 1 && number < kFirstTwisterDeal;
  if (classic && rules.wilds == 0) {
    for (int rank = 1; rank <= rules.ranks; ++rank) {
      for (const Suit suit : {kClubs, kDiamonds, kHearts, kSpades}) cards.push_back({rank, suit});
    }
  } else {
    for (int deck = 0; deck < rules.decks; ++deck) {
      for (const Suit suit : {kClubs, kSpades, kHearts, kDiamonds}) {
        for (int rank = 1; rank <= rules.ranks; ++rank) cards.push_back({rank, suit});
      }
    }
    cards.resize(rules.deck_size(), kWildCard);
  }
  if (!classic) {
    TwisterShuffle(cards, number);
    return cards;
  }
  Shuffle(cards, [state = static_cast<uint32_t>(number)](size_t size) mutable {
    state = (214013 * state + 2531011) & 0x7FFFFFFF;
    return (state >> 16) % size;
  });
  return cards;
}

std::vector<std::vector<Card>> Across(std::span<const Card> cards, int count) {
  std::vector<std::vector<Card>> columns(count);
  for (std::vector<Card>& column : columns) column.reserve(cards.size() / count + 1);
  for (size_t i = 0; i < cards.size(); ++i) columns[i % count].push_back(cards[i]);
  return columns;
}

GolfCards LayOutWithoutStock(const GolfPreset& preset, const GolfOptions& options,
                             std::vector<Card> deck) {
  const auto ace = std::ranges::find(deck, Card{1, Suit::kSpades});
  std::rotate(ace, ace + 1, deck.end());
  GolfCards cards;
  if (preset.layout == GolfLayout::kBlackHole) {
    cards.foundation = deck.back();
    deck.pop_back();
  }
  const int size = static_cast<int>(deck.size());
  const int rows = options.rows.value_or(preset.rows);
  const int columns = options.columns.value_or((size + rows - 1) / rows);
  if (options.rows && int64_t{columns} * rows < size) {
    throw InputError("golf_rules.rows",
                     fmt::format("{} has no stock, and {} columns of {} do not hold {} cards",
                                 preset.name, columns, rows, size));
  }
  cards.columns = Across(deck, columns);
  return cards;
}

GolfCards LayOutWithStock(const GolfPreset& preset, const GolfOptions& options,
                          const std::vector<Card>& deck) {
  GolfCards cards = {.slots = EmptySlots(preset.layout)};
  if (!cards.slots.empty() && (options.columns || options.rows)) {
    throw InputError(options.columns ? "golf_rules.columns" : "golf_rules.rows",
                     fmt::format("{} has slots, not columns", preset.name));
  }
  const int columns = options.columns.value_or(preset.columns);
  const int64_t tableau = cards.slots.empty()
                              ? int64_t{columns} * options.rows.value_or(preset.rows)
                              : std::ssize(cards.slots);
  if (tableau >= std::ssize(deck)) {
    throw InputError("golf_rules",
                     fmt::format("a deck of {} cards is too small for a tableau of {} and a "
                                 "foundation; use more ranks, or fewer columns or rows",
                                 deck.size(), tableau));
  }
  if (cards.slots.empty()) cards.columns = Across(std::span(deck).first(tableau), columns);
  for (size_t s = 0; s < cards.slots.size(); ++s) cards.slots[s].card = deck[s];
  cards.foundation = deck[tableau];
  cards.stock.assign(deck.begin() + tableau + 1, deck.end());
  return cards;
}

// The layout's tableau, or else the preset's, with cards that are still to be replaced.
GolfCards TableauOf(const Layout& layout, const GolfPreset& preset, const GolfOptions& options,
                    const std::vector<Card>& deck) {
  if (!layout.has_tableau()) {
    if (preset.has_stock()) return LayOutWithStock(preset, options, deck);
    throw InputError("layout.stock",
                     fmt::format("{} deals every card to its tableau; give a layout", preset.name));
  }
  if (options.columns || options.rows) {
    throw InputError(options.columns ? "golf_rules.columns" : "golf_rules.rows",
                     "the layout has a shape of its own");
  }
  return layout.tableau;
}

// Columns row by row, or slots by their numbers.
std::vector<Card*> InDealingOrder(GolfCards& cards) {
  std::vector<std::vector<Card*>> rows(1);
  for (std::vector<Card>& column : cards.columns) {
    rows.resize(std::max(rows.size(), column.size()));
    for (size_t row = 0; row < column.size(); ++row) rows[row].push_back(&column[row]);
  }
  std::vector<Card*> order;
  for (const std::vector<Card*>& row : rows) order.insert(order.end(), row.begin(), row.end());
  for (GolfSlot& slot : cards.slots) {
    if (slot.card) order.push_back(&*slot.card);
  }
  return order;
}

// Cuts the deck to `size` cards, among them all its wild ones.
void LeaveOutCards(std::vector<Card>& deck, int64_t size, DealNumber number) {
  if (size == std::ssize(deck)) return;
  const int64_t wilds = std::erase(deck, kWildCard);
  if (wilds > size) {
    throw InputError("golf_rules.wilds",
                     fmt::format("{} wild cards do not fit a layout of {} cards", wilds, size));
  }
  deck.resize(size - wilds);
  deck.resize(size, kWildCard);
  if (wilds > 0) TwisterShuffle(deck, kLastDeal + number);
}

GolfCards LayOut(const Layout& layout, GolfCards cards, std::vector<Card> deck, DealNumber number) {
  const std::vector<Card*> tableau = InDealingOrder(cards);
  const int64_t before_stock = std::ssize(tableau) + (layout.foundation ? 1 : 0);
  const int64_t size = layout.stock ? before_stock + *layout.stock
                                    : std::max<int64_t>(before_stock, std::ssize(deck));
  if (size > std::ssize(deck)) {
    throw InputError(
        "golf_rules",
        fmt::format("a deck of {} cards is too small for a tableau of {}{} and a stock "
                    "of {}; use more decks, or fewer cards",
                    deck.size(), tableau.size(), layout.foundation ? ", a foundation" : "",
                    size - before_stock));
  }
  LeaveOutCards(deck, size, number);
  for (size_t i = 0; i < tableau.size(); ++i) *tableau[i] = deck[i];
  if (layout.foundation) cards.foundation = deck[tableau.size()];
  cards.stock.assign(deck.begin() + before_stock, deck.end());
  return cards;
}

GolfCards DealGolf(const GolfPreset& preset, const GolfOptions& options, DealNumber number,
                   const InstanceLimits& limits, const std::optional<Layout>& layout) {
  const int ranks = options.ranks.value_or(kUsualRanks);
  const int decks = options.decks.value_or(preset.rules.decks);
  RequireInRange("golf_rules.ranks", ranks, 1, kHighestCardNumber);
  RequireInRange("golf_rules.decks", decks, 1, limits.cards);
  const int wilds = options.wilds.value_or(preset.rules.wilds);
  RequireInRange("golf_rules.wilds", wilds, 0, limits.cards);
  RequireInRange("golf_rules.columns", options.columns.value_or(1), 1, limits.cards);
  RequireInRange("golf_rules.rows", options.rows.value_or(1), 1, limits.cards);
  const GolfRules rules = {.ranks = ranks, .decks = decks, .wilds = wilds};
  if (const int64_t size = rules.deck_size(); size > limits.cards) {
    throw InputError(size - wilds > limits.cards ? "golf_rules.ranks" : "golf_rules.wilds",
                     fmt::format("a deck of {} cards is past the limit of {}", size, limits.cards));
  }
  std::vector<Card> deck = ShuffledGolfDeck(rules, number);
  if (layout) return LayOut(*layout, TableauOf(*layout, preset, options, deck), deck, number);
  if (!preset.has_stock()) {
    return LayOutWithoutStock(preset, options, std::move(deck));
  }
  return LayOutWithStock(preset, options, deck);
}

TheGameDeck DealTheGame(CardRange cards, DealNumber number, const InstanceLimits& limits) {
  CheckCardRange(cards, limits);
  TheGameDeck deck(cards.size());
  std::iota(deck.begin(), deck.end(), cards.lowest);
  TwisterShuffle(deck, number);
  return deck;
}

}  // namespace

Instance DealInstance(const Draft& draft, DealNumber number, const InstanceLimits& limits,
                      const std::optional<Layout>& layout) {
  if (draft.preset.empty()) throw InputError("preset", "a deal number needs a preset");
  if (FindPreset(draft.preset).game == Game::kGolf) {
    const GolfPreset& preset = FindGolfPreset(draft.preset);
    return Complete(draft, DealGolf(preset, draft.golf(), number, limits, layout), limits);
  }
  TheGameOptions options = draft.the_game();
  options.cards = options.cards.value_or(kBoxedCards);
  TheGameDeck deck = DealTheGame(*options.cards, number, limits);
  return Complete({draft.preset, std::move(options)}, std::move(deck), limits);
}

}  // namespace dealproof
