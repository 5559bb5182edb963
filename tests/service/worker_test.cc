// CaDiCaL in a process of its own answers as it does in ours, and its end harms nobody.

#include "server/workers/worker.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <tuple>

#include "games/deals/dealer.h"
#include "games/reductions/problems.h"
#include "solver/solve.h"
#include "tests/support/exhaustive.h"
#include "tests/support/proofs.h"
#include "tests/support/random_instances.h"
#include "tests/support/requests.h"

namespace dealproof::testing {
namespace {

int64_t counted_memory = 0;
int64_t most_counted_memory = 0;

// Gives every CNF to a worker.
SatFactory Workers(const std::string& program = Program("dealproof-server")) {
  most_counted_memory = 0;
  const SatWorkerPolicy policy = {program, 0, [](int64_t bytes) {
                                    most_counted_memory =
                                        std::max(most_counted_memory, counted_memory += bytes);
                                  }};
  return [policy](const SatSolver::Setup& setup) { return NewSatSolver(policy, setup); };
}

// A win, the best score, which solves again and again under assumptions, and a proof.
auto AllThatSatSays(const Instance& instance, const SatFactory& new_solver) {
  const Budget budget = {.seed = 3};
  std::string proof;
  const Answer proved = ProveAsText(instance, {.new_solver = new_solver}, budget, proof, proof);
  const Answer best =
      Solve(instance, {.engine = Engine::kSat, .best = true, .new_solver = new_solver}, budget);
  return std::tuple(proved.verdict, best.score.value().cards_left, proved.moves,
                    proved.statistics.work, proof, best.moves, best.statistics.work);
}

TEST(SatWorker, AgreesWithThisProcessAndWithExhaustiveSearch) {
  for (int seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Instance instance =
        seed % 2 == 0 ? Instance(RandomGolf(random)) : Instance(RandomTheGame(random));
    const auto here = AllThatSatSays(instance, NewCadical);
    EXPECT_EQ(AllThatSatSays(instance, Workers()), here);
    EXPECT_EQ(std::get<Verdict>(here), Exhaust(instance).verdict());
    EXPECT_GT(most_counted_memory, 0);
    EXPECT_EQ(counted_memory, 0);
  }
}

TEST(SatWorker, RefinesAndTakesOptionsAsThisProcessDoes) {
  const auto work_and_moves = [](const Instance& instance, const SatFactory& new_solver,
                                 int phase) {
    const auto tuned = [&](SatSolver::Setup setup) {
      setup.options["phase"] = phase;
      return new_solver(setup);
    };
    const Answer answer = Solve(instance, {.engine = Engine::kSat, .new_solver = tuned}, {});
    EXPECT_EQ(answer.statistics.method, "lazy-successor");
    EXPECT_EQ(answer.verdict, Verdict::kWinnable);
    return std::pair(answer.statistics.work, answer.moves);
  };
  const Instance graph = Reduce("hamiltonian-path", RandomSource{500}).instance;
  EXPECT_NE(work_and_moves(graph, NewCadical, 0), work_and_moves(graph, NewCadical, 1));
  for (const int phase : {0, 1}) {
    EXPECT_EQ(work_and_moves(graph, Workers(), phase), work_and_moves(graph, NewCadical, phase));
  }
}

TEST(SatWorker, KeepsToItsLimits) {
  const Instance hard = DealInstance({"the-game-expert"}, 1);
  SolveOptions options = {.engine = Engine::kSat, .new_solver = Workers()};
  const Answer worked = Solve(hard, options, {.work = 500});
  EXPECT_EQ(worked.limit, Limit::kWork);
  EXPECT_EQ(worked.statistics.work, 500);
  EXPECT_GT(most_counted_memory, 1 << 20);

  std::string text;
  EXPECT_EQ(ProveAsText(hard, options, {}, text, text, 100'000).limit, Limit::kMemory);
  options.encoding.encoding = "successor";
  for (const double seconds : {0.001, 0.03, 0.3}) {
    const StopSignal soon(nullptr, SecondsFromNow(seconds));
    const Answer stopped = Solve(hard, options, {.stop = &soon});
    EXPECT_EQ(stopped.verdict, Verdict::kUndecided);
    EXPECT_EQ(stopped.limit, Limit::kTime);
  }
  EXPECT_EQ(counted_memory, 0);
}

TEST(SatWorker, LeavesTheCnfToThisProcessIfItCannotStart) {
  for (const char* program : {"/no/such/program", "/bin/false"}) {
    const SolveOptions options = {.engine = Engine::kSat, .new_solver = Workers(program)};
    EXPECT_EQ(Solve(DealInstance({"golf"}, 2), options, {}).verdict, Verdict::kWinnable);
  }
}

// Waits until the server's one worker is well into its CNF.
pid_t BusyWorkerOf(const ServerProcess& server, int64_t idle_mib) {
  EXPECT_TRUE(Eventually(
      [&] { return !server.Workers().empty() && server.ResidentMib() > idle_mib + 20; }));
  return server.Workers().at(0);
}

TEST(SatWorker, GivesNoVerdictAndSparesTheServerWhenItDies) {
  const ServerProcess server;
  const auto solve_despite = [&](const std::vector<int>& signals) {
    const int64_t idle_mib = server.ResidentMib();
    OpenSolve call(server, EndlessRequest());
    const pid_t worker = BusyWorkerOf(server, idle_mib);
    for (const int number : signals) kill(worker, number);
    return call.Wait();
  };
  // The first two would end it as a fault if they ended it at all.
  const v1::Result killed = solve_despite({SIGINT, SIGTERM, SIGKILL}).response.result();
  EXPECT_EQ(killed.verdict(), v1::VERDICT_UNDECIDED);
  EXPECT_EQ(killed.limit(), v1::LIMIT_MEMORY);
  EXPECT_EQ(solve_despite({SIGUSR1}).code(), grpc::INTERNAL);
  EXPECT_EQ(VerdictOf(server, DealRequest("golf", 2)), v1::VERDICT_WINNABLE);
}

TEST(SatWorker, EndsWithItsCallAndWithItsServer) {
  for (const bool kill_server : {false, true}) {
    const ServerProcess server;
    const int64_t idle_mib = server.ResidentMib();
    OpenSolve call(server, EndlessRequest());
    const pid_t worker = BusyWorkerOf(server, idle_mib);
    kill_server ? server.Signal(SIGKILL) : call.Cancel();
    EXPECT_TRUE(Eventually([&] { return !IsRunning(worker); }));
  }
}

}  // namespace
}  // namespace dealproof::testing
