// What the encodings of The Game know of a position before they write a clause. Cards are the
// indices of those not yet played: the hands first, and then the deck in the order drawn.
#pragma once

#include <span>
#include <vector>

#include "encoder/cnf.h"
#include "games/rules/the_game_position.h"

namespace dealproof {

class TheGameOutlook {
 public:
  static constexpr int kNoCard = -1;

  struct Placement {
    int card;
    int pile;
  };

  TheGameOutlook(const TheGameInstance& instance, Cnf& cnf);

  const TheGameRules& rules() const { return rules_; }
  const TheGamePosition& start() const { return start_; }
  int cards() const { return static_cast<int>(numbers_.size()); }
  int piles() const { return static_cast<int>(rules_.piles.size()); }
  int cards_in_hands() const { return static_cast<int>(holders_.size()); }
  int cards_in_deck() const { return cards() - cards_in_hands(); }

  int number(int card) const { return numbers_[card]; }
  int CardNumbered(int number) const;                    // kNoCard if played, or not in the deal.
  int holder(int card) const { return holders_[card]; }  // Of a card that is in a hand.
  // How many cards must be drawn for this one to be in a hand.
  int draws_for(int card) const {
    return card < cards_in_hands() ? 0 : card - cards_in_hands() + 1;
  }

  // The cards that some chain of cards can bring onto the pile; by height if it is monotone.
  std::span<const int> candidates(int pile) const { return candidates_[pile]; }

  // On a monotone pile, a card's number with the sign that makes the pile ascend.
  int Height(int card, int pile) const { return Sign(pile) * number(card); }
  int CardAtHeight(int height, int pile) const { return CardNumbered(Sign(pile) * height); }
  int StartHeight(int pile) const;  // For an empty pile, below every card.

  // The placements as moves. Turns take the stated numbers of them, and then as many as they may.
  TheGamePlayOrder Moves(std::span<const Placement> placements,
                         std::span<const int> turn_lengths) const;

 private:
  int Sign(int pile) const { return rules_.piles[pile].kind == PileKind::kDescending ? -1 : 1; }
  std::vector<int> MonotoneCandidates(int pile) const;
  std::vector<int> GraphCandidates(int pile) const;

  const TheGameRules& rules_;
  TheGamePosition start_;
  std::vector<int> numbers_;
  std::vector<int> holders_;
  std::vector<int> card_numbered_;  // From the lowest number.
  std::vector<std::vector<int>> candidates_;
};

}  // namespace dealproof
