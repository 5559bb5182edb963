#include <algorithm>

#include "games/reductions/dag_path_cover.h"
#include "games/reductions/swap_or_not.h"
#include "games/rules/random.h"
#include "tests/reductions/checks.h"

namespace dealproof::testing {
namespace {

constexpr Plant kPlants[] = {Plant::kYes, Plant::kNo, Plant::kNothing};

HandAndPlay RandomTurn(Random& random) {
  const int play = random.Between(1, 3);
  return {.hand = play + random.Below(3), .play = play};
}

// Extends path `p`, and then the later ones, in every way.
bool ExtendPaths(const DagPathCover& problem, size_t p, PathCover& paths, int unused) {
  if (p == paths.size()) return unused == 0;
  if (!paths[p].empty() && paths[p].back() == problem.ends[p].to) {
    return ExtendPaths(problem, p + 1, paths, unused);
  }
  for (int next = 1; next <= problem.vertices; ++next) {
    const bool leads_there = paths[p].empty()
                                 ? next == problem.ends[p].from
                                 : std::ranges::count(problem.edges, Edge{paths[p].back(), next});
    if (!leads_there || (unused >> next & 1) == 0) continue;
    paths[p].push_back(next);
    if (ExtendPaths(problem, p, paths, unused ^ 1 << next)) return true;
    paths[p].pop_back();
  }
  return false;
}

std::optional<PathCover> TryEveryCover(const DagPathCover& problem) {
  PathCover paths(problem.ends.size());
  if (!ExtendPaths(problem, 0, paths, (2 << problem.vertices) - 2)) return std::nullopt;
  return paths;
}

std::optional<SwapChoices> TryEveryChoice(const SwapOrNot& problem) {
  for (int bits = 0; bits < 1 << problem.swaps.size(); ++bits) {
    std::vector<int> place = OneTo(problem.elements());
    SwapChoices choices;
    for (const auto [a, b] : problem.swaps) {
      choices.push_back((bits >> choices.size() & 1) != 0);
      if (choices.back()) std::iter_swap(std::ranges::find(place, a), std::ranges::find(place, b));
    }
    if (place == problem.target) return choices;
  }
  return std::nullopt;
}

// Renumbers the vertices, so that their numbers are no longer a topological order.
void Renumber(DagPathCover& problem, Random& random) {
  std::vector<int> names = OneTo(problem.vertices);
  random.Shuffle(names);
  for (auto* pairs : {&problem.edges, &problem.ends}) {
    for (Edge& pair : *pairs) pair = {names[pair.from - 1], names[pair.to - 1]};
  }
}

TEST(DagPathCover, AgreesWithBruteForce) {
  Faithfulness faithfulness;
  for (int seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Plant plant = kPlants[seed % 3];
    const int paths = random.Between(1, 3);
    auto [problem, planted] =
        RandomDagPathCover(random.Between(3 * paths + 1, 12), paths, plant, seed);
    if (planted) faithfulness.Check(DagPathCoverReduction(problem), planted);
    // Ends anywhere: shared, equal, or with edges that lead past them.
    if (plant == Plant::kNothing && random.OneIn(3)) problem.ends[0].to = random.Between(1, 4);
    Renumber(problem, random);
    const std::optional<PathCover> cover = TryEveryCover(problem);
    EXPECT_TRUE(plant == Plant::kNothing || cover.has_value() == (plant == Plant::kYes));
    faithfulness.Check(
        DagPathCoverReduction(ReadDagPathCover(WriteDagPathCover(problem)), RandomTurn(random)),
        cover);
  }
  faithfulness.ExpectBothAnswers(200);
}

TEST(DagPathCover, DealsTrashThenVerticesThenSentinels) {
  const DagPathCover problem = ReadDagPathCover("p dag 3 1 2\ne 3 1\nt 3 1\nt 2 2\n");
  const DagPathCoverReduction reduction(problem, {.hand = 4, .play = 2});
  const TheGamePlayOrder moves = {{1, 3, 2, 1}, {1, 4, 1, 1}, {2, 5, 1, 1}, {2, 6, 1, 1},
                                  {3, 7, 2, 1}, {3, 1, 2, 1}, {4, 2, 2, 1}};
  EXPECT_EQ(reduction.Forward(ReadPathCover("3 1\n2\n", problem)), moves);
}

TEST(DagPathCover, RefusesBadInput) {
  ExpectRefusal([] { ReadDagPathCover("p dag 4 3 1\ne 1 2\ne 2 2\ne 2 3\nt 1 3"); },
                "line 3: the edge from 2 to 2 lies on a cycle");
  ExpectRefusal([] { ReadDagPathCover("p dag 2 0 1\nt 1 2\nt 1 2"); }, "line 3: more paths");
  ExpectRefusal([] { ReadDagPathCover("p dag 2 0 1\nt 1 2 3"); }, "line 2: expected the end");
  ExpectRefusal([] { ReadDagPathCover("p dag 2 0 1001"); }, "paths from 1 to 1000");

  const DagPathCover problem = ReadDagPathCover("p dag 3 2 1\ne 1 2\ne 1 3\nt 1 3");
  ExpectRefusal([&] { DagPathCoverReduction(problem, {.hand = 1, .play = 2}); }, "hand: ");
  ExpectRefusal([&] { DagPathCoverReduction(problem, {}, {.edges = 4}); }, "5 edges");
  const DagPathCoverReduction reduction(problem);
  ExpectRefusal([&] { reduction.Forward({{1, 3}}); }, "each of the vertices");
  ExpectRefusal([&] { reduction.Forward({{1, 2, 3}}); }, "no edge from 2 to 3");
  ExpectRefusal([&] { reduction.Forward({{1, 3, 2}}); }, "must run from 1 to 3");
}

TEST(SwapOrNot, AgreesWithBruteForce) {
  Faithfulness faithfulness;
  for (int seed = 0; seed < 450; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Plant plant = kPlants[seed % 3];
    const auto [problem, planted] =
        RandomSwapOrNot(random.Between(3, 5), random.Between(0, 5), plant, seed);
    const std::optional<SwapChoices> choices = planted ? planted : TryEveryChoice(problem);
    EXPECT_TRUE(plant != Plant::kNo || !choices);
    faithfulness.Check(
        SwapOrNotReduction(ReadSwapOrNot(WriteSwapOrNot(problem)), RandomTurn(random)), choices);
  }
  faithfulness.ExpectBothAnswers(150);
}

TEST(SwapOrNot, RefusesBadInput) {
  ExpectRefusal([] { ReadSwapOrNot("p swap 3 1\ns 2 2"); }, "line 2: a swap needs two");
  ExpectRefusal([] { ReadSwapOrNot("p swap 3 0\nt 1 1 2"); }, "line 2: the target names");
  ExpectRefusal([] { ReadSwapOrNot("p swap 3 0\nt 1 2"); }, "but found nothing");
  ExpectRefusal([] { ReadSwapOrNot("p swap 3 1\ns 1 2"); }, "no target");
  ExpectRefusal([] { RandomSwapOrNot(2, 3, Plant::kNo, 1); }, "reached every target");
  ExpectRefusal([] { RandomSwapOrNot(1000, 1000, Plant::kYes, 1); }, "past the limit of 50000");

  const SwapOrNot problem = ReadSwapOrNot("p swap 3 2\ns 1 2\ns 2 3\nt 3 1 2");
  const SwapOrNotReduction reduction(problem);
  EXPECT_NO_THROW(reduction.Forward(ReadSwapChoices("11", problem)));
  ExpectRefusal([&] { reduction.Forward({true, false}); }, "element 1 to place 2, not 3");
  ExpectRefusal([&] { ReadSwapChoices("1 2", problem); }, "expected 0 or 1");
}

}  // namespace
}  // namespace dealproof::testing
