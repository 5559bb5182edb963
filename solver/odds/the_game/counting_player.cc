#include "solver/odds/the_game/counting_player.h"

#include <algorithm>
#include <climits>
#include <set>

namespace dealproof::odds {
namespace {

constexpr int kCardsPerSlip = 8;  // One in this many is thought to cost a card more.
constexpr int kHeldNoticed = 16;  // Of those next in a pile's direction.

class Counter {
 public:
  Counter(const TheGameView& view, Effort& effort, Random* slips)
      : view_(view),
        effort_(effort),
        slips_(slips),
        tops_(view.tops),
        hand_(view.hand.begin(), view.hand.end()) {
    effort.Spend(hand_.size());
  }

  std::vector<TheGameStep> Turn() {
    std::vector<TheGameStep> steps;
    int played = view_.played;
    for (; played < view_.TurnMaximum(); ++played) {
      // Past the minimum, a card must cost nothing, unless it could never be replaced.
      const bool eager = played < view_.TurnMinimum() || view_.hidden() == 0;
      least_cost_ = eager ? INT_MAX : 1;
      best_ = kEndOfTurn;
      for (int pile = 0; pile < std::ssize(tops_); ++pile) {
        view_.rules->piles[pile].kind == PileKind::kGraph ? LookAtGraph(pile) : LookAlong(pile);
      }
      if (best_ == kEndOfTurn) break;
      hand_.erase(tops_[best_.pile] = best_.card);
      steps.push_back(best_);
    }
    if (played >= view_.TurnMinimum() && std::ssize(steps) < view_.cards_left()) {
      steps.push_back(kEndOfTurn);
    }
    return steps;
  }

 private:
  bool Unplayed(int card) const { return view_.IsUnseen(card) || hand_.contains(card); }

  void Offer(TheGameStep step, int cost) {
    if (slips_ && slips_->OneIn(kCardsPerSlip)) ++cost;
    if (cost < least_cost_) best_ = step;
    least_cost_ = std::min(least_cost_, cost);
  }

  int RoomOf(const Pile& pile, int top) const {
    const std::span<const Edge> edges = pile.EdgesFrom(top);
    effort_.Spend(1 + edges.size());
    return static_cast<int>(std::ranges::count_if(edges, [&](Edge e) { return Unplayed(e.to); }));
  }

  void LookAtGraph(int index) {
    const Pile& pile = view_.rules->piles[index];
    const int room = RoomOf(pile, tops_[index]);
    for (const Edge edge : pile.EdgesFrom(tops_[index])) {
      if (hand_.contains(edge.to)) Offer({edge.to, index}, room - 1 - RoomOf(pile, edge.to));
    }
  }

  // A card that the hand can follow with a jump is counted together with that jump.
  void LookAlong(int index) {
    const Pile& pile = view_.rules->piles[index];
    const CardRange cards = view_.rules->cards;
    const int way = pile.kind == PileKind::kAscending ? 1 : -1;
    const int top = tops_[index] != kEmptyPile ? tops_[index]
                    : way > 0                  ? cards.lowest - 1
                                               : cards.highest + 1;
    const auto jumps_from = [&](int card) {
      return pile.jump > 0 && hand_.contains(card - way * pile.jump);
    };
    if (tops_[index] != kEmptyPile && jumps_from(top)) {
      Offer({top - way * pile.jump, index}, -pile.jump);
    }
    int passed = 0;
    int held = 0;
    for (int card = top + way;
         cards.contains(card) && held < kHeldNoticed && passed - pile.jump < least_cost_;
         card += way) {
      effort_.Spend(1);
      if (!view_.IsUnseen(card) && !hand_.contains(card)) continue;
      if (!view_.IsUnseen(card)) {
        Offer({card, index}, passed - (jumps_from(card) ? pile.jump / 2 : 0));
        ++held;
      }
      ++passed;
    }
  }

  const TheGameView& view_;
  Effort& effort_;
  Random* slips_;
  std::vector<int> tops_;
  std::set<int> hand_;
  TheGameStep best_;
  int least_cost_ = 0;
};

}  // namespace

std::vector<TheGameStep> CountedTurn(const TheGameView& view, Effort& effort, Random* slips) {
  return Counter(view, effort, slips).Turn();
}

}  // namespace dealproof::odds
