// A lower bound on the cards that any line leaves, for any number of ranks.
//
// Every tableau card that is played lands on a card of its own, one rank away: another tableau
// card, the top of the foundation, or a card of the stock. By Hall's theorem, the number of cards
// that no such matching can serve is the largest excess, over sets of ranks, of their cards over
// the bases next to them. Ranks two apart share a base rank, so in steps of two they form a ring,
// and the best set on a ring is the trace of a product of 2x2 max-plus matrices, one for each rank.
// A tree of partial products makes an update logarithmic.
//
// A wild card, like an empty foundation, is one more base for every set, so it lowers the largest
// excess by one. It needs a base itself, but leaving it out of the sets can only weaken the bound.
//
// All this needs a table in which, but for wild cards, only neighbouring ranks fit. Under any other
// the bound is 0.
#pragma once

#include <array>
#include <vector>

#include "games/rules/golf.h"

namespace dealproof::golf {

class MatchingBound {
 public:
  // For the start of the deal, with a stock cut to `draws` cards.
  MatchingBound(const GolfInstance& instance, int draws);

  // Cards of the tableau.
  void AddCards(int rank, int count);
  // Cards that something may yet land on, or an empty foundation.
  void AddBases(int rank, int count);

  int CardsLeft() const;

 private:
  // [a][b]: the best excess of a stretch whose last rank is in the set if b, and which follows a
  // rank that is in the set if a.
  using Matrix = std::array<std::array<int, 2>, 2>;

  struct Leaf {
    int cards = 0;
    int bases = 0;  // Of the rank below, which this rank shares with the one before it in the ring.
    int node = 0;
  };

  Leaf& LeafOf(int rank) { return leaves_[rank >= modulus_ ? rank - modulus_ : rank]; }
  bool TakesAny(int rank) const { return rank == kEmptyFoundation || rank == wild_; }
  void Update(const Leaf& leaf);

  bool applies_;
  int wild_;
  int dead_rank_;
  int modulus_;  // Without wrap, ranks that no card has close the ring.
  int bases_for_any_ = 0;
  std::vector<Leaf> leaves_;
  std::vector<Matrix> tree_;  // An even modulus makes two rings: the root's two children.
};

}  // namespace dealproof::golf
