// Hamiltonian path to The Game with one pile: Theorem 2 of the paper on The Game.
//
// Card v is vertex v, all of them start in the hand, and the pile's transition graph is the graph.
// Only the first vertex goes on the empty pile. The rest of the deck is a chain that starts on the
// last vertex and leads nowhere else, so a win plays that vertex last and all others before it.
//
// A cycle is a path that ends at one more vertex, a twin of the first, which has its incoming
// edges.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/reductions/reduction.h"

namespace dealproof {

// Is there a path from `from` to `to` that visits each of the vertices 1..vertices once? Or,
// with `cycle`, one that comes back to `from`?
struct HamiltonianPath {
  int vertices = 0;
  std::vector<Edge> edges;
  bool directed = false;
  int from = 1;
  int to = 0;
  bool cycle = false;
  bool posed_as_cycle = false;  // By its file, whatever is asked.
};

using VertexPath = std::vector<int>;

// Reads DIMACS or TSPLIB HCP text, with a path wanted from the first vertex to the last. The graph
// is directed if it is given by arcs.
HamiltonianPath ReadGraph(std::string_view utf8, const InstanceLimits& limits = {});
std::string WriteGraph(const HamiltonianPath& problem);

// Reads a list of vertices or a TSPLIB tour. A cycle in which the two ends are neighbours is opened
// between them.
VertexPath ReadVertexPath(std::string_view utf8, const HamiltonianPath& problem);

// An undirected graph with the path wanted from 1 to `vertices`. Plant::kNo joins two halves at a
// single vertex and puts both ends in one half.
Generated<HamiltonianPath, VertexPath> RandomHamiltonianPath(int vertices, int mean_degree,
                                                             Plant plant, uint64_t seed,
                                                             const InstanceLimits& limits = {});

class HamiltonianPathReduction {
 public:
  // The deck has more cards than the graph has vertices: twice as many, unless `cards` is given.
  explicit HamiltonianPathReduction(const HamiltonianPath& problem,
                                    std::optional<int> cards = std::nullopt,
                                    const InstanceLimits& limits = {});

  const TheGameInstance& instance() const { return instance_; }
  TheGamePlayOrder Forward(const VertexPath& path) const;
  VertexPath Backward(const TheGamePlayOrder& moves) const;

 private:
  int vertices_;
  int from_;
  int to_;
  bool cycle_;
  TheGameInstance instance_;
};

}  // namespace dealproof
