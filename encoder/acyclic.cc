#include "encoder/acyclic.h"

#include <absl/container/btree_map.h>
#include <absl/container/btree_set.h>

#include <cstdint>
#include <utility>

namespace dealproof {
namespace {

class Elimination {
 public:
  Elimination(Cnf& cnf, int vertices, std::span<const Arc> arcs)
      : cnf_(cnf), into_(vertices), out_of_(vertices), cost_(vertices) {
    for (const Arc& arc : arcs) {
      if (arc.chosen == kTrue) Join(arc.from, arc.to, kTrue, kTrue);
    }
    for (const Arc& arc : arcs) Join(arc.from, arc.to, arc.chosen, kTrue);
    for (int vertex = 0; vertex < vertices; ++vertex) Enqueue(vertex);
  }

  void Run() {
    while (!queue_.empty()) {
      const int vertex = queue_.begin()->second;
      queue_.erase(queue_.begin());
      Eliminate(vertex);
    }
  }

 private:
  // There is a path between the two vertices when both literals hold.
  void Join(int from, int to, Literal first, Literal second) {
    if (first == kFalse) return;
    if (from == to) return cnf_.Add({~first, ~second});
    const auto [path, is_new] = out_of_[from].try_emplace(to);
    if (is_new) {
      path->second = first == kTrue && second == kTrue ? kTrue : cnf_.Auxiliary();
      into_[to][from] = path->second;
    }
    cnf_.Add({~first, ~second, path->second});
  }

  void Eliminate(int vertex) {
    const Paths into = std::exchange(into_[vertex], {});
    const Paths out_of = std::exchange(out_of_[vertex], {});
    for (const auto& [from, first] : into) {
      out_of_[from].erase(vertex);
      for (const auto& [to, second] : out_of) Join(from, to, first, second);
    }
    for (const auto& [to, path] : out_of) into_[to].erase(vertex);
    for (const auto& [from, path] : into) Enqueue(from);
    for (const auto& [to, path] : out_of) Enqueue(to);
  }

  void Enqueue(int vertex) {
    cnf_.Step();
    queue_.erase({cost_[vertex], vertex});
    cost_[vertex] = into_[vertex].size() * out_of_[vertex].size();
    queue_.insert({cost_[vertex], vertex});
  }

  using Paths = absl::btree_map<int, Literal>;  // By the vertex at the other end.

  Cnf& cnf_;
  std::vector<Paths> into_;
  std::vector<Paths> out_of_;
  std::vector<uint64_t> cost_;
  absl::btree_set<std::pair<uint64_t, int>> queue_;
};

}  // namespace

void ForbidCycles(Cnf& cnf, int vertices, std::span<const Arc> arcs) {
  Elimination(cnf, vertices, arcs).Run();
}

}  // namespace dealproof
