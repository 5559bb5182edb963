// Deals in which the user has left cards unseen. Stand-ins take their places, so that the deal is
// validated like any other. A verdict on it would be one on another deal, so readers make stand-ins
// only for a caller that asks for them, to give to advice or to a simulation.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "games/rules/draft.h"
#include "games/rules/random.h"

namespace dealproof {

enum class UnseenCards { kRefused, kAllowed };

// The Game's counterpart of kUnseenCard.
inline constexpr int kUnseenNumber = 0;

// Which cards of an instance are stand-ins.
struct StandIns {
  std::set<Spot> spots;  // Golf.
  // The Game: every card that is neither shown nor gone, ascending. Those of them that are in no
  // hand and not in the deck count as played, but the player does not know which they are.
  std::vector<int> cards;

  bool empty() const { return spots.empty() && cards.empty(); }
};

// These replace each unseen card by one that is neither shown nor gone. They throw InputError.
StandIns PutStandIns(const Draft& draft, GolfCards& cards, const InstanceLimits& limits);
StandIns PutStandIns(const Draft& draft, TheGameStart& start, TheGameDeck& deck,
                     std::span<const int> gone, const InstanceLimits& limits);

// The cards as the user stated them.
GolfCards WithoutStandIns(GolfCards cards, const StandIns& stand_ins);

struct PartialDeal {
  Instance instance;
  StandIns stand_ins;
  bool face_down = false;  // Golf: covered cards lie so, unless the deal says otherwise.

  // The same with the stand-ins shuffled anew.
  Instance Shuffled(Random& random) const;

  // Golf: for each node, whether the player cannot see it while it is covered.
  std::vector<bool> FaceDownNodes() const;
  // Golf: the deal in which unseen cards of the stock are those that the moves drew.
  PartialDeal WithDrawsOf(const GolfPlayOrder& moves) const;
};

// The Game: the cards of `stand_ins` that this instance of the deal takes as played.
std::vector<int> ForgottenCards(const TheGameInstance& deal, const StandIns& stand_ins);

}  // namespace dealproof
