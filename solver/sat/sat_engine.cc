#include "solver/sat/sat_engine.h"

#include <algorithm>
#include <array>

#include "games/replay/replay.h"
#include "solver/fault.h"
#include "solver/sat/job.h"

namespace dealproof {
namespace {

using Result = SatSolver::Result;

// Works through a plan to win.
class WinFinder {
 public:
  WinFinder(SatJob& job, Plan plan) : job_(job), plan_(std::move(plan)) {}

  // Goes on until there is a verdict, or no attempt is left, or the next has a larger share.
  void Run(Answer& answer, uint64_t largest_share = kNoWorkLimit) {
    for (; next_ < plan_.size() && answer.verdict == Verdict::kUndecided; ++next_) {
      const Attempt& attempt = plan_[next_];
      if (attempt.conflicts > largest_share) return;
      if (loaded_ || Load(attempt)) Try(attempt, answer);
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

  bool Load(const Attempt& attempt) {
    if (IsHopeless(attempt)) return false;
    std::optional<Fitted> fitted = job_.Fit(attempt);
    if (!fitted) {
      too_large_.push_back(attempt);
      return false;
    }
    tried_any_ = true;
    loaded_ = job_.Load(*fitted);
    share_end_ = job_.After(attempt.conflicts);
    return true;
  }

  void Try(const Attempt& attempt, Answer& answer) {
    const Result result = job_.Solve(*loaded_, {}, share_end_);
    if (result == Result::kSatisfiable && attempt.finds_a_win()) {
      answer.moves = std::move(loaded_->moves);
      answer.verdict = Verdict::kWinnable;
    } else if (result == Result::kUnsatisfiable) {
      refuted_.push_back(attempt);
      if (attempt.proves_a_loss()) answer.verdict = Verdict::kUnwinnable;
    } else if (result == Result::kUnknown) {
      unfinished_.push_back(attempt);
    }
    loaded_.reset();
  }

  SatJob& job_;
  Plan plan_;
  size_t next_ = 0;
  std::optional<Loaded> loaded_;  // Of plan_[next_], while that is paused.
  uint64_t share_end_ = 0;
  bool tried_any_ = false;
  Plan refuted_;
  Plan unfinished_;
  Plan too_large_;
};

// The score of these moves, with no bound yet.
Score ScoreOf(const Instance& instance, const PlayOrder& moves) {
  const ReplayResult replay = Replay(instance, moves);
  Ensure(replay.outcome != Outcome::kIllegal, "every model is a legal play order");
  return {.cards_left = replay.cards_left, .draws = replay.cards_left == 0 ? replay.draws : 0};
}

// Asks one solver again and again for a better score, so that what it learns carries over.
class ScoreImprover {
 public:
  ScoreImprover(SatJob& job, Loaded loaded) : job_(job), loaded_(std::move(loaded)) {}

  // Goes on until the score is optimal or the job's work is `until`. The stride doubles with each
  // success, and a long stride that is not settled quickly is given up, so the line improves
  // steadily.
  void Run(Answer& answer, uint64_t until) {
    constexpr uint64_t kShareOfALongStride = 3'000;
    while (!answer.score->optimal()) {
      stride_ = std::min(stride_, (Gap(*answer.score) + 1) / 2);
      if (!stride_end_) stride_end_ = job_.After(stride_ > 1 ? kShareOfALongStride : kNoWorkLimit);
      const Result result = AskFor(stride_, answer, std::min(until, *stride_end_));
      stride_end_.reset();
      if (result == Result::kUnknown && stride_ == 1) return;
      stride_ = result == Result::kSatisfiable ? 2 * stride_ : 1;
    }
  }

 private:
  static int Gap(const Score& score) {
    return score.cards_left - score.cards_left_bound + score.draws - score.draws_bound;
  }

  // Either improves the score by the stride, or raises its bound.
  Result AskFor(int stride, Answer& answer, uint64_t until) {
    Score& score = *answer.score;
    const bool won = score.cards_left == 0;
    const int target = (won ? score.draws : score.cards_left) - stride;
    const Decoder& decoder = *loaded_.encoded.decoder;
    const std::array assumptions = {decoder.CardsLeftAtMost(won ? 0 : target),
                                    won ? decoder.DrawsAtMost(target) : kTrue};
    const Result result = job_.Solve(loaded_, assumptions, until);
    if (result == Result::kUnsatisfiable) {
      (won ? score.draws_bound : score.cards_left_bound) = target + 1;
    } else if (result == Result::kSatisfiable) {
      answer.moves = std::move(loaded_.moves);
      const Score found = ScoreOf(job_.instance(), answer.moves);
      score.cards_left = found.cards_left;
      score.draws = found.draws;
    }
    return result;
  }

  SatJob& job_;
  Loaded loaded_;
  int stride_ = 1;
  std::optional<uint64_t> stride_end_;  // Kept over a pause.
};

// A pause unwinds to Continue. The members keep the solvers and the stage, so that the same steps
// lead back to the question that was paused.
class SatRun final : public EngineRun {
 public:
  SatRun(const Instance& instance, const EncodingOptions& options, bool best, const Budget& budget,
         const SatFactory& new_solver)
      : job_(instance, budget, new_solver),
        scoring_(best ? PlanToScore(instance, options) : Plan()),
        finder_(job_, WinningPlan(options)),
        answer_{.moves = NoMoves(GameOf(instance))} {
    if (best) answer_.score = ScoreOf(instance, answer_.moves);
  }

  Progress Continue(uint64_t pause_at) override {
    job_.PauseAt(pause_at);
    const Limit limit = UntilStopped([&] { answer_.score ? FindBest() : Decide(); });
    Answer answer = answer_;
    answer.limit = limit;
    answer.statistics = job_.statistics();
    if (const std::optional<Score>& score = answer.score) {
      if (score->cards_left == 0) answer.verdict = Verdict::kWinnable;
      if (score->cards_left_bound > 0) answer.verdict = Verdict::kUnwinnable;
      if (score->optimal()) answer.limit = Limit::kNone;
    }
    return {std::move(answer), job_.paused()};
  }

 private:
  Plan WinningPlan(const EncodingOptions& options) const {
    Plan plan = PlanToWin(job_.instance(), options);
    if (!scoring_.empty()) {
      std::erase_if(plan, [](const Attempt& attempt) { return attempt.encoding->scores; });
    }
    return plan;
  }

  void Decide() {
    finder_.Run(answer_);
    if (answer_.verdict == Verdict::kUndecided) finder_.GiveUp();
  }

  // An encoding made for winning finds a win far sooner than one that scores. But it may also take
  // the whole budget, so it has a short try, then scoring has one, and only then do both run to
  // their end.
  void FindBest() {
    constexpr uint64_t kShortTry = 20'000;
    if (!short_scoring_end_) {
      if (TryToWin(scoring_.empty() ? kNoWorkLimit : kShortTry)) return;
      if (scoring_.empty()) finder_.GiveUp();
      if (auto fitting = job_.FitFirst(scoring_)) improver_.emplace(job_, job_.Load(*fitting));
      short_scoring_end_ = job_.After(kShortTry);
    }
    if (improver_ && job_.statistics().work < *short_scoring_end_) {
      improver_->Run(answer_, *short_scoring_end_);
    }
    if (answer_.score->optimal() || TryToWin(kNoWorkLimit)) return;
    if (improver_) return improver_->Run(answer_, kNoWorkLimit);
    if (job_.statistics().variables == 0) job_.RefuseAsTooLarge(scoring_);
    throw Stopped{Limit::kMemory};
  }

  // Whether that made the score optimal.
  bool TryToWin(uint64_t largest_share) {
    Score& score = *answer_.score;
    if (score.cards_left_bound == 0) finder_.Run(answer_, largest_share);
    if (answer_.verdict == Verdict::kWinnable) score = ScoreOf(job_.instance(), answer_.moves);
    if (answer_.verdict == Verdict::kUnwinnable) {
      score.cards_left_bound = std::max(1, score.cards_left_bound);
    }
    return score.optimal();
  }

  SatJob job_;
  Plan scoring_;
  WinFinder finder_;
  std::optional<ScoreImprover> improver_;
  std::optional<uint64_t> short_scoring_end_;
  Answer answer_;  // Its verdict is the finder's.
};

}  // namespace

std::unique_ptr<EngineRun> StartSat(const Instance& instance, const EncodingOptions& options,
                                    bool best, const Budget& budget, const SatFactory& new_solver) {
  return std::make_unique<SatRun>(instance, options, best, budget, new_solver);
}

Answer SolveBySat(const Instance& instance, const EncodingOptions& options, const Budget& budget,
                  const SatFactory& new_solver) {
  return StartSat(instance, options, false, budget, new_solver)->Finish();
}

Answer BestBySat(const Instance& instance, const EncodingOptions& options, const Budget& budget,
                 const SatFactory& new_solver) {
  return StartSat(instance, options, true, budget, new_solver)->Finish();
}

std::string SatSolverVersion() { return CadicalVersion(); }

}  // namespace dealproof
