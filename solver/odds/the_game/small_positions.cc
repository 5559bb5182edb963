// The Game for the expectimax.

#include <algorithm>

#include "solver/odds/expectimax.h"
#include "solver/odds/the_game/methods.h"

namespace dealproof::odds {
namespace {

// A position is the player to move, the cards played in the turn, the size of the deck, each pile's
// top, how many cards each player holds that have not been looked at, and where each card is. A
// player's new cards are turned up when that player is next to move.
class SmallGame {
 public:
  using Step = TheGameStep;

  explicit SmallGame(const TheGameView& view)
      : view_(view),
        rules_(*view.rules),
        first_owed_(kFirstTop + static_cast<int>(view.tops.size())),
        first_card_(first_owed_ + rules_.players) {
    if (view.unseen_count + std::ssize(view.hand) + view.played >= kUnseen ||
        rules_.players >= kUnseen) {
      throw OutOfEffort(Limit::kMemory);
    }
    for (int card = rules_.cards.lowest; card <= rules_.cards.highest; ++card) {
      if (view.IsUnseen(card) || view.Holds(card)) cards_.push_back(card);
    }
  }

  static bool EndsLine(TheGameStep step) { return step == kEndOfTurn; }

  Packed Start() const {
    Packed position(first_card_);
    position[kPlayer] = view_.player;
    position[kPlayed] = view_.played;
    position[kDeck] = view_.deck;
    for (int player = 0; player < rules_.players; ++player) {
      if (player != view_.player) position[first_owed_ + player] = view_.hand_sizes[player];
    }
    for (const int card : cards_) position.push_back(view_.Holds(card) ? view_.player : kUnseen);
    return position;
  }

  int Expand(const Packed& position, std::vector<Branch<TheGameStep>>& branches) const {
    const int player = position[kPlayer];
    int cards_left = position[kDeck];
    for (int p = 0; p < rules_.players; ++p) cards_left += SizeOfHand(position, p);
    if (position[first_owed_ + player] > 0) {
      AddTurningUp(position, branches);
    } else if (cards_left > 0) {
      AddSteps(position, branches);
    }
    return cards_left;
  }

 private:
  enum { kPlayer, kPlayed, kDeck, kFirstTop };
  enum { kUnseen = 254, kOnAPile };

  int SizeOfHand(const Packed& position, int player) const {
    return position[first_owed_ + player] +
           static_cast<int>(std::count(position.begin() + first_card_, position.end(), player));
  }

  void AddTurningUp(const Packed& position, std::vector<Branch<TheGameStep>>& branches) const {
    for (size_t at = first_card_; at < position.size(); ++at) {
      if (position[at] != kUnseen) continue;
      Packed& after = branches.emplace_back(Branch<TheGameStep>{position, {}, 1}).after;
      after[at] = position[kPlayer];
      --after[first_owed_ + position[kPlayer]];
    }
  }

  void AddSteps(const Packed& position, std::vector<Branch<TheGameStep>>& branches) const {
    const int player = position[kPlayer];
    const int held = SizeOfHand(position, player);
    const int at_start = held + position[kPlayed];
    const bool exactly = rules_.play_rule == PlayRule::kExactly;
    const int most = exactly ? std::min(rules_.play, at_start) : at_start;
    for (int c = 0; position[kPlayed] < most && c < std::ssize(cards_); ++c) {
      for (int pile = 0; position[first_card_ + c] == player && pile < std::ssize(view_.tops);
           ++pile) {
        const int top = position[kFirstTop + pile];  // 0 while the pile is as the view has it.
        if (!rules_.piles[pile].Accepts(cards_[c], top == 0 ? view_.tops[pile] : cards_[top - 1])) {
          continue;
        }
        Packed& after =
            branches.emplace_back(Branch<TheGameStep>{position, {cards_[c], pile}}).after;
        after[first_card_ + c] = kOnAPile;
        after[kFirstTop + pile] = c + 1;
        ++after[kPlayed];
      }
    }
    const int least = position[kDeck] == 0 ? rules_.endgame_minimum : rules_.play;
    if (position[kPlayed] < std::min(least, most)) return;
    Packed& after = branches.emplace_back(Branch<TheGameStep>{position, kEndOfTurn}).after;
    const int drawn = std::min<int>(rules_.hand - held, position[kDeck]);
    after[first_owed_ + player] = drawn;
    after[kDeck] -= drawn;
    after[kPlayed] = 0;
    do {
      after[kPlayer] = (after[kPlayer] + 1) % rules_.players;
    } while (SizeOfHand(after, after[kPlayer]) == 0);
  }

  const TheGameView& view_;
  const TheGameRules& rules_;
  int first_owed_;
  int first_card_;
  std::vector<int> cards_;
};

}  // namespace

void JudgeByExpectimax(const TheGameView& view, Effort& effort, TheGameJudgment& judgment) {
  const SmallGame model(view);
  Expectimax(model, effort).Judge(judgment);
}

}  // namespace dealproof::odds
