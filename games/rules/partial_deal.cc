#include "games/rules/partial_deal.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <utility>

namespace dealproof {
namespace {

// For cards that have been validated once.
constexpr InstanceLimits kAnySize = {INT_MAX / kSuits, INT_MAX, INT_MAX, kMostPlayers};

template <typename Visit>
void ForEachSpot(GolfCards& cards, const Visit& visit) {
  for (int c = 0; c < std::ssize(cards.columns); ++c) {
    for (int i = 0; i < std::ssize(cards.columns[c]); ++i) visit({c + 1, i}, cards.columns[c][i]);
  }
  for (int s = 0; s < std::ssize(cards.slots); ++s) {
    if (cards.slots[s].card) visit({s + 1}, *cards.slots[s].card);
  }
  for (int i = 0; i < std::ssize(cards.stock); ++i) visit({kFromStock, i}, cards.stock[i]);
}

// Deals the cards of a deck that are not in use, each equally likely. The deck may be huge.
class SpareCards {
 public:
  SpareCards(GolfCards& cards, const GolfRules& rules)
      : decks_(rules.decks), wilds_(rules.wilds), copies_(kSuits * rules.ranks) {
    const auto use = [&](Card card) {
      if (card == kWildCard && wilds_ > 0) --wilds_;
      if (card.suit == Suit::kNone || card.rank < 1 || card.rank > rules.ranks) return;
      ++copies_[IndexOf(card)];
    };
    ForEachSpot(cards, [&](Spot /*spot*/, Card card) { use(card); });
    if (cards.foundation) use(*cards.foundation);
    std::ranges::for_each(cards.gone, use);
    for (const int used : copies_) count_ += std::max(0, decks_ - used);
    count_ += wilds_;
  }

  int64_t count() const { return count_; }

  Card Take(Random& random) {
    if (const int64_t among = count_--;
        wilds_ > 0 && std::cmp_less(random.Next() % among, wilds_)) {
      --wilds_;
      return kWildCard;
    }
    while (true) {
      const int index = random.Below(static_cast<int>(copies_.size()));
      if (random.Below(decks_) < copies_[index]) continue;
      ++copies_[index];
      return {index / kSuits + 1, static_cast<Suit>(index % kSuits + 1)};
    }
  }

  // A card of this rank, if there is one.
  Card WithSuit(Card card) {
    for (int suit = 1; card.suit == Suit::kNone && suit <= kSuits; ++suit) {
      const Card suited = {card.rank, static_cast<Suit>(suit)};
      if (card.rank > std::ssize(copies_) / kSuits || copies_[IndexOf(suited)] >= decks_) continue;
      ++copies_[IndexOf(card = suited)];
    }
    return card;
  }

 private:
  static int IndexOf(Card card) {
    return (card.rank - 1) * kSuits + static_cast<int>(card.suit) - 1;
  }

  int decks_;
  int wilds_;
  std::vector<int> copies_;
  int64_t count_ = 0;
};

InputError TooManyUnseen(const char* field, int64_t unseen, int64_t spare) {
  return {field, fmt::format("{} cards are unseen, but only {} are neither shown nor gone", unseen,
                             spare)};
}

StandIns FillUnseen(GolfCards& cards, const GolfRules& rules, Random random) {
  StandIns stand_ins;
  ForEachSpot(cards, [&](Spot spot, Card card) {
    if (card == kUnseenCard) stand_ins.spots.insert(spot);
  });
  if (stand_ins.empty()) return stand_ins;
  SpareCards spare(cards, rules);
  if (spare.count() < std::ssize(stand_ins.spots)) {
    throw TooManyUnseen("golf", std::ssize(stand_ins.spots), spare.count());
  }
  ForEachSpot(cards, [&](Spot /*spot*/, Card& card) {
    if (card == kUnseenCard) card = spare.Take(random);
  });
  return stand_ins;
}

template <typename Visit>
void ForEachUnplayed(TheGameStart& start, TheGameDeck& deck, const Visit& visit) {
  for (std::vector<int>& hand : start.hands) std::ranges::for_each(hand, visit);
  std::ranges::for_each(deck, visit);
}

Instance Reshuffled(const GolfInstance& deal, const StandIns& stand_ins, Random& random) {
  GolfCards cards = WithoutStandIns(deal.cards(), stand_ins);
  FillUnseen(cards, deal.rules(), Random(random.Next()));
  return GolfInstance(deal.rules(), std::move(cards), kAnySize);
}

Instance Reshuffled(const TheGameInstance& deal, const StandIns& stand_ins, Random& random) {
  std::vector<int> spare = stand_ins.cards;
  random.Shuffle(spare);
  TheGameStart start = deal.start().value_or(TheGameStart());
  TheGameDeck deck = deal.deck();
  ForEachUnplayed(start, deck, [&](int& card) {
    if (!std::ranges::binary_search(stand_ins.cards, card)) return;
    card = spare.back();
    spare.pop_back();
  });
  if (!deal.start()) return TheGameInstance(deal.rules(), std::move(deck), kAnySize);
  return TheGameInstance(deal.rules(), std::move(start), std::move(deck), kAnySize);
}

}  // namespace

StandIns PutStandIns(const Draft& draft, GolfCards& cards, const InstanceLimits& limits) {
  if (cards.foundation == kUnseenCard || std::ranges::count(cards.gone, kUnseenCard) > 0) {
    throw InputError(cards.foundation == kUnseenCard ? "golf.foundation" : "golf.gone",
                     "only cards of the tableau and the stock can be unseen");
  }
  return FillUnseen(cards, CompleteRules(draft, cards, limits), Random(0));
}

StandIns PutStandIns(const Draft& draft, TheGameStart& start, TheGameDeck& deck,
                     std::span<const int> gone, const InstanceLimits& limits) {
  int64_t unseen = 0;
  ForEachUnplayed(start, deck, [&](int card) { unseen += card == kUnseenNumber ? 1 : 0; });
  if (unseen == 0 && gone.empty()) return {};
  const CardRange range = draft.the_game().cards.value_or(kBoxedCards);
  CheckCardRange(range, limits);
  std::vector<bool> known(range.size());
  const auto know = [&](int card) {
    if (range.contains(card)) known[card - range.lowest] = true;
  };
  ForEachUnplayed(start, deck, know);
  for (const int card : gone) {
    if (!range.contains(card)) {
      throw InputError("the_game.gone", fmt::format("{} is not one of the cards {}..{}", card,
                                                    range.lowest, range.highest));
    }
    if (known[card - range.lowest]) {
      throw InputError("the_game.gone", fmt::format("{} appears twice", card));
    }
    know(card);
  }
  if (unseen == 0) return {};
  std::ranges::for_each(start.tops, know);
  StandIns stand_ins;
  for (int i = 0; i < range.size(); ++i) {
    if (!known[i]) stand_ins.cards.push_back(range.lowest + i);
  }
  const int64_t spare = std::ssize(stand_ins.cards);
  if (spare < unseen) throw TooManyUnseen("the_game.deck", unseen, spare);
  if (spare > unseen &&
      std::ranges::none_of(start.tops, [&](int top) { return range.contains(top); })) {
    throw InputError(
        "the_game.deck",
        fmt::format("no card has been played, so {} of the cards {}..{} are unseen, not {}", spare,
                    range.lowest, range.highest, unseen));
  }
  size_t next = 0;
  ForEachUnplayed(start, deck, [&](int& card) {
    if (card == kUnseenNumber) card = stand_ins.cards[next++];
  });
  return stand_ins;
}

GolfCards WithoutStandIns(GolfCards cards, const StandIns& stand_ins) {
  ForEachSpot(cards, [&](Spot spot, Card& card) {
    if (stand_ins.spots.contains(spot)) card = kUnseenCard;
  });
  return cards;
}

Instance PartialDeal::Shuffled(Random& random) const {
  return std::visit([&](const auto& deal) { return Reshuffled(deal, stand_ins, random); },
                    instance);
}

std::vector<bool> PartialDeal::FaceDownNodes() const {
  const auto& golf = std::get<GolfInstance>(instance);
  const std::optional<std::set<Spot>>& stated = golf.cards().face_down;
  std::vector<bool> nodes(golf.size());
  for (int node = 0; node < golf.size(); ++node) {
    nodes[node] = stand_ins.spots.contains(golf.spot(node)) ||
                  (stated ? stated->contains(golf.spot(node)) : face_down);
  }
  return nodes;
}

PartialDeal PartialDeal::WithDrawsOf(const GolfPlayOrder& moves) const {
  if (stand_ins.empty()) return *this;
  const auto& golf = std::get<GolfInstance>(instance);
  GolfCards cards = WithoutStandIns(golf.cards(), stand_ins);
  size_t drawn = 0;
  for (const GolfMove& move : moves) {
    if (move.from != kFromStock || drawn == cards.stock.size()) continue;
    if (Card& card = cards.stock[drawn++]; card == kUnseenCard) card = move.card;
  }
  SpareCards spare(cards, golf.rules());
  for (Card& card : std::span(cards.stock).first(drawn)) card = spare.WithSuit(card);
  try {
    StandIns rest = FillUnseen(cards, golf.rules(), Random(0));
    return {GolfInstance(golf.rules(), std::move(cards), kAnySize), std::move(rest), face_down};
  } catch (const InputError& error) {
    throw InputError("played", "the draws do not fit the deal: " + error.cause());
  }
}

std::vector<int> ForgottenCards(const TheGameInstance& deal, const StandIns& stand_ins) {
  if (!deal.start() || stand_ins.empty()) return {};
  std::set<int> forgotten(stand_ins.cards.begin(), stand_ins.cards.end());
  TheGameStart start = *deal.start();
  TheGameDeck deck = deal.deck();
  ForEachUnplayed(start, deck, [&](int card) { forgotten.erase(card); });
  return {forgotten.begin(), forgotten.end()};
}

}  // namespace dealproof
