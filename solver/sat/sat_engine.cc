#include "solver/sat/sat_engine.h"

#include <algorithm>
#include <array>

#include "games/rules/the_game_position.h"
#include "solver/sat/job.h"

namespace dealproof {
namespace {

using Result = SatSolver::Result;

// Works through a plan to win, and can be paused.
class WinFinder {
 public:
  WinFinder(SatJob& job, Plan plan) : job_(job), plan_(std::move(plan)) {}

  // Goes on until there is a verdict, or no attempt is left, or the next has a larger share.
  void Run(Answer& answer, uint64_t largest_share = kNoWorkLimit) {
    for (; next_ < plan_.size() && answer.verdict == Verdict::kUndecided; ++next_) {
      const Attempt& attempt = plan_[next_];
      if (attempt.conflicts > largest_share) return;
      if (IsHopeless(attempt)) continue;
      if (const std::optional<Fitted> fitted = job_.Fit(attempt)) {
        Try(*fitted, answer);
      } else {
        too_large_.push_back(attempt);
      }
    }
  }

  // Why a whole plan gave no verdict.
  [[noreturn]] void GiveUp() const {
    if (!tried_any_) job_.RefuseAsTooLarge(plan_);
    const bool last_fitted =
        too_large_.empty() || too_large_.back().encoding != plan_.back().encoding;
    throw Stopped{last_fitted ? Limit::kRestrictedEncoding : Limit::kMemory};
  }

 private:
  // Whether every model of one CNF is a model of the other.
  static bool Narrows(const Attempt& narrow, const Attempt& wide) {
    const int limit = narrow.request.hold_limit;
    const int wider = wide.request.hold_limit;
    return narrow.encoding == wide.encoding &&
           (wider == kNoHoldLimit || (limit != kNoHoldLimit && limit <= wider));
  }

  // Settled by an earlier attempt, or wider than two that have just failed to finish in this share.
  bool IsHopeless(const Attempt& attempt) const {
    const auto wider = [&](const Attempt& other) { return Narrows(attempt, other); };
    const auto narrower = [&](const Attempt& other) { return Narrows(other, attempt); };
    const auto narrower_in_this_share = [&](const Attempt& other) {
      return narrower(other) && other.conflicts == attempt.conflicts;
    };
    return std::ranges::any_of(refuted_, wider) || std::ranges::any_of(too_large_, narrower) ||
           std::ranges::count_if(unfinished_, narrower_in_this_share) >= 2;
  }

  void Try(const Fitted& attempt, Answer& answer) {
    tried_any_ = true;
    Loaded loaded = job_.Load(attempt);
    const Result result = job_.Solve(loaded, {}, attempt.conflicts);
    if (result == Result::kSatisfiable) {
      answer.moves = loaded.Decode();
      answer.verdict = Verdict::kWinnable;
    } else if (result == Result::kUnsatisfiable) {
      refuted_.push_back(attempt);
      if (attempt.encoding->complete) answer.verdict = Verdict::kUnwinnable;
    } else {
      unfinished_.push_back(attempt);
    }
  }

  SatJob& job_;
  Plan plan_;
  size_t next_ = 0;
  bool tried_any_ = false;
  Plan refuted_;
  Plan unfinished_;
  Plan too_large_;
};

// The score of these moves, with no bound yet.
Score ScoreOf(const Instance& instance, const PlayOrder& moves) {
  if (const auto* game = std::get_if<TheGameInstance>(&instance)) {
    const int played = static_cast<int>(std::get<TheGamePlayOrder>(moves).size());
    return {.cards_left = TheGamePosition(*game).cards_left() - played};
  }
  const auto& order = std::get<GolfPlayOrder>(moves);
  const int draws = static_cast<int>(std::ranges::count(order, kFromStock, &GolfMove::from));
  const int left = std::get<GolfInstance>(instance).size() + draws - static_cast<int>(order.size());
  return {.cards_left = left, .draws = left == 0 ? draws : 0};
}

// Asks one solver again and again for a better score, so that what it learns carries over.
class ScoreImprover {
 public:
  ScoreImprover(SatJob& job, Loaded loaded) : job_(job), loaded_(std::move(loaded)) {}

  // Goes on until the score is optimal or the share is spent. The stride doubles with each success,
  // and a long stride that is not settled quickly is given up, so the line improves steadily.
  void Run(Answer& answer, uint64_t share) {
    constexpr uint64_t kShareOfALongStride = 3'000;
    const uint64_t start = job_.statistics().work;
    int stride = 1;
    while (!answer.score->optimal()) {
      const uint64_t unspent = share - (job_.statistics().work - start);
      stride = std::min(stride, (Gap(*answer.score) + 1) / 2);
      const Result result =
          AskFor(stride, answer, stride > 1 ? std::min(unspent, kShareOfALongStride) : unspent);
      if (result == Result::kUnknown && stride == 1) return;
      stride = result == Result::kSatisfiable ? 2 * stride : 1;
    }
  }

 private:
  static int Gap(const Score& score) {
    return score.cards_left - score.cards_left_bound + score.draws - score.draws_bound;
  }

  // Either improves the score by the stride, or raises its bound.
  Result AskFor(int stride, Answer& answer, uint64_t share) {
    Score& score = *answer.score;
    const bool won = score.cards_left == 0;
    const int target = (won ? score.draws : score.cards_left) - stride;
    const Decoder& decoder = *loaded_.encoded.decoder;
    const std::array assumptions = {decoder.CardsLeftAtMost(won ? 0 : target),
                                    won ? decoder.DrawsAtMost(target) : kTrue};
    const Result result = job_.Solve(loaded_, assumptions, share);
    if (result == Result::kUnsatisfiable) {
      (won ? score.draws_bound : score.cards_left_bound) = target + 1;
    } else if (result == Result::kSatisfiable) {
      answer.moves = loaded_.Decode();
      const Score found = ScoreOf(job_.instance(), answer.moves);
      score.cards_left = found.cards_left;
      score.draws = found.draws;
    }
    return result;
  }

  SatJob& job_;
  Loaded loaded_;
};

// An encoding made for winning finds a win far sooner than one that scores. But it may also take
// the whole budget, so it has a short try, then scoring has one, and only then do both run to their
// end.
void FindBest(SatJob& job, const EncodingOptions& options, Answer& answer) {
  constexpr uint64_t kShortTry = 20'000;
  const Instance& instance = job.instance();
  const Plan scoring = PlanToScore(instance, options);
  Plan winning = PlanToWin(instance, options);
  if (!scoring.empty()) {
    std::erase_if(winning, [](const Attempt& attempt) { return attempt.encoding->scores; });
  }
  WinFinder finder(job, std::move(winning));
  const auto try_to_win = [&](uint64_t largest_share) {
    if (answer.score->cards_left_bound == 0) finder.Run(answer, largest_share);
    if (answer.verdict == Verdict::kWinnable) answer.score = ScoreOf(instance, answer.moves);
    if (answer.verdict == Verdict::kUnwinnable && answer.score->cards_left_bound == 0) {
      answer.score->cards_left_bound = 1;
    }
    return answer.score->optimal();
  };
  if (try_to_win(scoring.empty() ? kNoWorkLimit : kShortTry)) return;
  if (scoring.empty()) finder.GiveUp();
  const std::optional<Fitted> fitting = job.FitFirst(scoring);
  if (!fitting) {
    if (try_to_win(kNoWorkLimit)) return;
    if (job.statistics().variables == 0) job.RefuseAsTooLarge(scoring);
    throw Stopped{Limit::kMemory};
  }
  ScoreImprover improver(job, job.Load(*fitting));
  improver.Run(answer, kShortTry);
  if (answer.score->optimal() || try_to_win(kNoWorkLimit)) return;
  improver.Run(answer, kNoWorkLimit);
}

}  // namespace

Answer SolveBySat(const Instance& instance, const EncodingOptions& options, const Budget& budget,
                  const SatFactory& new_solver) {
  SatJob job(instance, budget, new_solver);
  Answer answer = {.moves = NoMoves(GameOf(instance))};
  answer.limit = UntilStopped([&] {
    WinFinder finder(job, PlanToWin(instance, options));
    finder.Run(answer);
    if (answer.verdict == Verdict::kUndecided) finder.GiveUp();
  });
  answer.statistics = job.statistics();
  return answer;
}

Answer BestBySat(const Instance& instance, const EncodingOptions& options, const Budget& budget,
                 const SatFactory& new_solver) {
  SatJob job(instance, budget, new_solver);
  Answer answer = {.moves = NoMoves(GameOf(instance))};
  answer.score = ScoreOf(instance, answer.moves);
  answer.limit = UntilStopped([&] { FindBest(job, options, answer); });
  if (answer.score->cards_left == 0) answer.verdict = Verdict::kWinnable;
  if (answer.score->cards_left_bound > 0) answer.verdict = Verdict::kUnwinnable;
  if (answer.score->optimal()) answer.limit = Limit::kNone;
  answer.statistics = job.statistics();
  return answer;
}

std::string SatSolverVersion() { return CadicalVersion(); }

}  // namespace dealproof
