// Golf's move rule as every engine reads it: which rank goes on which. The checker does not use it.
#pragma once

#include <span>

#include "games/rules/lists.h"

namespace dealproof {

// The rank "on top" of an empty foundation. Every rank goes on it.
inline constexpr int kEmptyFoundation = 0;

class MoveTable {
 public:
  // A tableau card of `rank` may go on a foundation that shows `top`.
  struct Fit {
    int rank;
    int top;
  };

  // For the ranks 1..`ranks`. No fit is listed twice. `wild` is 0, or the highest rank if every
  // rank goes on it and it goes on every rank that takes any.
  MoveTable(int ranks, std::span<const Fit> fits, int wild = 0);

  int ranks() const { return ranks_; }
  int wild() const { return wild_; }
  int plain_ranks() const { return wild_ == 0 ? ranks_ : ranks_ - 1; }

  // In the order listed.
  std::span<const int> RanksOn(int top) const { return ranks_on_[top]; }
  // kEmptyFoundation, and then in the order listed.
  std::span<const int> TopsFor(int rank) const { return tops_for_[rank]; }

  bool Fits(int rank, int top) const {
    bool fits = top == kEmptyFoundation || top == wild_;
    if (!fits) {
      for (const int on : RanksOn(top)) fits |= on == rank;
    }
    return fits;
  }

  // For reasoning that holds only on a line or a ring of ranks, and must step aside otherwise:
  // whether a card goes only on a neighbouring rank, with the lowest and the highest as neighbours.
  bool neighbours_only() const { return neighbours_but_wild_ && wild_ == 0; }
  // The same, for the ranks below the wild one.
  bool neighbours_but_wild() const { return neighbours_but_wild_; }
  // Whether one of those two goes on the other across the gap.
  bool wraps() const { return wraps_; }

 private:
  int ranks_;
  int wild_;
  Lists ranks_on_;
  Lists tops_for_;
  bool neighbours_but_wild_ = true;
  bool wraps_ = false;
};

}  // namespace dealproof
