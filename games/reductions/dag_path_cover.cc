#include "games/reductions/dag_path_cover.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

#include "games/reductions/source_text.h"
#include "games/rules/input_error.h"
#include "games/rules/random.h"

namespace dealproof {
namespace {

// The lowest vertex that is ready comes first, so a DAG numbered in order keeps its order. Leaves
// out the vertices on or after a cycle.
std::vector<int> TopologicalOrder(const DagPathCover& problem) {
  std::vector<std::vector<int>> successors(problem.vertices + 1);
  std::vector<int> waiting(problem.vertices + 1);
  for (const auto [from, to] : problem.edges) {
    successors[from].push_back(to);
    ++waiting[to];
  }
  std::priority_queue<int, std::vector<int>, std::greater<>> ready;
  for (int vertex = 1; vertex <= problem.vertices; ++vertex) {
    if (waiting[vertex] == 0) ready.push(vertex);
  }
  std::vector<int> order;
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    for (const int next : successors[order.back()]) {
      if (--waiting[next] == 0) ready.push(next);
    }
  }
  return order;
}

// The index of an edge that lies on a cycle.
std::optional<size_t> EdgeOnCycle(const DagPathCover& problem) {
  std::vector<bool> ordered(problem.vertices + 1);
  for (const int vertex : TopologicalOrder(problem)) ordered[vertex] = true;
  std::vector<size_t> edge_into(problem.vertices + 1);
  int vertex = 0;
  for (size_t e = 0; e < problem.edges.size(); ++e) {
    if (ordered[problem.edges[e].from]) continue;
    vertex = problem.edges[e].to;
    edge_into[vertex] = e;
  }
  if (vertex == 0) return std::nullopt;
  // Walking backwards among the vertices left out must end up going round a cycle.
  for (int step = 0; step < problem.vertices; ++step)
    vertex = problem.edges[edge_into[vertex]].from;
  return edge_into[vertex];
}

std::string CycleThrough(Edge edge) {
  return fmt::format("the edge from {} to {} lies on a cycle", edge.from, edge.to);
}

DagPathCover Checked(DagPathCover problem, HandAndPlay turn, const InstanceLimits& limits) {
  RequireInRange("play", turn.play, 1, limits.cards);
  RequireInRange("hand", turn.hand, turn.play, limits.cards);
  RequireInRange("vertices", problem.vertices, 1, limits.cards);
  const int64_t paths = std::ssize(problem.ends);
  const int trash = turn.hand - turn.play;
  RequireInRange("paths", paths, 1, limits.piles);
  RequireReducedSize("cards", paths + trash + problem.vertices, limits.cards);
  RequireReducedSize("edges", paths * (std::ssize(problem.edges) + 2) + trash, limits.edges);
  for (const auto* pairs : {&problem.edges, &problem.ends}) {
    for (const auto [from, to] : *pairs) {
      RequireInRange("vertex", from, 1, problem.vertices);
      RequireInRange("vertex", to, 1, problem.vertices);
    }
  }
  if (const auto edge = EdgeOnCycle(problem)) {
    throw InputError("edges", CycleThrough(problem.edges[*edge]));
  }
  return problem;
}

std::vector<int> Positions(const std::vector<int>& order) {
  std::vector<int> position(order.size() + 1);
  for (int i = 0; i < std::ssize(order); ++i) position[order[i]] = i;
  return position;
}

// Splits the vertices, in order, into paths that start with the first ones and end with the last.
PathCover RandomPaths(int vertices, int paths, Random& random) {
  PathCover cover(paths);
  for (int i = 0; i < vertices; ++i) {
    const bool inner = i >= paths && i < vertices - paths;
    cover[inner ? random.Below(paths) : i % paths].push_back(i + 1);
  }
  return cover;
}

// Removes the edges among paths + 1 consecutive inner vertices. Edges only lead to higher vertices,
// so no path can then hold two of them.
void HideAntichain(DagPathCover& problem, Random& random) {
  const int paths = static_cast<int>(problem.ends.size());
  const int first = random.Between(paths + 1, problem.vertices - 2 * paths);
  const int last = first + paths;
  std::erase_if(problem.edges, [&](Edge edge) { return edge.from >= first && edge.to <= last; });
  for (int vertex = first; vertex <= last; ++vertex) {
    problem.edges.push_back({first - 1 - random.Below(paths), vertex});
    problem.edges.push_back({vertex, last + 1 + random.Below(paths)});
  }
}

void ShuffleLastVertices(DagPathCover& problem, Random& random) {
  for (int size = static_cast<int>(problem.ends.size()); size > 1; --size) {
    std::swap(problem.ends[random.Below(size)].to, problem.ends[size - 1].to);
  }
}

}  // namespace

DagPathCover ReadDagPathCover(std::string_view utf8, const InstanceLimits& limits) {
  SourceText text(utf8);
  text.RequireProblemLine("dag", "p dag VERTICES EDGES PATHS");
  DagPathCover problem;
  problem.vertices = text.Number("a number of vertices", 1, limits.cards);
  const int edges = text.Number("a number of edges", 0, limits.edges);
  const int paths = text.Number("a number of paths", 1, limits.piles);
  text.RequireLineEnd();
  std::vector<int> edge_lines;
  while (text.NextLine()) {
    const bool is_edge = text.Take("e");
    if (!is_edge && !text.Take("t")) text.FailExpecting("'e FROM TO' or 't FROM TO'");
    std::vector<Edge>& pairs = is_edge ? problem.edges : problem.ends;
    if (std::ssize(pairs) == (is_edge ? edges : paths)) {
      text.Fail(fmt::format("more {} than the 'p' line promises", is_edge ? "edges" : "paths"));
    }
    const int from = text.Number("a vertex", 1, problem.vertices);
    pairs.push_back({from, text.Number("a vertex", 1, problem.vertices)});
    text.RequireLineEnd();
    if (is_edge) edge_lines.push_back(text.line_number());
  }
  text.RequireCount("edges", problem.edges.size(), edges);
  text.RequireCount("paths", problem.ends.size(), paths);
  if (const auto edge = EdgeOnCycle(problem)) {
    throw InputError(fmt::format("line {}", edge_lines[*edge]), CycleThrough(problem.edges[*edge]));
  }
  return problem;
}

std::string WriteDagPathCover(const DagPathCover& problem) {
  std::string text =
      fmt::format("p dag {} {} {}\n", problem.vertices, problem.edges.size(), problem.ends.size());
  for (const auto [from, to] : problem.edges) text += fmt::format("e {} {}\n", from, to);
  for (const auto [from, to] : problem.ends) text += fmt::format("t {} {}\n", from, to);
  return text;
}

PathCover ReadPathCover(std::string_view utf8, const DagPathCover& problem) {
  SourceText text(utf8);
  PathCover paths;
  int count = 0;
  while (text.NextLine()) {
    paths.emplace_back();
    while (!text.Peek().empty()) {
      if (++count > problem.vertices) text.Fail("the paths hold more vertices than the graph");
      paths.back().push_back(text.Number("a vertex", 1, problem.vertices));
    }
  }
  return paths;
}

Generated<DagPathCover, PathCover> RandomDagPathCover(int vertices, int paths, Plant plant,
                                                      uint64_t seed, const InstanceLimits& limits) {
  RequireInRange("paths", paths, 1, limits.piles);
  RequireInRange("size", vertices, plant == Plant::kNo ? 3 * paths + 1 : 2 * paths, limits.cards);
  Random random(seed);
  const PathCover cover = RandomPaths(vertices, paths, random);
  DagPathCover problem = {.vertices = vertices};
  for (const std::vector<int>& path : cover) {
    problem.ends.push_back({path.front(), path.back()});
    for (size_t i = 1; i < path.size(); ++i) problem.edges.push_back({path[i - 1], path[i]});
  }
  // The decoys are about as long as the paths' own edges.
  for (int from = 1; from <= vertices - paths; ++from) {
    const int to = random.Between(std::max(from, paths) + 1, std::min(from + 2 * paths, vertices));
    problem.edges.push_back({from, to});
  }
  if (plant == Plant::kNo) HideAntichain(problem, random);
  if (plant == Plant::kNothing) ShuffleLastVertices(problem, random);
  std::ranges::sort(problem.edges);
  problem.edges.erase(std::unique(problem.edges.begin(), problem.edges.end()), problem.edges.end());
  return {std::move(problem), plant == Plant::kYes ? std::optional(cover) : std::nullopt};
}

DagPathCoverReduction::DagPathCoverReduction(DagPathCover problem, HandAndPlay turn,
                                             const InstanceLimits& limits)
    : problem_(Checked(std::move(problem), turn, limits)),
      trash_(turn.hand - turn.play),
      order_(TopologicalOrder(problem_)),
      position_(Positions(order_)),
      instance_(Deal(turn, limits)) {}

TheGameInstance DagPathCoverReduction::Deal(HandAndPlay turn, const InstanceLimits& limits) const {
  const int paths = static_cast<int>(problem_.ends.size());
  const int cards = Sentinel(paths - 1);
  Pile dag = {.kind = PileKind::kGraph};
  for (const auto [from, to] : problem_.edges) dag.edges.push_back({CardOf(from), CardOf(to)});

  TheGameRules rules = {.cards = {1, cards}, .hand = turn.hand, .play = turn.play};
  rules.piles.assign(paths, dag);
  for (int path = 0; path < paths; ++path) {
    rules.piles[path].edges.push_back({kEmptyPile, CardOf(problem_.ends[path].from)});
    rules.piles[path].edges.push_back({CardOf(problem_.ends[path].to), Sentinel(path)});
  }
  for (int card = 1; card <= trash_; ++card) {
    rules.piles.back().edges.push_back({card == 1 ? cards : card - 1, card});
  }
  return {std::move(rules), OneTo(cards), limits};
}

void DagPathCoverReduction::CheckCover(const PathCover& paths) const {
  const auto fail = [](const std::string& cause) { throw InputError("solution", cause); };
  if (paths.size() != problem_.ends.size()) {
    fail(fmt::format("there must be {} paths, not {}", problem_.ends.size(), paths.size()));
  }
  std::vector<int> all;
  for (const std::vector<int>& path : paths) all.insert(all.end(), path.begin(), path.end());
  if (!HoldsEachOnce(std::move(all), problem_.vertices)) {
    fail(fmt::format("the paths must hold each of the vertices 1..{} once", problem_.vertices));
  }
  for (size_t p = 0; p < paths.size(); ++p) {
    const std::vector<int>& path = paths[p];
    const auto [from, to] = problem_.ends[p];
    if (path.empty() || path.front() != from || path.back() != to) {
      fail(fmt::format("path {} must run from {} to {}", p + 1, from, to));
    }
    for (size_t i = 1; i < path.size(); ++i) {
      if (instance_.rules().piles[p].Accepts(CardOf(path[i]), CardOf(path[i - 1]))) continue;
      fail(fmt::format("the graph has no edge from {} to {}", path[i - 1], path[i]));
    }
  }
}

TheGamePlayOrder DagPathCoverReduction::Forward(const PathCover& paths) const {
  CheckCover(paths);
  const int piles = static_cast<int>(paths.size());
  TheGamePlayOrder moves(problem_.vertices);
  for (int p = 0; p < piles; ++p) {
    for (const int vertex : paths[p]) {
      moves[position_[vertex]] = {.card = CardOf(vertex), .pile = p + 1};
    }
    moves.push_back({.card = Sentinel(p), .pile = p + 1});
  }
  for (int card = 1; card <= trash_; ++card) moves.push_back({.card = card, .pile = piles});
  CutIntoTurns(moves, instance_.rules().play);
  return moves;
}

PathCover DagPathCoverReduction::Backward(const TheGamePlayOrder& moves) const {
  RequireWin(instance_, moves);
  PathCover paths(problem_.ends.size());
  for (const TheGameMove& move : moves) {
    if (move.card <= trash_ || move.card >= Sentinel(0)) continue;
    paths[move.pile - 1].push_back(order_[move.card - trash_ - 1]);
  }
  return paths;
}

}  // namespace dealproof
