// The reference for exact chances: a plain expectimax, which shares nothing with solver/odds.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "games/rules/partial_deal.h"

namespace dealproof::testing {

// Under the best play: the chance of a win, and, played for that alone, the fewest cards left in
// the mean.
struct Prospect {
  double chance = 0;
  double cards_left = 0;
};

// After each legal move, by GolfMove::from.
std::map<int, Prospect> PlainProspects(const GolfInstance& deal,
                                       const std::vector<bool>& face_down);

// Every way in which the hidden cards of a stated position may lie. The `forgotten` cards have been
// played, but the player takes them as unseen.
std::vector<TheGameInstance> LookAlikes(const TheGameInstance& position,
                                        const std::vector<int>& forgotten);

// For one player and those ways: after each legal move, by its card and pile, which are 0 for the
// end of the turn.
std::map<std::pair<int, int>, Prospect> PlainProspects(const std::vector<TheGameInstance>& ways);

}  // namespace dealproof::testing
