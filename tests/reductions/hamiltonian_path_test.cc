#include "games/reductions/hamiltonian_path.h"

#include <algorithm>
#include <set>

#include "games/reductions/problems.h"
#include "games/rules/random.h"
#include "tests/reductions/checks.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using ::testing::ElementsAre;

std::optional<VertexPath> TryEveryPath(const HamiltonianPath& problem) {
  const std::set<Edge> edges(problem.edges.begin(), problem.edges.end());
  const auto apart = [&](int a, int b) {
    return !edges.contains({a, b}) && (problem.directed || !edges.contains({b, a}));
  };
  VertexPath path = OneTo(problem.vertices);
  do {
    const bool closes = !apart(path.back(), path.front()) && (problem.directed || path.size() > 2);
    if (path.front() != problem.from || !(problem.cycle ? closes : path.back() == problem.to))
      continue;
    if (std::ranges::adjacent_find(path, apart) == path.end()) return path;
  } while (std::ranges::next_permutation(path).found);
  return std::nullopt;
}

TEST(HamiltonianPath, AgreesWithBruteForce) {
  Faithfulness faithfulness;
  for (int seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    HamiltonianPath problem = {.vertices = random.Between(2, 7), .directed = random.OneIn(2)};
    problem.from = random.Between(1, problem.vertices);
    problem.to = (problem.from + random.Below(problem.vertices - 1)) % problem.vertices + 1;
    for (int e = problem.vertices * (problem.directed ? 5 : 3); e > 0; --e) {
      const int from = random.Between(1, problem.vertices);
      problem.edges.push_back({from, random.Between(1, problem.vertices)});
    }
    problem.cycle = seed % 3 == 0;
    const int cards = problem.vertices + random.Between(problem.cycle ? 2 : 1, 8);
    faithfulness.Check(HamiltonianPathReduction(problem, cards), TryEveryPath(problem));
  }
  faithfulness.ExpectBothAnswers(150);
}

TEST(HamiltonianPath, GeneratorPlantsWhatItSays) {
  for (int seed = 0; seed < 100; ++seed) {
    const int vertices = 4 + seed % 4;
    EXPECT_FALSE(TryEveryPath(RandomHamiltonianPath(vertices, 4, Plant::kNo, seed).problem));
    const auto yes = RandomHamiltonianPath(100, 6, Plant::kYes, seed);
    EXPECT_EQ(yes.problem.edges.size(), 300);
    const HamiltonianPathReduction reduction(ReadGraph(WriteGraph(yes.problem)));
    EXPECT_EQ(reduction.Backward(reduction.Forward(*yes.solution)), *yes.solution);
  }
}

// The sums are of the graphs that release 1 gave.
TEST(HamiltonianPath, SeedsKeepTheirGraphs) {
  std::vector<int> sums;
  for (const Plant plant : {Plant::kYes, Plant::kNo, Plant::kNothing}) {
    for (const int degree : {39, 15}) {
      const HamiltonianPath graph = RandomHamiltonianPath(40, degree, plant, 7).problem;
      int& sum = sums.emplace_back();
      for (const auto [from, to] : graph.edges) sum = (sum * 31 + from * 100 + to) % 1'000'003;
    }
  }
  EXPECT_THAT(sums, ElementsAre(699144, 950083, 491463, 54641, 699144, 416201));
}

TEST(HamiltonianPath, ArcsLeadOneWay) {
  const HamiltonianPath arcs = ReadGraph("p sp 3 2\na 2 1 7\na 3 2 7\n");
  EXPECT_EQ(Exhaust(HamiltonianPathReduction(arcs).instance()).verdict(), Verdict::kUnwinnable);
  EXPECT_TRUE(ReadGraph(WriteGraph(arcs)).directed);
  ExpectRefusal([] { ReadGraph("p edge 3 2\ne 1 2\na 2 3\n"); }, "line 3: a graph has arcs");
}

TEST(HamiltonianPath, NoPartOfAnHcpFileIsIgnored) {
  const std::string square =
      "TYPE: HCP\nDIMENSION: 4\nDISPLAY_DATA_TYPE: TWOD_DISPLAY\nEDGE_DATA_SECTION\n1 2\n2 4\n4 "
      "3\n3 1\n-1\n";
  const Reduced path = Reduce("hamiltonian-path", square + "DISPLAY_DATA_SECTION\n1 0.5 2\nEOF\n");
  EXPECT_THAT(path.notes, ElementsAre(::testing::HasSubstr("--cycle")));
  const Reduced cycle = Reduce("hamiltonian-path", square, {.cycle = true});
  EXPECT_THAT(cycle.notes, ElementsAre());
  EXPECT_EQ(cycle.backward(cycle.forward("4 3 1 2 4")), "1 2 4 3\n");
  ExpectRefusal([&] { ReadGraph(square + "FIXED_EDGES_SECTION\n1 2\n-1\n"); },
                "line 11: fixed edges");
  ExpectRefusal([&] { ReadGraph(square + "1 4\n"); }, "line 10: expected EOF");
}

TEST(HamiltonianPath, ReadsAdjacencyListsAndOpensTours) {
  HamiltonianPath square = ReadGraph(
      "NAME: square\r\nTYPE: HCP\r\nDIMENSION: 4\r\nEDGE_DATA_FORMAT: ADJ_LIST\r\n"
      "EDGE_DATA_SECTION\r\n1 2 4 -1\r\n3 2 4 -1\r\n-1\r\nEOF\r\n");
  EXPECT_THAT(square.edges, ElementsAre(Edge{1, 2}, Edge{1, 4}, Edge{3, 2}, Edge{3, 4}));
  EXPECT_THAT(ReadVertexPath("3 4 1 2 3", square), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(ReadVertexPath("TOUR_SECTION\n2\n1\n4\n3\n-1\n", square), ElementsAre(1, 2, 3, 4));
}

TEST(HamiltonianPath, RefusesBadInput) {
  ExpectRefusal([] { ReadGraph(""); }, "line 1: expected 'p edge");
  ExpectRefusal([] { ReadGraph("c\np edge 3 1\ne 1 4\n"); },
                "line 3: expected a vertex from 1 to 3");
  ExpectRefusal([] { ReadGraph("p edge 3 3\ne 1 2\n"); }, "promises 3 edges, but the file has 1");
  ExpectRefusal([] { ReadGraph("p edge 99999999999 0"); }, "vertices from 1 to 50000");
  ExpectRefusal([] { ReadGraph("TYPE: TSP\n"); }, "line 1: expected the type HCP");
  ExpectRefusal([] { ReadGraph("DIMENSION: 2\nEDGE_DATA_SECTION\n1 2\n"); }, "do not end");
  ExpectRefusal([] { HamiltonianPathReduction(ReadGraph("p edge 30000 0")); }, "60000 cards");

  const HamiltonianPathReduction line(ReadGraph("p edge 4 3\ne 1 2\ne 2 3\ne 3 4\n"));
  ExpectRefusal([&] { line.Forward({1, 3, 2, 4}); }, "no edge from 1 to 3");
  ExpectRefusal([&] { line.Forward({1, 2, 4}); }, "each of the vertices");
  ExpectRefusal([&] { line.Forward({4, 3, 2, 1}); }, "not from 1 to 4");
  ExpectRefusal([&] { line.Backward({{.card = 1}}); }, "cards left: 7");
  ExpectRefusal([&] { line.Backward({{.card = 2}}); }, "move 1 is illegal");
}

TEST(HamiltonianPath, PublishedTourOfAThousandVerticesWins) {
  const auto folder = SharedFile("public/hamiltonian");
  if (!folder) GTEST_SKIP() << "the shared TSPLIB files are absent";
  HamiltonianPath problem = ReadGraph(ReadWhole(*folder / "alb1000.hcp"));
  problem.from = 517;
  problem.to = 719;
  const HamiltonianPathReduction reduction(problem);
  const VertexPath path = ReadVertexPath(ReadWhole(*folder / "alb1000.opt.tour"), problem);
  EXPECT_EQ(Replay(reduction.instance(), reduction.Forward(path)).outcome, Outcome::kWins);
  EXPECT_EQ(ReadGraph(ReadWhole(*folder / "graph48.edge")).edges.size(), 776);
}

}  // namespace
}  // namespace dealproof::testing
