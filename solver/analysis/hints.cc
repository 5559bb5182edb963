// A lost position settles all its moves, and a winning line settles its first. For any other move,
// the lines known so far are bent to start with it before the judge is asked. Along a game, every
// position before a winnable one is winnable, so bisection finds the move that lost it.
#include "solver/analysis/hints.h"

#include <algorithm>
#include <span>
#include <utility>

#include "games/replay/replay.h"
#include "solver/analysis/moves.h"
#include "solver/solve.h"

namespace dealproof {
namespace {

constexpr size_t kMostLinesToAdapt = 6;

template <typename Moves>
class Analysis {
 public:
  using Deal = Moves::Deal;
  using Line = Moves::Line;
  using Step = Moves::Step;

  Analysis(const Judge& judge, const Budget& budget, uint64_t work_per_move)
      : judge_(judge),
        budget_(budget),
        per_move_(work_per_move > 0 ? work_per_move : Moves::kWorkPerMove),
        per_earlier_(work_per_move > 0 ? work_per_move : Moves::kWorkPerEarlierPosition) {}

  Hints Run(const Deal& start, const Position& reached) {
    const Clock::time_point began = Clock::now();
    const std::vector<Step> played =
        Moves::Played(start, LineOf(reached.played), reached.turn_ended);
    const Deal now = Moves::After(start, played);
    const std::vector<Step> legal = Moves::Legal(now);
    for (const Step& step : legal) hints_.moves.push_back({Moves::ToMove(step)});
    Answer& position = hints_.position;
    position = Decide(now, kNoWorkLimit);
    if (position.verdict != Verdict::kUnwinnable) JudgeMoves(now, legal);
    if (position.verdict == Verdict::kUnwinnable) {
      for (MoveVerdict& move : hints_.moves) move.verdict = Verdict::kUnwinnable;
      FindLosingMove(start, played);
    } else if (!wins_.empty() && !wins_[0].empty()) {
      position.moves = wins_[0];
      hints_.recommended = Moves::ToMove(Moves::First(now, wins_[0]));
    }
    hints_.won = legal.empty() && position.verdict == Verdict::kWinnable;
    if (position.verdict != Verdict::kUndecided) position.limit = Limit::kNone;
    position.statistics.work = work_;
    position.statistics.solve_seconds = SecondsSince(began) - position.statistics.encode_seconds;
    return std::move(hints_);
  }

 private:
  // No moves are no moves, whichever game's list they come in.
  static Line LineOf(const PlayOrder& moves) {
    if (const auto* line = std::get_if<Line>(&moves)) return *line;
    if (std::visit([](const auto& other) { return other.empty(); }, moves)) return {};
    throw InputError("played", "the moves are not of the instance's game");
  }

  static bool Wins(const Deal& deal, const Line& line) {
    return Replay(deal, line).outcome == Outcome::kWins;
  }

  Answer Decide(const Deal& deal, uint64_t most_work) {
    if (Wins(deal, {})) return {.verdict = Verdict::kWinnable, .moves = Line()};
    Budget budget = budget_;
    if (budget.work != kNoWorkLimit) budget.work -= std::min(work_, budget.work);
    budget.work = std::min(budget.work, most_work);
    const Instance instance = deal;
    Answer answer = Replayed(instance, judge_(instance, budget));
    work_ += answer.statistics.work;
    return answer;
  }

  bool Stopped() const { return budget_.Check() != Limit::kNone; }
  bool OutOfWork() const { return work_ >= budget_.work; }

  // Where the position itself was undecided, its moves may yet decide it.
  void JudgeMoves(const Deal& now, std::span<const Step> legal) {
    Answer& position = hints_.position;
    if (position.verdict == Verdict::kWinnable) wins_.push_back(LineOf(position.moves));
    std::vector<Step> first;
    if (!wins_.empty() && !wins_[0].empty()) first.push_back(Moves::First(now, wins_[0]));
    const std::vector<size_t> twins = Moves::FirstTwins(now, legal);
    for (size_t i = 0; i < legal.size(); ++i) {
      Verdict& verdict = hints_.moves[twins[i]].verdict;
      if (!first.empty() && Moves::Same(legal[i], first[0])) {
        verdict = Verdict::kWinnable;
      } else if (verdict == Verdict::kUndecided && !Stopped()) {
        verdict = JudgeMove(now, legal[i]);
      }
    }
    for (size_t i = 0; i < legal.size(); ++i)
      hints_.moves[i].verdict = hints_.moves[twins[i]].verdict;
    if (position.verdict != Verdict::kUndecided) return;
    const auto lost = [](const MoveVerdict& move) { return move.verdict == Verdict::kUnwinnable; };
    if (!wins_.empty()) {
      position.verdict = Verdict::kWinnable;
    } else if (std::ranges::all_of(hints_.moves, lost)) {
      position.verdict = Verdict::kUnwinnable;
    }
  }

  Verdict JudgeMove(const Deal& now, const Step& step) {
    const Deal after = Moves::After(now, {&step, 1});
    for (const Line& win : wins_) {
      if (Stopped()) return Verdict::kUndecided;
      for (Line& guess : Moves::Adapt(win, step, after)) {
        if (!Wins(after, guess)) continue;
        if (Moves::Draws(wins_[0])) Keep(step, std::move(guess));
        return Verdict::kWinnable;
      }
    }
    if (OutOfWork()) return Verdict::kUndecided;
    const Answer answer = Decide(after, per_move_);
    if (answer.verdict == Verdict::kWinnable) Keep(step, LineOf(answer.moves));
    return answer.verdict;
  }

  // The first line is the one to recommend, and it draws only if no card is known to win.
  void Keep(const Step& step, Line rest) {
    Moves::Prepend(step, rest);
    if (!wins_.empty() && Moves::Draws(wins_[0])) std::swap(wins_[0], rest);
    if (wins_.size() < kMostLinesToAdapt) wins_.push_back(std::move(rest));
  }

  // Losses are easier to prove later in a game, so past an undecided position is where to look.
  void FindLosingMove(const Deal& start, std::span<const Step> played) {
    size_t lost = played.size();  // The fewest moves after which the game is known to be lost.
    size_t open = 0;              // After fewer moves than this, it is not.
    std::optional<Move> instead;  // A winning move after open - 1 moves.
    Limit limit = Limit::kNone;   // Why there is none.
    while (open < lost) {
      if (Stopped() || OutOfWork()) {
        hints_.losing_move_limit = Stopped() ? budget_.Check() : Limit::kWork;
        return;
      }
      const size_t middle = open == 0 ? 0 : (open + lost) / 2;
      const Deal earlier = Moves::After(start, played.first(middle));
      const Answer answer = Decide(earlier, per_earlier_);
      if (answer.verdict == Verdict::kUnwinnable) {
        lost = middle;
        continue;
      }
      open = middle + 1;
      instead.reset();
      limit = answer.limit;
      if (answer.verdict == Verdict::kWinnable) {
        instead = Moves::ToMove(Moves::First(earlier, LineOf(answer.moves)));
      }
    }
    hints_.lost_from_start = lost == 0;
    hints_.losing_move_limit = limit;
    if (!instead) return;
    const std::vector<Step> legal = Moves::Legal(Moves::After(start, played.first(lost - 1)));
    const auto was_played = [&](const Step& step) { return Moves::Same(step, played[lost - 1]); };
    const auto turn_ends = std::ranges::count(played.first(lost), Move(EndTurn{}), Moves::ToMove);
    hints_.losing_move = {static_cast<int>(lost - turn_ends),
                          Moves::ToMove(*std::ranges::find_if(legal, was_played)), *instead};
  }

  const Judge& judge_;
  Budget budget_;
  uint64_t per_move_;
  uint64_t per_earlier_;
  uint64_t work_ = 0;
  std::vector<Line> wins_;  // Of the position.
  Hints hints_;
};

}  // namespace

Hints Analyze(const Instance& instance, const Position& position, const Judge& judge,
              const Budget& budget, uint64_t work_per_move) {
  if (const auto* golf = std::get_if<GolfInstance>(&instance)) {
    return Analysis<GolfMoves>(judge, budget, work_per_move).Run(*golf, position);
  }
  return Analysis<TheGameMoves>(judge, budget, work_per_move)
      .Run(std::get<TheGameInstance>(instance), position);
}

}  // namespace dealproof
