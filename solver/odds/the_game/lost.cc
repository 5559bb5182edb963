// Two proofs that a position of The Game has no chance, whatever the hidden cards are.
//
// The turn cannot be finished: the player draws only after it, so the hand alone decides that.
//
// Or a card is stranded. Let a pile use every card that is held or unseen, as often as it likes. A
// card that it cannot reach even so, it will never take. With 30 on an ascending pile, 24 is within
// reach if 34 is still there to jump back from, and then so is 19 if 29 is. The game is lost if no
// pile can reach some held card, or if fewer unseen cards are within reach than there are hidden
// ones.

#include <algorithm>

#include "solver/odds/the_game/methods.h"

namespace dealproof::odds {
namespace {

bool CanFinishTurn(const TheGameView& view, Effort& effort) {
  if (view.played >= view.TurnMinimum()) return true;
  effort.Spend(4 + view.hand.size() * view.tops.size());
  return std::ranges::any_of(view.LegalSteps(), [&](TheGameStep step) {
    effort.Spend(4 + view.unseen.size() / 64);
    TheGameView after = view;
    after.Play(step);
    return CanFinishTurn(after, effort);
  });
}

class Reach {
 public:
  Reach(const TheGameView& view, Effort& effort) : view_(view), reached_(view.unseen.size()) {
    for (size_t p = 0; p < view.tops.size(); ++p) {
      const Pile& pile = view.rules->piles[p];
      effort.Spend(1 + reached_.size() / 8 + pile.edges.size());
      pile.kind == PileKind::kGraph ? FollowEdges(pile, view.tops[p])
                                    : FollowJumps(pile, view.tops[p]);
    }
  }

  bool Has(int card) const { return reached_[card - view_.rules->cards.lowest]; }

 private:
  bool Unplayed(int card) const { return view_.IsUnseen(card) || view_.Holds(card); }

  void FollowEdges(const Pile& pile, int top) {
    std::vector<bool> found(reached_.size());
    for (std::vector<int> open = {top}; !open.empty();) {
      const int from = open.back();
      open.pop_back();
      for (const Edge edge : pile.EdgesFrom(from)) {
        const int index = edge.to - view_.rules->cards.lowest;
        if (found[index] || !Unplayed(edge.to)) continue;
        found[index] = reached_[index] = true;
        open.push_back(edge.to);
      }
    }
  }

  void FollowJumps(const Pile& pile, int top) {
    const CardRange cards = view_.rules->cards;
    const int way = pile.kind == PileKind::kAscending ? 1 : -1;
    // The pile reaches this card and all beyond it.
    int first = top != kEmptyPile ? top : way > 0 ? cards.lowest : cards.highest;
    for (int card = first - way; cards.contains(card) && (first - card) * way <= pile.jump;
         card -= way) {
      const int from = card + way * pile.jump;
      if (Unplayed(card) && (from == top || Unplayed(from))) first = card;
    }
    for (int card = first; cards.contains(card); card += way) reached_[card - cards.lowest] = true;
  }

  const TheGameView& view_;
  std::vector<bool> reached_;
};

}  // namespace

bool IsProvedLost(const TheGameView& view, Effort& effort) {
  const Reach reach(view, effort);
  int within_reach = 0;
  for (int card = view.rules->cards.lowest; card <= view.rules->cards.highest; ++card) {
    within_reach += view.IsUnseen(card) && reach.Has(card) ? 1 : 0;
  }
  if (within_reach < view.hidden()) return true;
  if (!std::ranges::all_of(view.hand, [&](int card) { return reach.Has(card); })) return true;
  constexpr int kLongestTurnTried = 64;
  return view.TurnMinimum() - view.played <= kLongestTurnTried && !CanFinishTurn(view, effort);
}

}  // namespace dealproof::odds
