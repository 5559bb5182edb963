// A deal whose tableau fits one or two machine words, as tables for playing it in either direction.
//
// With drawing at any time, a line is an order of the tableau cards: each pair of neighbours either
// fits, or uses up the stock as far as a card that the second fits on. That reads the same from the
// end, with the cover graph and the stock reversed, so one kind of table describes both.
//
// Slack is the matching bound in a form that two additions keep up. For a chain of ranks two apart,
// it is the number of bases next to them less the number of their cards. It never rises along a
// line, and a win needs it to stay at zero or more. Each lane follows one of the tightest chains.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "games/rules/golf.h"
#include "solver/search/golf/card_set.h"
#include "solver/search/lanes.h"

namespace dealproof::golf {

// The layered search is compiled for one word and for two. Each holds 64 cards and 16 ranks.
inline constexpr int kMostWords = 2;

// 0 if the instance cannot be packed.
int WordsToPack(const GolfInstance& instance);

template <int kWords, typename Instructions = Portable>
using RankLanes = Lanes<kVectorBytes * kWords, Instructions>;
template <int kWords, typename Instructions = Portable>
using Slack = Lanes<kVectorBytes * kWords * kWords, Instructions>;

// Lanes are unsigned, so a slack of zero is stored as this.
inline constexpr int kNoSlack = 96;

// A tableau with 1 more slack than a line must keep can take any card by any draws. A lane's need
// is how far it falls short of that. A need past these counts as the last, which only prunes less.
inline constexpr int kNeeds = 32;

template <int kWords>
struct Direction {
  // The cover edges that span the same distance between nodes.
  struct EdgeGroup {
    CardSet<kWords> blockers;
    int distance;
  };

  struct CardFacts {
    CardSet<kWords> only;    // The set of just this card.
    CardSet<kWords> rivals;  // The card can wait while one of these is open.
    size_t lane;             // Its rank, from 0.
    int height;              // The longest chain of cards that it blocks.
    // Just after the card, the slack is that of the tableau before it, plus this, plus stock_slack.
    Slack<kWords> slack;
    Slack<kWords> removal_slack;  // What the tableau's own slack gains without the card.
  };

  // For each of some tableaus, the cards that may come next.
  void FindOpen(const CardSet<kWords>* left, size_t count, CardSet<kWords>* open) const {
    const CardSet<kWords>* unblocked = left;
    for (const EdgeGroup edges : edge_groups) {
      for (size_t i = 0; i < count; ++i) {
        open[i] = unblocked[i] & ~(left[i] & edges.blockers).Rotated(edges.distance);
      }
      unblocked = open;
    }
    if (unblocked == left) std::copy_n(left, count, open);
  }

  static size_t Row(size_t draws, size_t lane) { return draws * kVectorBytes * kWords + lane; }

  std::vector<EdgeGroup> edge_groups;
  std::vector<CardFacts> cards;
  CardSet<kWords> with_rivals = {};

  // Per rank: the draws by which a card of that rank can come next, or one more than the stock
  // has. At the start, and after a card, in the Row of its draws and its lane.
  RankLanes<kWords> first_draws;
  std::vector<RankLanes<kWords>> draws_after;

  std::vector<Slack<kWords>> stock_slack;  // By draws.

  // By lane of slack and then by need. Per rank: the fewest draws that leave too little slack.
  std::array<RankLanes<kWords>, sizeof(Slack<kWords>) * kNeeds> too_many_draws;
  Slack<kWords> most_need;  // The table ends here.
};

template <int kWords>
struct PackedDeal {
  // With the stock cut to `stock_size` cards.
  PackedDeal(const GolfInstance& instance, int stock_size);

  // About what it takes, with what the constructor allocates.
  static size_t Bytes(const GolfInstance& instance, int stock_size) {
    return sizeof(PackedDeal) +
           2 * (instance.size() * (sizeof(typename Direction<kWords>::CardFacts) +
                                   (kWords - 1) * 2 * sizeof(Slack<kWords>)) +
                Direction<kWords>::Row(stock_size + 1, 0) * sizeof(RankLanes<kWords>));
  }

  // The cards of the ranks whose lanes have a bit.
  CardSet<kWords> CardsOf(uint32_t lanes) const {
    CardSet<kWords> cards = {};
#pragma GCC unroll 4
    for (size_t i = 0; i < of_eight_ranks.size(); ++i) {
      cards = cards | of_eight_ranks[i][lanes >> 8 * i & 255];
    }
    return cards;
  }

  // Before any card is taken.
  Slack<kWords> whole_slack() const { return tableau_slack + backward.stock_slack[0]; }

  int size;
  int stock;
  int most_open;  // No more cards than this are ever open at once.
  CardSet<kWords> all_cards = {};
  Slack<kWords> tableau_slack;  // Of the whole tableau, without the stock and the foundation.
  std::array<std::array<CardSet<kWords>, 256>, 2 * kWords> of_eight_ranks;
  // With two words: what each subset of the first four cards adds to the slack, and so on.
  std::vector<std::array<Slack<kWords>, 16>> slack_of_four_cards;
  Direction<kWords> forward;
  Direction<kWords> backward;
};

}  // namespace dealproof::golf
