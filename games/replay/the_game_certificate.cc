// A loss at The Game, checked from the start.
//
// A position is taken just after a card, before the player says whether the turn is over. A move is
// the next card and its pile, and whether the turn ends before it.
//
// Piles with the same rules are twins. Swapping the tops of twins changes nothing but the names of
// the moves, so the piles are sorted by their rules, and the tops of twins are kept sorted too.
#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "games/replay/certificate_layers.h"
#include "games/replay/move_rules.h"
#include "games/replay/price_certificate.h"

namespace dealproof::checker {
namespace {

constexpr int kUnchosen = -1;

// The family of a position: all but its tops. Seats count from 0.
struct Table {
  absl::InlinedVector<std::pair<int, int>, 12> held;  // Card and seat, sorted.
  int drawn = 0;
  int seat = kUnchosen;
  // In this turn. No rule tells a larger count from the play number, so it stops there.
  int played = 0;

  auto Find(int card) const { return std::ranges::lower_bound(held, std::pair(card, 0)); }
  int HeldByMover() const {
    return static_cast<int>(std::ranges::count(held, seat, &std::pair<int, int>::second));
  }
  size_t HeapBytes() const { return HeapBytesOf(held); }

  bool operator==(const Table&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Table& table) {
    return Hash::combine(std::move(hash), table.held, table.drawn, table.seat, table.played);
  }
};

// The detail of a position: the height of each top. That is 0 on an empty pile, and otherwise
// counts the cards from 1, downwards on a descending pile and upwards on any other.
struct Tops {
  absl::InlinedVector<int, 4> heights;

  size_t HeapBytes() const { return HeapBytesOf(heights); }
};

class TheGame {
 public:
  TheGame(const TheGameInstance& instance, Reader& reader)
      : instance_(instance),
        rules_(instance.rules()),
        reader_(reader),
        order_(rules_.piles.size()),
        place_in_deck_(rules_.cards.size(), -1) {
    for (int place = 0; const int card : instance.deck()) place_in_deck_[Index(card)] = place++;
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {}, [&](int number) {
      const Pile& pile = rules_.piles[number];
      return std::tie(pile.kind, pile.jump, pile.edges);
    });
    for (int pile = 1; pile <= piles(); ++pile) {
      if (pile == piles() || RulesOf(pile) != RulesOf(pile - 1)) ends_of_twins_.push_back(pile);
    }
  }

  // The stated position or the deal, after the instance's history.
  std::pair<Table, Tops> Start() const {
    Table table;
    std::vector<int> tops(piles(), kEmptyPile);
    if (const std::optional<TheGameStart>& start = instance_.start()) {
      for (int seat = 0; seat < rules_.players; ++seat) {
        for (const int card : start->hands[seat]) table.held.emplace_back(card, seat);
      }
      std::ranges::sort(table.held);
      table.seat = 0;
      table.played = std::min(start->played, rules_.play);
      tops = start->tops;
    } else {
      for (table.seat = 0; table.seat < rules_.players; ++table.seat) Refill(table);
      table.seat = rules_.first_player == kAnyPlayer ? kUnchosen : rules_.first_player - 1;
      // If the cards ran out before this seat, they did before all later ones.
      if (table.seat != kUnchosen && table.HeldByMover() == 0) table.seat = 0;
    }
    for (int turn = 1; const TheGameMove& move : instance_.history()) {
      if (std::exchange(turn, move.turn) != move.turn) EndTurn(table);
      Play(table, move.card);
      tops[move.pile - 1] = move.card;
    }
    if (instance_.turn_ended()) EndTurn(table);

    Tops start;
    for (int pile = 0; pile < piles(); ++pile) {
      const int top = tops[order_[pile]];
      start.heights.push_back(top == kEmptyPile ? 0 : Height(pile, top));
    }
    return {std::move(table), Sorted(std::move(start))};
  }

  // Twins may have traded their tops.
  Outset OutsetOf(const Table& table, const Tops& tops) const {
    Outset outset = {std::vector<int>(piles())};
    for (int pile = 0; pile < piles(); ++pile) {
      outset.tops[order_[pile]] = Top(pile, tops.heights[pile]).value_or(kEmptyPile);
    }
    for (const auto& [card, seat] : table.held) outset.unplayed.push_back(card);
    const std::vector<int>& deck = instance_.deck();
    outset.unplayed.insert(outset.unplayed.end(), deck.begin() + table.drawn, deck.end());
    return outset;
  }

  int CardsLeft(const Table& table) const {
    return static_cast<int>(table.held.size() + instance_.deck().size()) - table.drawn;
  }

  template <typename Visit>
  void ForEachMove(const Table& table, const Tops& tops, const Visit& visit) const {
    const auto play_from = [&](const Table& ready, int ends_turn) {
      for (const auto& [card, seat] : ready.held) {
        reader_.Exert(piles());
        if (seat != ready.seat && ready.seat != kUnchosen) continue;
        for (int pile = 0; pile < piles(); ++pile) {
          if (!Takes(pile, tops.heights[pile], card)) continue;
          visit(2 * (static_cast<uint64_t>(Index(card)) * piles() + pile) + ends_turn);
        }
      }
    };
    if (rules_.play_rule != PlayRule::kExactly || table.played < rules_.play) play_from(table, 0);
    const bool deck_is_empty = table.drawn == std::ssize(instance_.deck());
    const int minimum = deck_is_empty ? rules_.endgame_minimum : rules_.play;
    if (table.played >= minimum || (table.played > 0 && table.HeldByMover() == 0)) {
      Table ended = table;
      EndTurn(ended);
      play_from(ended, 1);
    }
  }

  std::pair<Table, Tops> After(Table table, Tops tops, uint64_t move) const {
    const auto pile = static_cast<int>(move / 2 % piles());
    const auto card = static_cast<int>(move / 2 / piles()) + rules_.cards.lowest;
    if (move % 2 == 1) EndTurn(table);
    Play(table, card);
    tops.heights[pile] = Height(pile, card);
    return {std::move(table), Sorted(std::move(tops))};
  }

  // All that a top means for the future is which unplayed card may come next on its pile. So a
  // rival at the same table dominates if each of its piles takes every unplayed card that this
  // position's takes: it can make the same moves, and after a move the two tops of that pile are
  // the same.
  //
  // An equal top takes the same cards. On an ascending or descending pile, so does any top that is
  // lower than all the cards in question. It is not enough to be lower than the other top: 30 takes
  // 20 by a jump, and 25 does not.
  auto Dominating(const Table& table, const Tops& tops) const {
    Tops lowest_taken = tops;
    for (int pile = 0; pile < piles(); ++pile) {
      lowest_taken.heights[pile] = LowestTaken(table, pile, tops.heights[pile]);
    }
    return [this, &tops, lowest_taken = std::move(lowest_taken)](const Tops& rival) {
      reader_.Exert(tops.heights.size());
      for (size_t pile = 0; pile < tops.heights.size(); ++pile) {
        const int height = rival.heights[pile];
        if (height != tops.heights[pile] && height >= lowest_taken.heights[pile]) return false;
      }
      return true;
    };
  }

  // From now on a pile shows only its top and then cards that are still unplayed. So every card
  // that it will ever take can be reached from its top through unplayed cards, each going on the
  // one before. A position is dead if it has an unplayed card that no pile can reach in that way.
  bool IsDead(const Table& table, const Tops& tops) const {
    std::vector<char> unplayed(rules_.cards.size());
    for (size_t card = 0; card < unplayed.size(); ++card) {
      unplayed[card] = place_in_deck_[card] >= table.drawn ? 1 : 0;
    }
    for (const auto& [card, seat] : table.held) unplayed[Index(card)] = 1;
    std::vector<char> stranded = unplayed;
    for (int pile = 0; pile < piles(); ++pile) {
      ForEachReachable(unplayed, pile, tops.heights[pile],
                       [&](int card) { stranded[Index(card)] = 0; });
    }
    return std::ranges::count(stranded, 1) > 0;
  }

 private:
  int piles() const { return static_cast<int>(order_.size()); }
  const Pile& RulesOf(int pile) const { return rules_.piles[order_[pile]]; }
  int Index(int card) const { return card - rules_.cards.lowest; }

  bool Descends(int pile) const { return RulesOf(pile).kind == PileKind::kDescending; }
  int Height(int pile, int card) const {
    return 1 + (Descends(pile) ? rules_.cards.highest - card : Index(card));
  }
  int CardAt(int pile, int height) const {
    return Descends(pile) ? rules_.cards.highest - (height - 1) : rules_.cards.lowest + height - 1;
  }
  std::optional<int> Top(int pile, int height) const {
    return height == 0 ? std::nullopt : std::optional(CardAt(pile, height));
  }
  bool Takes(int pile, int height, int card) const {
    return MayFollow(RulesOf(pile), Top(pile, height), card);
  }

  Tops Sorted(Tops tops) const {
    reader_.Exert(piles());
    for (int begin = 0; const int end : ends_of_twins_) {
      std::sort(tops.heights.begin() + std::exchange(begin, end), tops.heights.begin() + end);
    }
    return tops;
  }

  void Refill(Table& table) const {
    const std::vector<int>& deck = instance_.deck();
    for (int held = table.HeldByMover(); held < rules_.hand && table.drawn < std::ssize(deck);
         ++held) {
      table.held.emplace_back(deck[table.drawn++], table.seat);
    }
    std::ranges::sort(table.held);
    reader_.Exert(table.held.size());
  }

  // A player without cards is passed over.
  void EndTurn(Table& table) const {
    Refill(table);
    table.played = 0;
    do {
      table.seat = (table.seat + 1) % rules_.players;
    } while (table.HeldByMover() == 0 && !table.held.empty());
  }

  // While the first player is still to be chosen, the holder of the card is the choice.
  void Play(Table& table, int card) const {
    table.seat = table.Find(card)->second;
    table.held.erase(table.Find(card));
    table.played = std::min(table.played + 1, rules_.play);
    reader_.Exert(table.held.size());
  }

  bool IsUnplayed(const Table& table, int card) const {
    if (place_in_deck_[Index(card)] >= table.drawn) return true;
    const auto found = table.Find(card);
    return found != table.held.end() && found->first == card;
  }

  // The height of the lowest unplayed card that the pile takes, or one past the highest card. On a
  // graph pile heights mean nothing, so it is 0, which no top is below.
  int LowestTaken(const Table& table, int pile, int top) const {
    if (RulesOf(pile).kind == PileKind::kGraph) return 0;
    const int jump = RulesOf(pile).jump;
    if (jump > 0 && top > jump && IsUnplayed(table, CardAt(pile, top - jump))) return top - jump;
    int height = top + 1;
    while (height <= rules_.cards.size() && !IsUnplayed(table, CardAt(pile, height))) ++height;
    reader_.Exert(height - top);
    return height;
  }

  template <typename Visit>
  void ForEachReachable(std::vector<char> unreached, int pile, int top, const Visit& visit) const {
    const Pile& rules = RulesOf(pile);
    reader_.Exert(unreached.size() + rules.edges.size());
    std::vector<int> open = {top};
    const auto reach = [&](int height) {
      const int card = CardAt(pile, height);
      if (std::exchange(unreached[Index(card)], 0) == 0) return;
      visit(card);
      open.push_back(height);
    };
    // An ascending or descending pile takes all higher cards, and those above `tried` have been
    // seen.
    for (int tried = rules_.cards.size(); !open.empty();) {
      const int height = open.back();
      open.pop_back();
      if (rules.kind == PileKind::kGraph) {
        const int from = Top(pile, height).value_or(kEmptyPile);
        for (const Edge edge : std::ranges::equal_range(rules.edges, from, {}, &Edge::from)) {
          reach(Height(pile, edge.to));
        }
      } else {
        for (; tried > height; --tried) reach(tried);
        if (height > rules.jump) reach(height - rules.jump);
      }
    }
  }

  const TheGameInstance& instance_;
  const TheGameRules& rules_;
  Reader& reader_;
  std::vector<int> order_;  // The instance's piles, from 0, sorted by their rules.
  std::vector<int> ends_of_twins_;
  std::vector<int> place_in_deck_;  // By Index. -1 for a card that a stated position has elsewhere.
};

}  // namespace

void CheckLoss(const TheGameInstance& instance, Reader& reader) {
  const TheGame game(instance, reader);
  const auto [table, tops] = game.Start();
  for (Layer layer(table, tops); !layer.empty(); layer.Advance(game, reader)) {
    if (layer.depth() == game.CardsLeft(table))
      throw Refusal("its layers hold a way through every card");
  }
}

void CheckLossByPrices(const TheGameInstance& instance, Reader& reader) {
  const TheGame game(instance, reader);
  const auto [table, tops] = game.Start();
  CheckPrices(instance.rules(), game.OutsetOf(table, tops), reader);
}

}  // namespace dealproof::checker
