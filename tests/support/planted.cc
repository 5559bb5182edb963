#include "tests/support/planted.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "games/rules/the_game_position.h"

namespace dealproof::testing {
namespace {

template <typename Items>
auto OneOf(Random& random, const Items& items) {
  return items[random.Below(static_cast<int>(items.size()))];
}

// Plays a game backwards from the empty tableau, by the rules as they are written.
class GolfPlanter {
 public:
  GolfPlanter(Random& random, const GolfShape& shape)
      : random_(random),
        shape_(shape),
        wilds_left_(shape.ranks > 3 && random.OneIn(3) ? random.Between(1, 3) : 0),
        rules_{.ranks = shape.ranks - (wilds_left_ > 0 ? 1 : 0),
               .decks = shape.cards + shape.stock + 1,
               .wrap = random.OneIn(2),
               .dead_king = random.OneIn(3),
               .draw = shape.draw,
               .wilds = wilds_left_ > 0 ? shape.cards + shape.stock + 1 : 0},
        chains_(shape.width),
        as_slots_(random.OneIn(3)),
        top_(random.Between(1, rules_.ranks)) {}

  Planted<GolfInstance, GolfPlayOrder> Plant() {
    Unplay();
    for (int cards = shape_.cards - 1, draws = shape_.stock; cards + draws > 0;) {
      if (random_.Below(cards + draws) < draws && Undraw()) {
        --draws;
      } else if (cards > 0) {
        Unplay();
        --cards;
      } else {
        cards_.stock.insert(cards_.stock.begin(), draws, Top());  // These are never drawn.
        draws = 0;
      }
    }
    if (win_.back().from == kFromStock || !random_.OneIn(4)) cards_.foundation = Top();
    std::ranges::reverse(cards_.stock);
    std::ranges::reverse(win_);
    if (as_slots_) cards_.slots = slots_;
    for (size_t chain = 0; !as_slots_ && chain < chains_.size(); ++chain) {
      std::vector<Card>& column = cards_.columns.emplace_back();
      for (const int slot : chains_[chain]) column.push_back(*slots_[slot].card);
    }
    return {{rules_, cards_}, win_};
  }

 private:
  Card Top() const { return top_ == kWildCard.rank ? kWildCard : Card{top_, Suit::kClubs}; }

  bool Goes(int rank, int top) const {
    const int gap = std::abs(rank - top);
    return !(rules_.dead_king && top == rules_.ranks) &&
           (rank == kWildCard.rank || top == kWildCard.rank || gap == 1 ||
            (rules_.wrap && gap == rules_.ranks - 1));
  }

  // False if no rank suits.
  template <typename Suits>
  bool ChooseEarlierTop(const Suits& suits) {
    std::vector<int> tops;
    for (int top = 1; top <= rules_.ranks; ++top) {
      if (suits(top)) tops.push_back(top);
    }
    if (random_.Below(shape_.cards + shape_.stock) < 2 * wilds_left_ && suits(kWildCard.rank)) {
      tops = {kWildCard.rank};
      --wilds_left_;
    }
    if (!tops.empty()) top_ = OneOf(random_, tops);
    return !tops.empty();
  }

  void Unplay() {
    const int chain = random_.Below(shape_.width);
    const int number = static_cast<int>(slots_.size()) + 1;
    const int across = as_slots_ && random_.OneIn(4) ? random_.Below(shape_.width) : chain;
    for (const int covered : {chain, across}) {
      if (!chains_[covered].empty()) slots_[chains_[covered].back()].covered_by.push_back(number);
    }
    chains_[chain].push_back(number - 1);
    slots_.push_back({Top()});
    win_.push_back({Top(), as_slots_ ? number : chain + 1});
    ChooseEarlierTop([&](int top) { return Goes(top_, top); });
  }

  bool Undraw() {
    const Card drawn = Top();
    const auto may_draw = [&](int top) {
      return rules_.draw == DrawRule::kAnyTime ||
             std::ranges::none_of(slots_, [&](const GolfSlot& slot) {
               return slot.covered_by.empty() && Goes(slot.card->rank, top);
             });
    };
    if (!ChooseEarlierTop(may_draw)) return false;
    cards_.stock.push_back(drawn);
    win_.push_back({drawn, kFromStock});
    return true;
  }

  Random& random_;
  GolfShape shape_;
  int wilds_left_;
  GolfRules rules_;
  std::vector<GolfSlot> slots_;
  std::vector<std::vector<int>> chains_;  // Indices of slots, from the bottom up.
  bool as_slots_;
  int top_;
  GolfCards cards_;
  GolfPlayOrder win_;
};

// Puts a pile's cards in an order that it takes, with jumps where it has both cards of one.
void OrderForPile(Random& random, Pile& pile, std::vector<int>& cards, CardRange range) {
  if (pile.kind == PileKind::kGraph) {
    random.Shuffle(cards);
    for (int top = kEmptyPile; const int card : cards) {
      pile.edges.push_back({std::exchange(top, card), card});
      pile.edges.push_back({card, random.Between(range.lowest, range.highest)});
    }
    return;
  }
  if (pile.kind == PileKind::kDescending) std::ranges::reverse(cards);
  const int step = pile.kind == PileKind::kAscending ? pile.jump : -pile.jump;
  for (auto low = cards.begin(); low != cards.end(); ++low) {
    const auto high = std::find(low + 1, cards.end(), *low + step);
    if (high == cards.end() || random.OneIn(3)) continue;
    std::rotate(low, low + 1, high + 1);
    low = high;
  }
}

// Swaps neighbouring stretches at random, whenever the pile takes the new order too.
void Stir(Random& random, const Pile& pile, std::vector<int>& cards) {
  constexpr int kTriesPerCard = 2000;
  const int size = static_cast<int>(cards.size());
  const auto may_follow = [&](int later, int earlier) {
    return earlier < 0 || later == size || pile.Accepts(cards[later], cards[earlier]);
  };
  for (int tries = 0; size > 1 && tries < kTriesPerCard * size; ++tries) {
    const int middle = random.Between(1, size - 1);
    const int begin = random.Below(middle);
    const int end = random.Between(middle + 1, size);
    if (may_follow(middle, begin - 1) && may_follow(begin, end - 1) &&
        may_follow(end, middle - 1)) {
      std::rotate(cards.begin() + begin, cards.begin() + middle, cards.begin() + end);
    }
  }
}

// The cards with their piles, in the order played.
TheGamePlayOrder PlanPiles(Random& random, TheGameRules& rules, Jumps jumps) {
  std::vector<std::vector<int>> cards(rules.piles.size());
  std::vector<int> visits;
  for (int card = rules.cards.lowest; card <= rules.cards.highest; ++card) {
    cards[visits.emplace_back(random.Below(static_cast<int>(cards.size())))].push_back(card);
  }
  for (size_t pile = 0; pile < cards.size(); ++pile) {
    OrderForPile(random, rules.piles[pile], cards[pile], rules.cards);
    if (jumps == Jumps::kChained) Stir(random, rules.piles[pile], cards[pile]);
  }
  random.Shuffle(visits);
  TheGamePlayOrder plan;
  std::vector<int> taken(cards.size());
  for (const int pile : visits) plan.push_back({0, cards[pile][taken[pile]++], pile + 1});
  return plan;
}

}  // namespace

Planted<GolfInstance, GolfPlayOrder> PlantGolf(Random& random, const GolfShape& shape) {
  return GolfPlanter(random, shape).Plant();
}

// A sorted deck is played in any order that the turns allow. Each place in the deck then gets the
// card that was planned for the move at which that place was played.
Planted<TheGameInstance, TheGamePlayOrder> PlantTheGame(Random& random, TheGameRules rules,
                                                        Jumps jumps) {
  TheGamePlayOrder win = PlanPiles(random, rules, jumps);
  std::vector<int> deck(rules.cards.size());
  std::iota(deck.begin(), deck.end(), rules.cards.lowest);
  const TheGameInstance sorted(rules, deck);
  TheGamePosition position(sorted);
  position.ChooseMover(OneOf(random, position.Movers()));
  for (TheGameMove& move : win) {
    const bool must_end = position.played_this_turn() == position.TurnMaximum();
    if (must_end || (position.CanEndTurn() && !random.OneIn(3))) position.EndTurn();
    const TheGameMove made = position.Play(OneOf(random, position.hand()), 0);
    deck[made.card - rules.cards.lowest] = move.card;
    move.turn = made.turn;
    move.player = made.player;
  }
  return {{rules, deck}, win};
}

TheGameRules RandomRulesToPlant(Random& random, int cards) {
  TheGameRules rules = {.cards = {2, cards + 1}};
  rules.players = random.OneIn(2) ? 1 : random.Between(2, 3);
  rules.hand = random.Between(1, rules.players == 1 ? 4 : 2);
  rules.play = random.Between(1, rules.hand);
  rules.play_rule = random.OneIn(4) ? PlayRule::kExactly : PlayRule::kAtLeast;
  rules.endgame_minimum = random.Between(1, rules.play);
  rules.first_player = random.Between(kAnyPlayer, rules.players);
  const int jump = random.Between(0, 6);
  for (int count = random.Between(1, 3); count > 0; --count) {
    const auto kind = static_cast<PileKind>(random.Below(random.OneIn(3) ? 3 : 2));
    rules.piles.push_back({kind, kind == PileKind::kGraph ? 0 : jump});
  }
  return rules;
}

}  // namespace dealproof::testing
