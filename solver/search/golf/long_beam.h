// A beam for deals that are too large to pack, such as a few very tall columns. It only finds wins.
//
// Depth-first search cannot undo a poor choice made hundreds of cards ago. This keeps, for each
// number of cards taken, the positions that have drawn least, and that have worn the tableau down
// most evenly, since a column that runs out early leaves fewer cards to choose from.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "games/rules/golf.h"
#include "solver/search/golf/goal.h"

namespace dealproof::golf {

class LongBeam {
 public:
  static constexpr int kFewestCards = 129;  // The other searches serve a smaller tableau well.

  explicit LongBeam(const GolfInstance& instance);

  // Whether the tableau is so narrow that a position is small.
  bool Suits() const;
  size_t Widest(size_t memory) const;

  // The tableau's nodes in the order of a win, if it finds one before the meter stops it.
  std::optional<std::vector<int>> Run(size_t width, NodeMeter& meter) const;

 private:
  struct Position;
  struct Branch;

  void AddBranches(const Position& from, const int* taken, int parent,
                   std::vector<Branch>& branches) const;
  static void KeepBest(std::vector<Branch>& branches, size_t width);

  const GolfInstance& instance_;
  std::vector<std::vector<int>> chains_;  // Nodes, each covering the next.
  std::vector<int> chain_of_;             // These four are by node.
  std::vector<int> depth_in_chain_;
  std::vector<int> heights_;
  std::vector<uint64_t> keys_;
};

}  // namespace dealproof::golf
