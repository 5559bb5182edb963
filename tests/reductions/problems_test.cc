#include "games/reductions/problems.h"

#include "tests/reductions/checks.h"

namespace dealproof::testing {
namespace {

TEST(Problems, ASavedSourceTakesThePlantedSolutionThereAndBack) {
  for (const std::string& problem : ProblemNames()) {
    SCOPED_TRACE(problem);
    const Reduced random = Reduce(problem, RandomSource{.size = 12, .seed = 7});
    const Reduced saved = Reduce(problem, random.source);
    const PlayOrder moves = saved.forward(*random.planted);
    EXPECT_EQ(Replay(random.instance, moves).outcome, Outcome::kWins);
    EXPECT_EQ(saved.backward(moves), *random.planted);
    EXPECT_EQ(Reduce(problem, RandomSource{.size = 12, .seed = 7}).source, random.source);
    EXPECT_NE(Reduce(problem, RandomSource{.size = 12, .seed = 8}).source, random.source);
  }
}

TEST(Problems, RefuseWhatIsNotTheirs) {
  ExpectRefusal([] { Reduce("3-sat", ""); }, "did you mean '3sat'?");
  ExpectRefusal([] { Reduce("3sat", "p cnf 0 0", {.hand = 3}); }, "--hand: does not apply");
  ExpectRefusal([] { Reduce("hamiltonian-path", RandomSource{.size = 9}, {.from = 2}); }, "--from");
}

}  // namespace
}  // namespace dealproof::testing
