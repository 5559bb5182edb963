// DAG path cover to The Game with one pile for each path: Theorem 3 of the paper on The Game.
//
// The deck is in order: hand - play trash cards, a card for each vertex in topological order, and a
// sentinel for each pile. Every pile's transition graph holds the DAG. Pile i starts only with the
// first vertex of path i, and sentinel i goes only there, on the last vertex. So in a win the piles
// are the paths. The trash is a chain on the last sentinel, and fills the hand until then.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/reductions/reduction.h"

namespace dealproof {

// Are there disjoint paths, one between each pair of `ends`, that cover the vertices 1..vertices?
struct DagPathCover {
  int vertices = 0;
  std::vector<Edge> edges;
  std::vector<Edge> ends;
};

using PathCover = std::vector<std::vector<int>>;  // In the order of DagPathCover::ends.

// "p dag VERTICES EDGES PATHS", then "e FROM TO" for each edge and "t FROM TO" for each path.
DagPathCover ReadDagPathCover(std::string_view utf8, const InstanceLimits& limits = {});
std::string WriteDagPathCover(const DagPathCover& problem);

// One path to a line.
PathCover ReadPathCover(std::string_view utf8, const DagPathCover& problem);

// Random paths and as many edges again. Plant::kNo hides paths + 1 vertices of which no path can
// hold two, and Plant::kNothing shuffles the paths' last vertices.
Generated<DagPathCover, PathCover> RandomDagPathCover(int vertices, int paths, Plant plant,
                                                      uint64_t seed,
                                                      const InstanceLimits& limits = {});

struct HandAndPlay {
  int hand = 2;
  int play = 1;
};

class DagPathCoverReduction {
 public:
  explicit DagPathCoverReduction(DagPathCover problem, HandAndPlay turn = {},
                                 const InstanceLimits& limits = {});

  const TheGameInstance& instance() const { return instance_; }
  TheGamePlayOrder Forward(const PathCover& paths) const;
  PathCover Backward(const TheGamePlayOrder& moves) const;

 private:
  TheGameInstance Deal(HandAndPlay turn, const InstanceLimits& limits) const;
  void CheckCover(const PathCover& paths) const;
  int CardOf(int vertex) const { return trash_ + 1 + position_[vertex]; }
  int Sentinel(int path) const { return trash_ + problem_.vertices + 1 + path; }

  DagPathCover problem_;
  int trash_;
  std::vector<int> order_;     // The vertices, each after those that lead to it.
  std::vector<int> position_;  // Per vertex: its index in order_.
  TheGameInstance instance_;
};

}  // namespace dealproof
