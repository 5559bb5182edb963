// A deal whose tableau fits a machine word, as tables for playing it in either direction.
//
// With drawing at any time, a line is an order of the tableau cards: each pair of neighbours either
// fits, or uses up the stock as far as a card that the second fits on. That reads the same from the
// end, with the cover graph and the stock reversed, so one kind of table describes both.
//
// Slack is the matching bound in a form that two additions keep up. For a set of ranks two apart,
// it is the number of bases next to them less the number of their cards. It never rises along a
// line, and a win needs it to stay at zero or more. Each lane follows one of the tightest sets.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "games/rules/golf.h"
#include "solver/search/golf/lanes.h"

namespace dealproof::golf {

// A bit for each node of the cover graph.
using CardSet = uint64_t;

inline constexpr int kMostPackedCards = 64;

inline CardSet Only(int node) { return CardSet{1} << node; }

using CardWeights = std::array<int, kMostPackedCards>;

// Lanes are unsigned, so a slack of zero is stored as this.
inline constexpr int kNoSlack = 96;

bool CanPack(const GolfInstance& instance);

struct Direction {
  // The cover edges that span the same distance between bits.
  struct EdgeGroup {
    CardSet blockers;
    int distance;
  };

  struct CardFacts {
    CardSet bit;
    CardSet rivals;  // The card can wait while one of these is open.
    size_t lane;     // Its rank, from 0.
    // Just after the card, the slack is that of the tableau before it, plus this, plus stock_slack.
    WideLanes slack = {};
    WideLanes removal_slack = {};  // What the tableau's own slack gains without the card.
  };

  // The cards of `left` that may come next.
  CardSet Open(CardSet left) const {
    CardSet blocked = 0;
    for (const EdgeGroup& edges : edge_groups) {
      blocked |= std::rotl(left & edges.blockers, edges.distance);
    }
    return left & ~blocked;
  }

  std::vector<EdgeGroup> edge_groups;
  std::array<CardFacts, kMostPackedCards> cards;
  CardWeights heights = {};  // Per card: the longest chain of cards that it blocks.

  // Per rank: the draws by which a card of that rank can come next, or one more than the stock
  // has. At the start, and after a card: draws_after[its draws][its rank].
  Lanes first_draws;
  std::vector<std::array<Lanes, kLanes>> draws_after;

  std::vector<WideLanes> stock_slack;  // By draws.
};

struct PackedDeal {
  // For an instance that CanPack, with its stock cut to `stock_size` cards.
  PackedDeal(const GolfInstance& instance, int stock_size);

  int size;
  int stock;
  CardSet all_cards;
  WideLanes tableau_slack;  // Of the whole tableau, without the stock and the foundation.
  int most_open;            // No more cards than this are ever open at once.
  Direction forward;
  Direction backward;
};

}  // namespace dealproof::golf
