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

template <int kWords>
using RankLanes = Lanes<kVectorBytes * kWords>;
template <int kWords>
using Slack = Lanes<2 * kVectorBytes * kWords>;

// Lanes are unsigned, so a slack of zero is stored as this.
inline constexpr int kNoSlack = 96;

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

  // The cards of `left` that may come next.
  CardSet<kWords> Open(const CardSet<kWords>& left) const {
    CardSet<kWords> blocked = {};
    for (const EdgeGroup& edges : edge_groups) {
      blocked = blocked | (left & edges.blockers).Rotated(edges.distance);
    }
    return left & ~blocked;
  }

  static size_t Row(size_t draws, size_t lane) { return draws * kVectorBytes * kWords + lane; }

  std::vector<EdgeGroup> edge_groups;
  std::vector<CardFacts> cards;

  // Per rank: the draws by which a card of that rank can come next, or one more than the stock
  // has. At the start, and after a card, in the Row of its draws and its lane.
  RankLanes<kWords> first_draws;
  std::vector<RankLanes<kWords>> draws_after;

  std::vector<Slack<kWords>> stock_slack;  // By draws.
};

template <int kWords>
struct PackedDeal {
  // With the stock cut to `stock_size` cards.
  PackedDeal(const GolfInstance& instance, int stock_size);

  // About what the constructor allocates.
  static size_t Bytes(const GolfInstance& instance, int stock_size) {
    return 2 * (instance.size() * sizeof(typename Direction<kWords>::CardFacts) +
                Direction<kWords>::Row(stock_size + 1, 0) * sizeof(RankLanes<kWords>));
  }

  int size;
  int stock;
  int most_open;  // No more cards than this are ever open at once.
  CardSet<kWords> all_cards = {};
  Slack<kWords> tableau_slack;  // Of the whole tableau, without the stock and the foundation.
  Direction<kWords> forward;
  Direction<kWords> backward;
};

}  // namespace dealproof::golf
