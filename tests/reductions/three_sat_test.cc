#include "games/reductions/three_sat.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "games/rules/golf_position.h"
#include "games/rules/random.h"
#include "solver/sat/sat_engine.h"
#include "tests/reductions/checks.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

// Backtracking on the shortest clause that is not yet true. `value` holds 1, -1, or 0 for unset.
bool Satisfy(const Formula& formula, std::vector<int>& value) {
  const auto value_of = [&](int literal) {
    return literal > 0 ? value[literal] : -value[-literal];
  };
  int choice = 0;
  ptrdiff_t fewest = PTRDIFF_MAX;
  for (const std::vector<int>& clause : formula.clauses) {
    if (std::ranges::count(clause, 1, value_of) > 0) continue;
    const ptrdiff_t unset = std::ranges::count(clause, 0, value_of);
    if (unset == 0) return false;
    if (unset >= fewest) continue;
    fewest = unset;
    choice = *std::ranges::find(clause, 0, value_of);
  }
  if (choice == 0) return true;
  for (const int literal : {choice, -choice}) {
    value[std::abs(choice)] = literal > 0 ? 1 : -1;
    if (Satisfy(formula, value)) return true;
  }
  value[std::abs(choice)] = 0;
  return false;
}

std::optional<Assignment> FindModel(const Formula& formula) {
  std::vector<int> value(formula.variables + 1);
  if (!Satisfy(formula, value)) return std::nullopt;
  Assignment model;
  for (int v = 1; v <= formula.variables; ++v) model.push_back(value[v] > 0);
  return model;
}

Formula AnyFormula(Random& random) {
  Formula formula = {.variables = random.Between(1, 5)};
  formula.clauses.resize(random.Below(12));
  for (std::vector<int>& clause : formula.clauses) {
    clause.resize(random.OneIn(40)  ? 0
                  : random.OneIn(4) ? random.Between(3, 7)
                                    : 1 + random.Below(2));
    for (int& literal : clause) {
      literal = random.Between(1, formula.variables);
      if (random.OneIn(2)) literal = -literal;
    }
  }
  return formula;
}

void ExpectWinAndBack(const Formula& formula, const Assignment& model) {
  const ThreeSatReduction reduction(formula);
  const GolfInstance& instance = reduction.instance();
  EXPECT_EQ(instance.card_count(), kSuits * instance.rules().ranks);
  for (const std::vector<Card>& column : instance.cards().columns) ASSERT_EQ(column.size(), 6);
  const GolfPlayOrder moves = reduction.Forward(model);
  const ReplayResult replay = Replay(instance, moves);
  ASSERT_EQ(replay.outcome, Outcome::kWins) << replay.reason;
  EXPECT_FALSE(FalseClause(formula, reduction.Backward(moves)));
}

TEST(ThreeSat, PapersExampleIsSixRowsOfSixteen) {
  const Formula formula = ReadFormula("p cnf 4 4\n1 2 -3 0\n-1 -2 4 0\n-1 3 -4 0\n-2 -3 -4 0\n");
  const ThreeSatReduction reduction(formula);
  EXPECT_EQ(reduction.instance().card_count(), 128);
  EXPECT_EQ(reduction.instance().cards().columns.size(), 16);
  EXPECT_EQ(reduction.instance().rules(), (GolfRules{.ranks = 32, .draw = DrawRule::kWhenStuck}));
  const Assignment model = {true, false, true, true};
  ExpectWinAndBack(formula, model);
  EXPECT_EQ(reduction.Backward(reduction.Forward(model)), model);
  ExpectRefusal([&] { reduction.Forward({true, true, true, true}); }, "leaves clause 4 false");
}

TEST(ThreeSat, RewritingKeepsTheAnswer) {
  int satisfiable = 0;
  for (int seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Formula formula = AnyFormula(random);
    const Restriction restriction(ReadFormula(WriteFormula(formula)));
    ASSERT_TRUE(IsRestricted(restriction.formula()));
    EXPECT_EQ(Restriction(restriction.formula()).formula(), restriction.formula());
    const std::optional<Assignment> model = FindModel(formula);
    const std::optional<Assignment> restricted_model = FindModel(restriction.formula());
    ASSERT_EQ(model.has_value(), restricted_model.has_value());
    if (!model) continue;
    ++satisfiable;
    EXPECT_FALSE(FalseClause(formula, restriction.Backward(*restricted_model)));
    ExpectWinAndBack(formula, *model);
  }
  EXPECT_THAT(satisfiable, ::testing::AllOf(::testing::Gt(150), ::testing::Lt(450)));
}

TEST(ThreeSat, GeneratorPlantsWhatItSays) {
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    const int variables = 4 + seed % 25;
    const auto [yes, model] = RandomRestrictedFormula(variables, Plant::kYes, seed);
    const Formula no = RandomRestrictedFormula(variables, Plant::kNo, seed).problem;
    EXPECT_TRUE(IsRestricted(yes));
    EXPECT_TRUE(IsRestricted(no));
    EXPECT_TRUE(IsRestricted(RandomRestrictedFormula(variables, Plant::kNothing, seed).problem));
    EXPECT_FALSE(FindModel(no));
    ExpectWinAndBack(yes, *model);
  }
}

// Whether no card of the ranks low..high can ever be played: none is on top or in the stock, and
// each one of the two outer ranks, where a run would have to enter, lies under another of them.
bool Sealed(const GolfInstance& instance, const GolfPosition& position, int low, int high) {
  const auto inside = [&](int rank) { return rank >= low && rank <= high; };
  if (inside(position.top()) || std::ranges::any_of(instance.stock(), inside, &Card::rank)) {
    return false;
  }
  int covered_column = 0;
  for (int node = 0; node < instance.size(); ++node) {
    const int rank = instance.rank(node);
    if (position.played(node) || !inside(rank)) continue;
    if ((rank == low || rank == high) && covered_column != instance.place(node)) return false;
    covered_column = instance.place(node);
  }
  return true;
}

// Plays the deal in every way until the target card is played or is sealed off for good. Returns
// the choices that get to it, as bits. Trying the countless ways to clear up would add nothing.
std::set<int> ChoicesThatReachTarget(const GolfInstance& instance) {
  const std::vector<std::vector<Card>>& columns = instance.cards().columns;
  const int variables = static_cast<int>(columns.size()) / 4;
  const int target = columns[3 * variables].back().rank;
  std::set<int> reaching;
  std::vector<std::pair<GolfPosition, int>> open = {{GolfPosition(instance), 0}};
  while (!open.empty()) {
    const auto [position, choices] = std::move(open.back());
    open.pop_back();
    if (position.top() == target) reaching.insert(choices);
    if (reaching.contains(choices) && position.drawn() >= variables) continue;
    if (Sealed(instance, position, 5 * variables + 2, target + variables - 1)) continue;
    for (const int step : position.LegalSteps()) {
      GolfPosition next = position;
      next.Step(step);
      const bool chose_true = next.drawn() < variables && next.top() == 5 * next.drawn() + 1;
      open.emplace_back(next, choices | (chose_true ? 1 << next.drawn() : 0));
    }
  }
  return reaching;
}

TEST(ThreeSat, ExactlyTheModelsReachTheTargetAndWin) {
  int unsatisfiable = 0;
  for (int seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    const Plant plant = seed % 2 == 0 ? Plant::kNo : Plant::kNothing;
    const Formula formula = RandomRestrictedFormula(4, plant, seed).problem;
    std::set<int> models;
    for (int bits = 0; bits < 16; ++bits) {
      const Assignment values = {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, bits >= 8};
      if (FalseClause(formula, values)) continue;
      models.insert(bits);
      ExpectWinAndBack(formula, values);
    }
    std::set<int> reaching;
    for (const int bits : ChoicesThatReachTarget(ThreeSatReduction(formula).instance())) {
      reaching.insert(bits % 16);  // Later variables are padding.
    }
    ASSERT_EQ(reaching, models);
    unsatisfiable += models.empty() ? 1 : 0;
  }
  EXPECT_THAT(unsatisfiable, ::testing::AllOf(::testing::Ge(100), ::testing::Lt(120)));
}

// Unlike the test above, this knows nothing of the layout, and its wins are not Forward's.
TEST(ThreeSat, SolvingTheDealAnswersTheFormula) {
  int satisfiable = 0;
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const Plant plant = seed % 2 == 0 ? Plant::kNo : Plant::kNothing;
    const Formula formula = RandomRestrictedFormula(4 + seed % 3, plant, seed).problem;
    const ThreeSatReduction reduction(formula);
    const Answer answer = SolveBySat(reduction.instance(), {}, {});
    ASSERT_EQ(answer.verdict, FindModel(formula) ? Verdict::kWinnable : Verdict::kUnwinnable);
    if (answer.verdict == Verdict::kUnwinnable) continue;
    ++satisfiable;
    EXPECT_FALSE(FalseClause(formula, reduction.Backward(std::get<GolfPlayOrder>(answer.moves))));
  }
  EXPECT_THAT(satisfiable, ::testing::AllOf(::testing::Gt(15), ::testing::Le(20)));
}

TEST(ThreeSat, ReadsWhatSolversAndBenchmarksWrite) {
  const Formula formula = ReadFormula("c a comment\np cnf 3  2 \n 1 -2\n3 0 -1 0\n%\n0\n\n");
  EXPECT_EQ(formula, (Formula{3, {{1, -2, 3}, {-1}}}));
  const Assignment model = ReadAssignment("c done\ns SATISFIABLE\nv -1 2\nv 3 0\n", formula);
  EXPECT_EQ(WriteAssignment(model), "v -1 2 3 0\n");

  ExpectRefusal([] { ReadFormula("1 2 0"); }, "line 1: expected 'p cnf VARIABLES CLAUSES'");
  ExpectRefusal([] { ReadFormula("p cnf 2 1\n\n1 3 0"); },
                "line 3: expected a literal from -2 to 2");
  ExpectRefusal([] { ReadFormula("p cnf 2 2\n1 2 0"); }, "promises 2 clauses");
  ExpectRefusal([] { ReadFormula("p cnf 2 1\n1 0\n2 0"); }, "line 3: more clauses");
  ExpectRefusal([&] { ReadAssignment("1 -1", formula); }, "both true and false");
  ExpectRefusal([&] { ReadAssignment("s UNSATISFIABLE", formula); }, "found 'UNSATISFIABLE'");
  ExpectRefusal([&] { ThreeSatReduction(formula, {.cards = 100}); }, "past the limit of 100");
}

TEST(ThreeSat, SatisfiableSatlibFilesWin) {
  const auto folder = SharedFile("public/satlib");
  if (!folder) GTEST_SKIP() << "the shared SATLIB files are absent";
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
    const std::string name = entry.path().filename();
    if (!name.ends_with(".cnf") || name.starts_with("uuf")) continue;
    SCOPED_TRACE(name);
    const Formula formula = ReadFormula(ReadWhole(entry.path()));
    const std::optional<Assignment> model = FindModel(formula);
    ASSERT_TRUE(model);
    ExpectWinAndBack(formula, *model);
    ++files;
  }
  EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace dealproof::testing
