// The Game on monotone piles, with no variable for a move. Once each card has a pile, the order on
// each pile is known, and a card is held until those before it are played. The deal is won if no
// turn leaves too many cards held. Described for an ascending pile, beside PileChoice:
//
//   Gone(card, turn)   the card is not held after that turn; for a lone player, it is ready
//   Jump::made         a card v lands on v + jump; the heights v..v + jump are the jump's range
//   Side::after        the card follows this jump, or a later one whose range holds the card
//   Side::before       the card precedes this jump, or an earlier one whose range holds the card
//
// A pile ascends between its jumps, and makes them in the order in which their cards are drawn,
// except that a jump may wait to follow on from another, as in 50, 40, 30. It never lands more than
// one jump below an earlier landing. Turns keep to the Schedule, and the request may limit how long
// a card is held. So a model is a win, but having none proves nothing.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "encoder/the_game/lone_turns.h"
#include "encoder/the_game/pile_choice.h"
#include "encoder/the_game/schedule.h"

namespace dealproof {

class Holding {
 public:
  Holding(const TheGameOutlook& deal, const PileChoice& piles, int hold_limit, Cnf& cnf);

  TheGamePlayOrder Decode(const Model& model) const;

  // No later than this, counted from 0, does Decode play the card.
  int LastMove(int card) const;

  // The order on the piles: `card` is played after `earlier`, unless one of the literals holds.
  using Wait = std::function<void(int card, int earlier, std::span<const Literal> unless)>;
  void ForEachWait(const Wait& wait) const;

 private:
  struct Jump {
    int low;  // The heights of its range.
    int high;
    std::pair<int, int> place;  // In the pile's order: a turn, and then a height.
    Literal made;
  };

  struct Side {
    int jump;
    Literal after;
    Literal before;
  };

  Literal Gone(int card, int turn) const {
    return gone_[card].By(schedule_.TurnsOf(schedule_.owner[card], turn) - 1);
  }
  int LastTurn(int card) const {
    return schedule_.turns_of[schedule_.owner[card]][gone_[card].last()];
  }

  void CardsAreHeldForALimitedTime(Cnf& cnf);
  void HandsHoldNoMoreThanTheyKeep(Cnf& cnf) const;
  void JumpsJoinTwoCardsOfThePile(int pile, Cnf& cnf);
  void JumpsStayNearEarlierOnes(int pile, Cnf& cnf) const;
  void CardTakesASideOfEachJump(int card, int pile, Cnf& cnf);
  void ForEachWaitOn(int pile, const Wait& wait) const;
  void CardsAreHeldWhileTheyWait(Cnf& cnf) const;
  std::vector<int> OrderOn(int pile, const Model& model) const;

  const TheGameOutlook& deal_;
  const PileChoice& piles_;
  Schedule schedule_;
  int hold_limit_;  // In the turns of the schedule.
  std::optional<LoneTurns> alone_;
  std::vector<Ladder> gone_;              // By card, over its owner's turns.
  std::vector<std::vector<Jump>> jumps_;  // By pile, in the order made.
  // By pile, then in the order of its candidates: the jumps whose range holds the card.
  std::vector<std::vector<std::vector<Side>>> sides_;
};

}  // namespace dealproof
