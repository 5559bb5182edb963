#include "solver/solve.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "games/replay/replay.h"
#include "solver/analysis/natural_order.h"
#include "solver/portfolio.h"
#include "solver/sat/sat_engine.h"
#include "solver/search/golf/long_beam.h"
#include "solver/search/golf/packed_deal.h"
#include "solver/search/golf/repair.h"
#include "solver/search/search.h"

namespace dealproof {
namespace {

// About what a conflict costs. Without it, a work limit that search spends in a second would keep
// SAT busy for minutes.
constexpr uint64_t kNodesPerConflict = 100;
// Fewer are not worth building a CNF for.
constexpr uint64_t kFewestConflicts = 100;

// An engine's run, with every answer replayed, and with running out of memory as a limit.
class CheckedRun final : public EngineRun {
 public:
  CheckedRun(Engine engine, const Instance& instance, const SolveOptions& options,
             const Budget& budget)
      : engine_(engine), instance_(instance), options_(options), budget_(budget) {}

  Progress Continue(uint64_t pause_at) override {
    Progress progress = {{.limit = Limit::kMemory}};
    try {
      if (!run_) run_ = Start();
      progress = run_->Continue(pause_at);
    } catch (const std::bad_alloc&) {
      run_.reset();
    } catch (const CnfTooLarge&) {
      if (options_.engine == Engine::kSat) throw;
    }
    progress.answer.statistics.engine = engine_;
    progress.answer = Replayed(instance_, std::move(progress.answer));
    return progress;
  }

 private:
  std::unique_ptr<EngineRun> Start() const {
    if (engine_ == Engine::kSat) {
      return StartSat(instance_, options_.encoding, options_.best, budget_, options_.new_solver);
    }
    return std::visit(
        [&](const auto& deal) {
          return StartSearch(deal, options_.best, budget_, options_.spare_core);
        },
        instance_);
  }

  Engine engine_;
  const Instance& instance_;
  const SolveOptions& options_;
  const Budget& budget_;
  std::unique_ptr<EngineRun> run_;
};

struct FirstTurns {
  uint64_t nodes;
  uint64_t conflicts;
};

constexpr FirstTurns kNearlyAllSearch = {1'000'000, 200};
constexpr FirstTurns kMostlySearch = {300'000, 500};
constexpr FirstTurns kSearchThenSat = {300'000, 10'000};
constexpr FirstTurns kRepairThenSat = {3'000'000, 10'000};
constexpr FirstTurns kSatThenSearch = {100'000, 1000};
constexpr FirstTurns kMostlySat = {30'000, 50'000};

// The layered search has work for spare cores at any size, but past so many ranks SAT is the faster
// on the deals that take long.
bool UsesSpareCores(const GolfInstance& instance, bool /*best*/) {
  constexpr int kMostRanks = 18;
  return golf::WordsToPack(instance) > 0 && instance.rules().ranks <= kMostRanks;
}

// Drawing only when stuck, as in reduced formulas, denies search its best pruning. With many ranks
// it settles a deal at once or hardly at all.
FirstTurns TurnsFor(const GolfInstance& instance) {
  if (UsesSpareCores(instance, false)) return kNearlyAllSearch;
  if (instance.size() <= 64 || golf::SuitsLongBeams(instance)) return kMostlySearch;
  if (instance.rules().draw == DrawRule::kWhenStuck) {
    return golf::SuitsRepair(instance) ? kSatThenSearch : kMostlySat;
  }
  if (instance.rules().ranks <= 20) return kMostlySearch;
  return instance.size() > 128 && golf::SuitsRepair(instance) ? kRepairThenSat : kSearchThenSat;
}

// With graph piles, search looks at every edge for each node.
FirstTurns TurnsFor(const TheGameInstance& instance) {
  constexpr uint64_t kEdgesInFirstTurn = 500'000;
  uint64_t edges = 0;
  for (const Pile& pile : instance.rules().piles) edges += pile.edges.size();
  if (edges == 0) return kMostlySearch;
  return {std::min(kMostlySat.nodes, 1 + kEdgesInFirstTurn / edges), kMostlySat.conflicts};
}

// Gives most of the time to the engine that usually wins on instances of this shape.
std::array<Contender, 2> Contenders(const Instance& instance, const SolveOptions& options) {
  const auto starter = [&](Engine engine) {
    return [&, engine](const Budget& budget) {
      return std::make_unique<CheckedRun>(engine, instance, options, budget);
    };
  };
  const FirstTurns turns = std::visit([](const auto& deal) { return TurnsFor(deal); }, instance);
  return {{{.start = starter(Engine::kSearch), .first_turn = turns.nodes},
           {.start = starter(Engine::kSat),
            .first_turn = turns.conflicts,
            .nodes_per_unit = kNodesPerConflict,
            .least_work = kFewestConflicts}}};
}

}  // namespace

Answer Solve(const Instance& instance, const SolveOptions& options, const Budget& budget) {
  const Clock::time_point start = Clock::now();
  const bool search_gets_cores =
      std::visit([&](const auto& deal) { return UsesSpareCores(deal, options.best); }, instance);
  const SpareCore for_races = search_gets_cores ? nullptr : options.spare_core;
  Answer answer = options.engine == Engine::kAuto
                      ? RunPortfolio(Contenders(instance, options), for_races, budget)
                      : CheckedRun(options.engine, instance, options, budget).Finish();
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
  if (const std::optional<Score>& score = answer.score) {
    Ensure(score->cards_left_bound <= score->cards_left && score->draws_bound <= score->draws,
           "no line beats a proved bound");
  }
  return answer;
}

}  // namespace dealproof
