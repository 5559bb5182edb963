// Which card goes on which, as the two checkers read it from the stated rules. No engine uses this.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "games/rules/golf.h"
#include "games/rules/the_game.h"

namespace dealproof::checker {

// The ranks on either side of this one. 0 where there is none.
inline std::array<int, 2> RanksBeside(const GolfRules& rules, int rank) {
  const bool wrap = rules.wrap && rules.ranks > 1;
  return {rank > 1 ? rank - 1 : (wrap ? rules.ranks : 0),
          rank < rules.ranks ? rank + 1 : (wrap ? 1 : 0)};
}

// Whether nothing from the tableau goes on this rank.
inline bool IsDeadKing(const GolfRules& rules, int rank) {
  return rules.dead_king && rank == rules.ranks;
}

inline bool MayFollow(const Pile& pile, std::optional<int> top, int card) {
  switch (pile.kind) {
    case PileKind::kAscending:
      return !top || card > *top || card + pile.jump == *top;
    case PileKind::kDescending:
      return !top || card < *top || card - pile.jump == *top;
    case PileKind::kGraph:
      return std::binary_search(pile.edges.begin(), pile.edges.end(), Edge{top.value_or(0), card});
  }
  return false;
}

}  // namespace dealproof::checker
