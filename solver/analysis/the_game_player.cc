// The player of The Game makes the smallest step that the hand allows, counts a jump back that the
// hand can follow it with, and plays past the minimum only while steps are tiny. It sees the piles
// and the hand whose turn it is, but neither the deck nor the other hands.
#include <algorithm>
#include <climits>
#include <ranges>
#include <span>

#include "games/rules/the_game_position.h"
#include "solver/analysis/players.h"

namespace dealproof {
namespace {

constexpr int kTinyStep = 2;
constexpr int kMisjudgment = 2;  // Up to this much is added to the size of each step.
constexpr size_t kCardsNoticed = 16;
constexpr int kChoicesNoticed = 64;
constexpr int kLooksBetweenChecks = 4096;

struct Choice {
  int card = 0;
  int pile = 0;
  int step = INT_MAX;
};

// How much of its room a pile loses. A graph's room is the number of cards that it takes next.
inline int Step(const TheGameRules& rules, const Pile& pile, int top, int card) {
  switch (pile.kind) {
    case PileKind::kAscending:
      return card - (top == kEmptyPile ? rules.cards.lowest - 1 : top);
    case PileKind::kDescending:
      return (top == kEmptyPile ? rules.cards.highest + 1 : top) - card;
    case PileKind::kGraph:
      break;
  }
  return static_cast<int>(std::ssize(pile.EdgesFrom(top)) - std::ssize(pile.EdgesFrom(card)));
}

bool HoldsJumpFrom(const TheGamePosition& position, const Pile& pile, int card) {
  if (pile.kind == PileKind::kGraph || pile.jump == 0) return false;
  const std::span<const int> hand = position.hand();
  const std::span<const int> noticed = hand.first(std::min(hand.size(), kCardsNoticed));
  const int back = pile.kind == PileKind::kAscending ? card - pile.jump : card + pile.jump;
  return std::ranges::find(noticed, back) != noticed.end();
}

// Where the players choose who starts, it is the one who can make the smallest step.
int KeenestMover(const TheGameRules& rules, const TheGamePosition& position) {
  return std::ranges::min(position.Movers(), {}, [&](int player) {
    int smallest = INT_MAX;
    for (const int card : position.hands()[player] | std::views::take(kCardsNoticed)) {
      for (size_t p = 0; p < rules.piles.size(); ++p) {
        if (!rules.piles[p].Accepts(card, position.tops()[p])) continue;
        smallest = std::min(smallest, Step(rules, rules.piles[p], position.tops()[p], card));
      }
    }
    return smallest;
  });
}

}  // namespace

std::optional<TheGamePlayOrder> PlayLikeAPerson(const TheGameInstance& instance, Random& random,
                                                const StopSignal* stop) {
  const TheGameRules& rules = instance.rules();
  TheGamePosition position(instance);
  position.ChooseMover(KeenestMover(rules, position));
  TheGamePlayOrder moves;
  moves.reserve(position.cards_left());
  for (uint64_t looks = 0; position.cards_left() > 0;) {
    Choice best;
    int choices = 0;
    for (const int card : position.hand()) {
      for (int p = 0; p < std::ssize(rules.piles); ++p) {
        if (looks++ % kLooksBetweenChecks == 0 && stop && stop->Check() != Limit::kNone) {
          return std::nullopt;
        }
        if (!position.CanPlay(card, p)) continue;
        const Pile& pile = rules.piles[p];
        int step = Step(rules, pile, position.tops()[p], card) + random.Between(0, kMisjudgment);
        if (HoldsJumpFrom(position, pile, card)) step -= pile.jump;
        if (step < best.step) best = {card, p, step};
        ++choices;
      }
      if (choices >= kChoicesNoticed) break;
    }
    if (position.CanEndTurn() && best.step > kTinyStep) {
      position.EndTurn();
    } else if (choices > 0) {
      moves.push_back(position.Play(best.card, best.pile));
    } else {
      break;
    }
  }
  return moves;
}

}  // namespace dealproof
