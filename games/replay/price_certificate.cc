// Let a pile that takes a card at a move earn the price of the card and that of the move. A win
// plays every unplayed card once and fills every move once, so its piles together earn the sum of
// all the prices.
//
// What one pile does in a win is a sequence of cards, each going on the one before, at rising
// moves. No card comes before it can have been drawn, and none follows the card that followed it.
// The most that any such sequence earns is found below. If these maxima add up to less than the sum
// of the prices, no win exists.
#include "games/replay/price_certificate.h"

#include <algorithm>
#include <cstdint>

namespace dealproof::checker {
namespace {

// Sums of prices of up to 2^31 stay far from this, and from the ends of the type.
constexpr int64_t kImpossible = INT64_MIN / 4;

int64_t ReadPrice(Reader& reader) {
  const uint64_t number = reader.Number();
  if (number >> 32 != 0) throw Refusal("it has a price beyond 2^31");
  const auto half = static_cast<int64_t>(number / 2);
  return number % 2 == 0 ? half : -half - 1;
}

struct PricedCard {
  int64_t price = 0;
  int64_t first_move = INT64_MAX;  // Of a card that has been played: never.
};

// The most that a pile can still earn, by its next card.
struct Earnings {
  int64_t jump_below = kImpossible;
  int64_t jump_above = kImpossible;  // The card from which it could jump back here.
  int64_t other = 0;                 // Any other, or none at all.

  int64_t most() const { return std::max({jump_below, jump_above, other}); }
};

// The cards are by height, from 1, in the direction of the pile.
int64_t MostEarned(const std::vector<PricedCard>& cards, const std::vector<int64_t>& moves,
                   int64_t jump, size_t top, Reader& reader) {
  std::vector<Earnings> later(cards.size());
  for (int64_t move = std::ssize(moves) - 1; move >= 0; --move) {
    std::vector<Earnings> now = later;  // It may let the move pass.
    const auto taking = [&](int64_t height, int64_t afterwards) {
      const bool arrived =
          height > 0 && height < std::ssize(cards) && cards[height].first_move <= move;
      return arrived ? cards[height].price + moves[move] + afterwards : kImpossible;
    };
    // Of the cards above the height in hand, the two that earn the most.
    std::pair<int64_t, int64_t> best = {kImpossible, 0};
    int64_t second = kImpossible;
    for (int64_t height = std::ssize(cards) - 1; height >= 0; --height) {
      Earnings& own = now[height];
      own.other = std::max(own.other, best.second == height + jump ? second : best.first);
      if (const int64_t to = height + jump; jump > 0 && to < std::ssize(cards)) {
        own.jump_above =
            std::max(own.jump_above, taking(to, std::max(later[to].other, later[to].jump_above)));
      }
      if (const int64_t to = height - jump; jump > 0 && to > 0) {
        own.jump_below =
            std::max(own.jump_below, taking(to, std::max(later[to].other, later[to].jump_below)));
      }
      const std::pair here = {taking(height, later[height].most()), height};
      second = std::max(second, std::min(best, here).first);
      best = std::max(best, here);
    }
    later = std::move(now);
    reader.Exert(cards.size());
  }
  return later[top].most();
}

}  // namespace

void CheckPrices(const TheGameRules& rules, const Outset& outset, Reader& reader) {
  std::vector<PricedCard> ascending(rules.cards.size() + 1);
  // The hands have room for so many cards, so the nth card is drawn only after n - room are played.
  const int64_t room = int64_t{rules.players} * rules.hand;
  for (int64_t nth = 0; const int card : outset.unplayed) {
    ascending[card - rules.cards.lowest + 1].first_move = ++nth - room;
  }
  __extension__ __int128 unearned = 0;
  for (PricedCard& card : ascending) {
    if (card.first_move != INT64_MAX) unearned += card.price = ReadPrice(reader);
  }
  std::vector<int64_t> moves(outset.unplayed.size());
  for (int64_t& price : moves) unearned += price = ReadPrice(reader);

  std::vector<PricedCard> descending = ascending;
  std::reverse(descending.begin() + 1, descending.end());
  for (size_t number = 0; const Pile& pile : rules.piles) {
    if (pile.kind == PileKind::kGraph) throw Refusal("prices prove nothing with a graph pile");
    const bool ascends = pile.kind == PileKind::kAscending;
    const int top = outset.tops[number++];
    const int height = top == kEmptyPile ? 0
                       : ascends         ? top - rules.cards.lowest + 1
                                         : rules.cards.highest - top + 1;
    unearned -= MostEarned(ascends ? ascending : descending, moves, pile.jump, height, reader);
  }
  if (unearned <= 0) throw Refusal("the piles could earn all of its prices");
}

}  // namespace dealproof::checker
