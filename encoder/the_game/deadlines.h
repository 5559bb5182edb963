// The paths leave each of the LoneTurns enough ready cards: that is the turn's deadline. Playing
// the cards in the order in which they become ready is best, so that is all that a win needs.
//
//   Stated::waits[card]   when the turn starts, the card is in hand but not ready
//
// One deadline takes a clause for each landing, so all of them make the CNF quadratic. A deadline
// that no choice of paths can miss takes none.
#pragma once

#include <map>
#include <span>
#include <utility>
#include <vector>

#include "encoder/the_game/lone_turns.h"
#include "encoder/the_game/paths.h"

namespace dealproof {

class Deadlines {
 public:
  // Writes the turns, and no deadline yet.
  Deadlines(const TheGameOutlook& deal, const PilePaths& paths, Cnf& cnf);

  void StateAll(Cnf& cnf);
  // States some of those that the model misses, if any. It must have no cycle.
  void StateMissed(const Model& model, Cnf& cnf);

  // For each card, how many cards are drawn when it becomes ready.
  std::vector<int> ReadyTimes(const Model& model) const;
  std::vector<int> TurnLengths(const Model& model) const { return turns_.Lengths(model); }

 private:
  struct Stated {
    int reach = 0;                 // How many of the last cards drawn it looks at.
    std::map<int, Literal> waits;  // By card.
  };

  void FindLatestReadyTimes(Cnf& cnf);
  void TurnFindsReadyCards(int drawn, int reach, Cnf& cnf);
  std::vector<int> CountWaiting(std::span<const int> ready) const;

  const TheGameOutlook& deal_;
  const PilePaths& paths_;
  LoneTurns turns_;
  std::vector<int> latest_;                                   // By card.
  std::vector<std::vector<std::pair<int, Literal>>> unders_;  // By card: its landings.
  std::map<int, Stated> stated_;                              // By the number of cards drawn.
};

}  // namespace dealproof
