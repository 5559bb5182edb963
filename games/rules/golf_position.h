// Golf played one move at a time, plainly. Engines use it where speed does not matter; the replay
// checker never does.
#pragma once

#include <span>
#include <vector>

#include "games/rules/golf.h"

namespace dealproof {

// A step is a node of the cover graph, or this.
inline constexpr int kDrawStep = -1;

class GolfPosition {
 public:
  explicit GolfPosition(const GolfInstance& instance);

  int cards_left() const { return cards_left_; }
  int drawn() const { return drawn_; }
  int top() const { return top_; }
  bool played(int node) const { return covering_[node] == kPlayed; }
  bool exposed(int node) const { return covering_[node] == 0; }

  // The nodes that may be played now, then kDrawStep if drawing is allowed. Empty once won.
  std::vector<int> LegalSteps() const;

  // Makes a legal step, and returns it as a move.
  GolfMove Step(int step);

 private:
  static constexpr int kPlayed = -1;

  const GolfInstance* instance_;
  std::vector<int> covering_;  // Per node: how many cards still lie on it, or kPlayed.
  int cards_left_;
  int drawn_ = 0;
  int top_;
};

// The steps as moves, cut after the one that empties the tableau.
GolfPlayOrder ToPlayOrder(const GolfInstance& instance, std::span<const int> steps);

}  // namespace dealproof
