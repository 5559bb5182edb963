#include "solver/portfolio.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "solver/sat/sat_engine.h"

namespace dealproof {
namespace {

constexpr uint64_t kGrowth = 16;
// About what a conflict costs. Without it, a work limit that search spends in a second would keep
// SAT busy for minutes.
constexpr uint64_t kNodesPerConflict = 100;
// Fewer are not worth building a CNF for.
constexpr uint64_t kFewestConflicts = 100;

bool Settled(const Answer& answer) {
  return answer.score ? answer.score->optimal() : answer.verdict != Verdict::kUndecided;
}

// Keeps the better line of the two, with the stronger bounds.
Answer MergeScores(Answer line, Answer other) {
  if (std::tie(other.score->cards_left, other.score->draws) <
      std::tie(line.score->cards_left, line.score->draws)) {
    std::swap(line, other);
  }
  Score& score = *line.score;
  score.cards_left_bound = std::max(score.cards_left_bound, other.score->cards_left_bound);
  score.draws_bound = std::max(score.draws_bound, other.score->draws_bound);
  if (score.cards_left_bound > score.cards_left || score.draws_bound > score.draws) {
    throw EngineFault("one engine's line beats the other's proved bound");
  }
  if (score.cards_left_bound > 0) line.verdict = Verdict::kUnwinnable;
  return line;
}

Answer Merge(Answer earlier, Answer later) {
  if (earlier.score && later.score) return MergeScores(std::move(later), std::move(earlier));
  if (Settled(earlier) && Settled(later) && earlier.verdict != later.verdict) {
    throw EngineFault("search and SAT disagree");
  }
  return Settled(earlier) || earlier.score ? std::move(earlier) : std::move(later);
}

class Portfolio {
 public:
  Portfolio(const RunOneEngine& attempt, const Budget& budget)
      : attempt_(attempt), budget_(budget) {
    if (budget.work == kNoWorkLimit) return;
    search_.most_work = budget.work;
    sat_.most_work = budget.work / kNodesPerConflict;
    sat_.retired = sat_.most_work < kFewestConflicts;
  }

  Answer Run(Schedule schedule, const SpareCore& spare_core) {
    Turn(search_, schedule.opening_nodes);
    while (!Over()) {
      if (spare_core && budget_.work == kNoWorkLimit && Race(spare_core)) continue;
      Turn(sat_, schedule.conflicts);
      Turn(search_, schedule.nodes);
      schedule.conflicts = std::min(schedule.conflicts, kNoWorkLimit / kGrowth) * kGrowth;
      schedule.nodes = std::min(schedule.nodes, kNoWorkLimit / kGrowth) * kGrowth;
    }
    const Limit stopped = budget_.Check();
    best_.limit = Settled(best_)            ? Limit::kNone
                  : stopped != Limit::kNone ? stopped
                  : reached_work_limit_     ? Limit::kWork
                                            : Limit::kMemory;
    return std::move(best_);
  }

 private:
  struct Player {
    Engine engine;
    uint64_t most_work = kNoWorkLimit;
    bool retired = false;  // More turns cannot help it.
  };

  bool Over() const {
    return Settled(best_) || (search_.retired && sat_.retired) || budget_.Check() != Limit::kNone;
  }

  // Nothing if the CNF does not fit, which leaves the instance to search.
  std::optional<Answer> Try(Engine engine, const Budget& share) const {
    try {
      return attempt_(engine, share);
    } catch (const CnfTooLarge&) {
      return std::nullopt;
    }
  }

  void Turn(Player& player, uint64_t work) {
    if (player.retired || (started_ && Over())) return;
    started_ = true;
    Budget share = budget_;
    const bool alone = search_.retired || sat_.retired;
    share.work = alone ? player.most_work : std::min(work, player.most_work);
    std::optional<Answer> answer = Try(player.engine, share);
    const bool out_of_work = answer && answer->limit == Limit::kWork;
    player.retired = !out_of_work || share.work == player.most_work;
    reached_work_limit_ |= out_of_work && player.retired;
    if (answer) best_ = Merge(std::move(best_), *std::move(answer));
  }

  // False if there is no core to spare. An engine that fails here on half of the memory may still
  // have a turn with all of it.
  bool Race(const SpareCore& spare_core) {
    if (raced_ || search_.retired || sat_.retired) return false;
    StopSignal finish(budget_.stop);
    const Budget share = {&finish, kNoWorkLimit, budget_.memory / 2, budget_.seed};
    const auto run = [&](Engine engine, std::optional<Answer>& answer) {
      try {
        answer = Try(engine, share);
      } catch (...) {
        finish.Raise(Limit::kCancelled);
        throw;
      }
      if (answer && Settled(*answer)) finish.Raise(Limit::kCancelled);
    };
    std::optional<Answer> by_sat;
    std::optional<Answer> by_search;
    std::future<void> sat = spare_core([&] { run(Engine::kSat, by_sat); });
    if (!sat.valid()) return false;
    raced_ = true;
    run(Engine::kSearch, by_search);
    sat.get();
    if (by_sat) best_ = Merge(std::move(best_), *std::move(by_sat));
    if (by_search) best_ = Merge(std::move(best_), *std::move(by_search));
    return true;
  }

  const RunOneEngine& attempt_;
  const Budget& budget_;
  Player search_ = {Engine::kSearch};
  Player sat_ = {Engine::kSat};
  Answer best_;
  bool started_ = false;
  bool raced_ = false;
  bool reached_work_limit_ = false;
};

// Large deals under the rule that denies search its best pruning, as reduced formulas are.
bool SatUsuallyWins(const GolfInstance& instance) {
  return instance.rules().draw == DrawRule::kWhenStuck && instance.size() > 64;
}

bool SatUsuallyWins(const TheGameInstance& instance) {
  return std::ranges::any_of(instance.rules().piles,
                             [](const Pile& pile) { return pile.kind == PileKind::kGraph; });
}

}  // namespace

Schedule ScheduleFor(const Instance& instance) {
  if (std::visit([](const auto& deal) { return SatUsuallyWins(deal); }, instance)) {
    return {.opening_nodes = 20'000, .conflicts = 50'000, .nodes = 500'000};
  }
  return {.opening_nodes = 300'000, .conflicts = 500, .nodes = 5'000'000};
}

Answer RunPortfolio(Schedule schedule, const RunOneEngine& attempt, const SpareCore& spare_core,
                    const Budget& budget) {
  return Portfolio(attempt, budget).Run(schedule, spare_core);
}

}  // namespace dealproof
