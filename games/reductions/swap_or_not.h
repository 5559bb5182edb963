// Swap or not to DAG path cover, and so to The Game: Lemma 4 of the paper on The Game.
//
// The DAG has a vertex for each place after each number of swaps. Edges lead straight on, and also
// across between the two places of a swap. Disjoint paths take both of those edges or neither, so
// they trace the elements through one choice of swaps.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/reductions/dag_path_cover.h"

namespace dealproof {

// Element i starts in place i. Can some of the swaps of two places, made in order, bring every
// element i to place target[i - 1]? Elements and places count from 1.
struct SwapOrNot {
  std::vector<Edge> swaps;
  std::vector<int> target;

  int elements() const { return static_cast<int>(target.size()); }
};

using SwapChoices = std::vector<bool>;  // Per swap: whether it is made.

// "p swap ELEMENTS SWAPS", then "s A B" for each swap and "t" with the target.
SwapOrNot ReadSwapOrNot(std::string_view utf8, const InstanceLimits& limits = {});
std::string WriteSwapOrNot(const SwapOrNot& problem);

// A 0 or a 1 for each swap.
SwapChoices ReadSwapChoices(std::string_view utf8, const SwapOrNot& problem);

// Plant::kNo exchanges two places of a reachable target, and tries all choices to be sure that the
// result is out of reach, so it takes at most 40 swaps. Plant::kNothing has a uniform target.
Generated<SwapOrNot, SwapChoices> RandomSwapOrNot(int elements, int swaps, Plant plant,
                                                  uint64_t seed, const InstanceLimits& limits = {});

// Place i after j swaps is vertex j * elements + i.
DagPathCover ToDagPathCover(const SwapOrNot& problem, const InstanceLimits& limits = {});

class SwapOrNotReduction {
 public:
  explicit SwapOrNotReduction(SwapOrNot problem, HandAndPlay turn = {},
                              const InstanceLimits& limits = {});

  const TheGameInstance& instance() const { return paths_.instance(); }
  TheGamePlayOrder Forward(const SwapChoices& choices) const;
  SwapChoices Backward(const TheGamePlayOrder& moves) const;

 private:
  SwapOrNot problem_;
  DagPathCoverReduction paths_;
};

}  // namespace dealproof
