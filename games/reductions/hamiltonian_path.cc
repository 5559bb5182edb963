#include "games/reductions/hamiltonian_path.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "games/reductions/source_text.h"
#include "games/rules/input_error.h"
#include "games/rules/random.h"

namespace dealproof {
namespace {

void AddEdge(const SourceText& text, Edge edge, const InstanceLimits& limits,
             HamiltonianPath& graph) {
  if (std::ssize(graph.edges) == limits.edges) {
    text.Fail(fmt::format("the graph is past the limit of {} edges", limits.edges));
  }
  graph.edges.push_back(edge);
}

// After the "p" of the problem line.
HamiltonianPath ReadDimacsGraph(SourceText& text, const InstanceLimits& limits) {
  HamiltonianPath graph = {.directed = text.Take("sp")};
  if (!graph.directed && !text.Take("edge") && !text.Take("edges") && !text.Take("col")) {
    text.FailExpecting("'p edge VERTICES EDGES'");
  }
  graph.vertices = text.Number("a number of vertices", 1, limits.cards);
  const int promised = text.Number("a number of edges", 0, limits.edges);
  while (text.NextLine()) {
    if (text.Take("n")) continue;  // A vertex's weight.
    const bool arc = text.Take("a");
    if (!arc && !text.Take("e")) text.FailExpecting("'e FROM TO' or 'a FROM TO'");
    if (graph.edges.empty() && arc) graph.directed = true;
    if (arc != graph.directed) text.Fail("a graph has arcs, 'a', or edges, 'e', but not both");
    const int from = text.Number("a vertex", 1, graph.vertices);
    AddEdge(text, {from, text.Number("a vertex", 1, graph.vertices)}, limits, graph);
  }
  // Some published files count each edge in both directions, or list it in both.
  const size_t found = graph.edges.size();
  if (graph.directed ||
      (!std::cmp_equal(2 * found, promised) && found != 2 * static_cast<size_t>(promised))) {
    text.RequireCount("edges", found, promised);
  }
  return graph;
}

// An edge list holds pairs. An adjacency list holds a vertex, its neighbours and -1, repeatedly.
void ReadTsplibEdges(SourceText& text, bool adjacency, const InstanceLimits& limits,
                     HamiltonianPath& graph) {
  while (true) {
    if (!text.NextWordOnAnyLine()) text.Fail("the edges do not end with -1 or EOF");
    if (text.Take("-1") || text.Take("EOF")) return;
    const int from = text.Number("a vertex", 1, graph.vertices);
    do {
      text.NextWordOnAnyLine();
      if (adjacency && text.Take("-1")) break;
      AddEdge(text, {from, text.Number("a vertex", 1, graph.vertices)}, limits, graph);
    } while (adjacency);
  }
}

// Passes over a section that says only how to draw the graph, or that is empty.
bool SkipTsplibSection(SourceText& text) {
  if (text.Take("FIXED_EDGES_SECTION") || text.Take("FIXED_EDGES")) {
    if (text.NextWordOnAnyLine() && !text.Take("-1") && !text.Take("EOF")) {
      text.Fail(
          "fixed edges are not supported; put a new vertex in the middle of each, which forces it");
    }
    text.NextWordOnAnyLine();
    return true;
  }
  if (!text.Take("DISPLAY_DATA_SECTION") && !text.Take("NODE_COORD_SECTION")) return false;
  while (text.NextLine() && text.Peek().find_first_of("-0123456789") == 0) {
  }
  return true;
}

HamiltonianPath ReadTsplibGraph(SourceText& text, const InstanceLimits& limits) {
  HamiltonianPath graph = {.posed_as_cycle = true};
  bool adjacency = false;
  const auto take = [&](const char* key) { return text.Take(key); };
  while (!text.Take("EDGE_DATA_SECTION")) {
    if (SkipTsplibSection(text)) continue;
    if (text.Take("DIMENSION")) {
      graph.vertices = text.Number("a number of vertices", 1, limits.cards);
    } else if (text.Take("TYPE")) {
      if (!text.Take("HCP")) text.FailExpecting("the type HCP");
    } else if (text.Take("EDGE_DATA_FORMAT")) {
      adjacency = text.Take("ADJ_LIST");
      if (!adjacency && !text.Take("EDGE_LIST")) text.FailExpecting("EDGE_LIST or ADJ_LIST");
    } else if (std::ranges::none_of(
                   std::array{"NAME", "COMMENT", "DISPLAY_DATA_TYPE", "NODE_COORD_TYPE"}, take)) {
      text.FailExpecting("'p edge VERTICES EDGES' or a line of a TSPLIB HCP file");
    }
    if (!text.NextLine()) text.FailExpecting("EDGE_DATA_SECTION");
  }
  if (graph.vertices == 0) text.Fail("DIMENSION must come before the edges");
  ReadTsplibEdges(text, adjacency, limits, graph);
  while (text.NextWordOnAnyLine()) {
    if (!text.Take("EOF") && !text.Take("-1") && !SkipTsplibSection(text))
      text.FailExpecting("EOF");
  }
  return graph;
}

// The path problem that has the same answer.
HamiltonianPath AsPath(const HamiltonianPath& problem) {
  if (!problem.cycle) return problem;
  RequireInRange("from", problem.from, 1, problem.vertices);
  const int twin = problem.vertices + 1;
  HamiltonianPath path = {twin, problem.edges, problem.directed, problem.from, twin};
  // There and back along one edge is no cycle.
  if (!problem.directed && problem.vertices < 3) return path;
  for (const auto [from, to] : problem.edges) {
    if (to == problem.from) path.edges.push_back({from, twin});
    if (from == problem.from && !problem.directed) path.edges.push_back({to, twin});
  }
  return path;
}

void OpenCycle(VertexPath& path, int from, int to) {
  if (path.size() > 1 && path.front() == path.back()) path.pop_back();
  const auto start = std::ranges::find(path, from);
  if (start == path.end()) return;
  std::rotate(path.begin(), start, path.end());
  if (path.size() > 2 && path[1] == to) std::reverse(path.begin() + 1, path.end());
}

// Distinct undirected edges.
class RandomEdges {
 public:
  explicit RandomEdges(Random& random) : random_(random) {}

  void AddPath(std::span<const int> path) {
    for (size_t i = 1; i < path.size(); ++i) Add(path[i - 1], path[i]);
  }

  // Adds edges among `vertices` until there are `total`. A nearly complete graph takes many
  // tries, mostly repeats, and stored seeds depend on every one. So a try must be cheap.
  void Fill(std::span<const int> vertices, size_t total) {
    const int size = static_cast<int>(vertices.size());
    for (size_t tries = 0; edges_.size() < total && tries < 16 * total; ++tries) {
      const int first = vertices[random_.Below(size)];
      Add(first, vertices[random_.Below(size)]);
    }
  }

  void Add(int a, int b) {
    const Edge edge = {std::min(a, b), std::max(a, b)};
    if (a == b) return;
    // A block of 8 by 8 pairs to a word: few words for a dense graph, one an edge for a sparse one.
    uint64_t& block = blocks_[{edge.from / 8, edge.to / 8}];
    const uint64_t bit = uint64_t{1} << (edge.from % 8 * 8 + edge.to % 8);
    if ((block & bit) == 0) edges_.push_back(edge);
    block |= bit;
  }

  std::vector<Edge> Sorted() {
    std::ranges::sort(edges_);
    return edges_;
  }

 private:
  Random& random_;
  std::vector<Edge> edges_;
  absl::flat_hash_map<std::pair<int, int>, uint64_t> blocks_;
};

TheGameInstance OnePileGame(const HamiltonianPath& problem, std::optional<int> deck_size,
                            const InstanceLimits& limits) {
  const int vertices = problem.vertices;
  RequireInRange("vertices", vertices, 1, limits.cards);
  RequireInRange("from", problem.from, 1, vertices);
  RequireInRange("to", problem.to, 1, vertices);
  if (problem.from == problem.to && vertices > 1) {
    throw InputError("to", "the path must end at another vertex than it starts from");
  }
  const int64_t cards = deck_size ? *deck_size : int64_t{2} * vertices;
  RequireReducedSize("cards", cards, limits.cards);
  RequireInRange("deck_size", cards, vertices + 1, limits.cards);
  const int64_t arcs = std::ssize(problem.edges) * (problem.directed ? 1 : 2);
  RequireReducedSize("edges", arcs + 1 + cards - vertices, limits.edges);

  Pile pile = {.kind = PileKind::kGraph, .edges = {{kEmptyPile, problem.from}}};
  const auto add_arc = [&](int from, int to) {
    RequireInRange("edges", from, 1, vertices);
    RequireInRange("edges", to, 1, vertices);
    if (from != problem.to && to != problem.from) pile.edges.push_back({from, to});
  };
  for (const auto [from, to] : problem.edges) {
    add_arc(from, to);
    if (!problem.directed) add_arc(to, from);
  }
  pile.edges.push_back({problem.to, vertices + 1});
  for (int card = vertices + 1; card < cards; ++card) pile.edges.push_back({card, card + 1});

  TheGameRules rules = {.cards = {1, static_cast<int>(cards)}, .hand = vertices, .play = 1};
  rules.piles.push_back(std::move(pile));
  return {std::move(rules), OneTo(static_cast<int>(cards)), limits};
}

}  // namespace

HamiltonianPath ReadGraph(std::string_view utf8, const InstanceLimits& limits) {
  SourceText text(utf8);
  text.NextLine();
  HamiltonianPath graph =
      text.Take("p") ? ReadDimacsGraph(text, limits) : ReadTsplibGraph(text, limits);
  graph.to = graph.vertices;
  return graph;
}

std::string WriteGraph(const HamiltonianPath& problem) {
  std::string text = fmt::format("p {} {} {}\n", problem.directed ? "sp" : "edge", problem.vertices,
                                 problem.edges.size());
  for (const auto [from, to] : problem.edges) {
    text += problem.directed ? fmt::format("a {} {} 1\n", from, to)
                             : fmt::format("e {} {}\n", from, to);
  }
  return text;
}

VertexPath ReadVertexPath(std::string_view utf8, const HamiltonianPath& problem) {
  SourceText text(utf8);
  text.NextLine();
  while (text.Take("NAME") || text.Take("COMMENT") || text.Take("TYPE") || text.Take("DIMENSION")) {
    text.NextLine();
  }
  text.Take("TOUR_SECTION");
  VertexPath path;
  while (text.NextWordOnAnyLine() && !text.Take("-1") && !text.Take("EOF")) {
    if (std::ssize(path) > problem.vertices) text.Fail("the path is longer than the graph");
    path.push_back(text.Number("a vertex", 1, problem.vertices));
  }
  OpenCycle(path, problem.from, problem.cycle || problem.directed ? 0 : problem.to);
  return path;
}

Generated<HamiltonianPath, VertexPath> RandomHamiltonianPath(int vertices, int mean_degree,
                                                             Plant plant, uint64_t seed,
                                                             const InstanceLimits& limits) {
  RequireInRange("size", vertices, plant == Plant::kNo ? 4 : 2, limits.cards);
  RequireInRange("degree", mean_degree, 0, limits.cards);
  const int64_t edge_count = int64_t{vertices} * std::min(mean_degree, vertices - 1) / 2;
  RequireReducedSize("edges", 2 * edge_count, limits.edges);

  Random random(seed);
  VertexPath order = OneTo(vertices - 1);
  order.erase(order.begin());
  random.Shuffle(order);
  order.insert(order.begin(), 1);
  order.insert(plant == Plant::kNo ? order.begin() + 1 : order.end(), vertices);

  RandomEdges edges(random);
  if (plant == Plant::kNo) {
    // A path that enters the far half cannot come back to its end, since the joint is used up.
    const int joint = vertices / 2;
    const std::span near = std::span(order).first(joint + 1);
    const std::span far = std::span(order).subspan(joint);
    for (const std::span half : {near, far}) {
      edges.AddPath(half);
      edges.Add(half.front(), half.back());
    }
    edges.Fill(near, edge_count / 2);
    edges.Fill(far, edge_count);
  } else {
    if (plant == Plant::kYes) edges.AddPath(order);
    edges.Fill(order, edge_count);
  }
  return {{.vertices = vertices, .edges = edges.Sorted(), .to = vertices},
          plant == Plant::kYes ? std::optional(order) : std::nullopt};
}

HamiltonianPathReduction::HamiltonianPathReduction(const HamiltonianPath& problem,
                                                   std::optional<int> cards,
                                                   const InstanceLimits& limits)
    : vertices_(problem.vertices),
      from_(problem.from),
      to_(problem.to),
      cycle_(problem.cycle),
      instance_(OnePileGame(AsPath(problem), cards, limits)) {}

TheGamePlayOrder HamiltonianPathReduction::Forward(const VertexPath& path) const {
  if (!HoldsEachOnce(path, vertices_)) {
    throw InputError("solution",
                     fmt::format("the path must hold each of the vertices 1..{} once", vertices_));
  }
  if (path.front() != from_ || (!cycle_ && path.back() != to_)) {
    throw InputError("solution", fmt::format("the path runs from {} to {}, not from {} to {}",
                                             path.front(), path.back(), from_, to_));
  }
  for (int i = 1; i < vertices_ + (cycle_ ? 1 : 0); ++i) {
    if (instance_.rules().piles[0].Accepts(i < vertices_ ? path[i] : i + 1, path[i - 1])) continue;
    throw InputError("solution", fmt::format("the graph has no edge from {} to {}", path[i - 1],
                                             path[i % vertices_]));
  }
  TheGamePlayOrder moves(instance_.card_count());
  for (int i = 0; i < std::ssize(moves); ++i) moves[i].card = i < vertices_ ? path[i] : i + 1;
  CutIntoTurns(moves, instance_.rules().play);
  return moves;
}

VertexPath HamiltonianPathReduction::Backward(const TheGamePlayOrder& moves) const {
  RequireWin(instance_, moves);
  VertexPath path(vertices_);
  for (int i = 0; i < vertices_; ++i) path[i] = moves[i].card;
  return path;
}

}  // namespace dealproof
