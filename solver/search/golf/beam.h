// What a beam of the layered search likes, and when it runs. None of this can change a verdict.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "games/rules/golf.h"
#include "solver/search/golf/packed_deal.h"

namespace dealproof::golf {

// In points, of which a draw costs kDrawCost.
struct Taste {
  static constexpr int kDrawCost = 52;

  // A chain wants so much slack to spare, and with none at all it wants so much more.
  int slack_wanted;
  int without_slack;
  int cost_of_want;

  // For being rid of a card:
  int blocking;       // If it blocks another.
  int height;         // For each card of the longest chain that it blocks.
  int gap;            // For each rank between it and the card that it blocks.
  int rank_heights;   // For each card of those chains, summed over its rank.
  int target;         // If the frontier that the beam heads for has not taken it.
  int failure;        // If the last beam from this end was left with it.
  int other_failure;  // If the last one from the other end was.

  // The next beam is due when the smaller frontier has one node for every so many that the beam may
  // have in all its layers.
  size_t lead;
  size_t first_width;
};

const Taste& TasteFor(const GolfInstance& instance);

struct Beam {
  const Taste& taste;
  size_t width;              // The most branches that it follows from one layer to the next.
  std::vector<int> weights;  // How much it likes to be rid of each card.
};

template <int kWords>
std::vector<int> FirstWeights(const GolfInstance& instance, const PackedDeal<kWords>& deal,
                              const Direction<kWords>& direction);

// By card: how many of 256 tableaus would still have it, by a sample of these.
template <int kWords>
std::vector<int> SharesLeft(std::span<const CardSet<kWords>> tableaus, int cards);

inline void AddShares(std::span<const int> shares, int most, std::vector<int>& weights) {
  for (size_t card = 0; card < shares.size(); ++card) weights[card] += shares[card] * most / 256;
}

}  // namespace dealproof::golf
