#include "solver/solve.h"

#include <fmt/format.h>

#include <new>
#include <utility>

#include "games/replay/replay.h"
#include "solver/analysis/natural_order.h"
#include "solver/portfolio.h"
#include "solver/sat/sat_engine.h"
#include "solver/search/search.h"

namespace dealproof {
namespace {

Answer RunEngine(Engine engine, const Instance& instance, const SolveOptions& options,
                 const Budget& budget) {
  const auto search = [&](const auto& deal) {
    return options.best ? SearchBest(deal, budget) : Search(deal, budget);
  };
  Answer answer;
  try {
    answer = engine == Engine::kSearch ? std::visit(search, instance)
             : options.best ? BestBySat(instance, options.encoding, budget, options.new_solver)
                            : SolveBySat(instance, options.encoding, budget, options.new_solver);
  } catch (const std::bad_alloc&) {
    answer.limit = Limit::kMemory;
  }
  answer.statistics.engine = engine;
  return answer;
}

}  // namespace

Answer Solve(const Instance& instance, const SolveOptions& options, const Budget& budget) {
  const Clock::time_point start = Clock::now();
  const RunOneEngine attempt = [&](Engine engine, const Budget& share) {
    return Replayed(instance, RunEngine(engine, instance, options, share));
  };
  Answer answer = options.engine == Engine::kAuto
                      ? RunPortfolio(ScheduleFor(instance), attempt, options.spare_core, budget)
                      : attempt(options.engine, budget);
  if (options.best && !answer.score) {
    answer.score = Score{.cards_left = Replay(instance, answer.moves).cards_left};
  }
  answer.statistics.solve_seconds = SecondsSince(start) - answer.statistics.encode_seconds;
  return answer;
}

Answer SolveFromModel(const Instance& instance, const SolveOptions& options, const Budget& budget,
                      std::string_view solver_output, std::string_view fingerprint) {
  return Replayed(instance,
                  DecodeModel(instance, options.encoding, budget, solver_output, fingerprint));
}

Answer SolveWithProof(const Instance& instance, const SolveOptions& options, const Budget& budget,
                      const TextSink& cnf, const ProofFile& proof) {
  return Replayed(instance,
                  Prove(instance, options.encoding, budget, cnf, proof, options.new_solver));
}

Answer Replayed(const Instance& instance, Answer answer) {
  if (answer.verdict != Verdict::kWinnable && !answer.score) {
    answer.moves = NoMoves(GameOf(instance));
    return answer;
  }
  if (answer.moves.index() != instance.index()) answer.moves = NoMoves(GameOf(instance));
  ReplayResult replay = Replay(instance, answer.moves);
  if (replay.outcome != Outcome::kIllegal && replay.draws > 0) {
    answer.moves = WithoutNeedlessDraws(std::get<GolfInstance>(instance),
                                        std::get<GolfPlayOrder>(answer.moves));
    replay = Replay(instance, answer.moves);
  }
  const auto fault = [&](std::string_view what) {
    return EngineFault(fmt::format("the play order from '{}' {}", answer.statistics.method, what));
  };
  if (replay.outcome == Outcome::kIllegal) {
    throw fault(fmt::format("is illegal at move {}: {}", replay.illegal_move, replay.reason));
  }
  const bool wins = replay.outcome == Outcome::kWins;
  if (wins != (answer.verdict == Verdict::kWinnable) ||
      (answer.score && answer.score->cards_left != replay.cards_left)) {
    throw fault(fmt::format("leaves {} cards, against its claim", replay.cards_left));
  }
  if (answer.score && wins) {
    answer.score->draws = replay.draws;
    if (answer.score->optimal()) answer.limit = Limit::kNone;
  }
  return answer;
}

}  // namespace dealproof
