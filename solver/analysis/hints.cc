// A lost position settles all its moves, and a winning line settles its first. For any other move,
// the lines known so far are bent to start with it before the judge is asked. Along a game, every
// position before a winnable one is winnable, so bisection finds the move that lost it.
#include "solver/analysis/hints.h"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

#include "games/replay/replay.h"
#include "solver/analysis/moves.h"
#include "solver/analysis/natural_order.h"

namespace dealproof {
namespace {

// A lost position of The Game can be far too large to exhaust, so side questions get little work.
constexpr uint64_t kTheGameWorkPerMove = 1000;
constexpr uint64_t kTheGameWorkPerEarlierPosition = 200'000;

constexpr size_t kMostLinesToAdapt = 6;

bool Wins(const Instance& instance, const PlayOrder& line) {
  return Replay(instance, line).outcome == Outcome::kWins;
}

bool IsEmpty(const PlayOrder& line) {
  return std::visit([](const auto& order) { return order.empty(); }, line);
}

class Analysis {
 public:
  Analysis(Game game, const Judge& judge, const Budget& budget, uint64_t work_per_move)
      : judge_(judge), budget_(budget), per_move_(work_per_move), per_earlier_(work_per_move) {
    if (work_per_move > 0) return;
    per_move_ = game == Game::kGolf ? kNoWorkLimit : kTheGameWorkPerMove;
    per_earlier_ = game == Game::kGolf ? kNoWorkLimit : kTheGameWorkPerEarlierPosition;
  }

  Hints Run(const Instance& start, std::span<const Move> played) {
    const Instance now = After(start, played);
    for (const Move& move : LegalMoves(now)) hints_.moves.push_back({move});
    Answer& position = hints_.position;
    position = Decide(now, kNoWorkLimit);
    if (position.verdict != Verdict::kUnwinnable) JudgeMoves(now);
    if (position.verdict == Verdict::kUnwinnable) {
      for (MoveVerdict& move : hints_.moves) move.verdict = Verdict::kUnwinnable;
      FindLosingMove(start, played);
    } else if (position.verdict == Verdict::kWinnable && !IsEmpty(position.moves)) {
      hints_.recommended = FirstMove(now, position.moves);
    }
    if (position.verdict != Verdict::kUndecided) position.limit = Limit::kNone;
    position.statistics.work = work_;
    return std::move(hints_);
  }

 private:
  Answer Decide(const Instance& instance, uint64_t most_work) {
    const PlayOrder no_moves = NoMoves(GameOf(instance));
    if (Wins(instance, no_moves)) return {.verdict = Verdict::kWinnable, .moves = no_moves};
    Budget budget = budget_;
    if (budget.work != kNoWorkLimit) budget.work -= std::min(work_, budget.work);
    budget.work = std::min(budget.work, most_work);
    Answer answer = judge_(instance, budget);
    work_ += answer.statistics.work;
    if (answer.verdict != Verdict::kWinnable) return answer;
    if (const auto* golf = std::get_if<GolfInstance>(&instance)) {
      answer.moves = WithoutNeedlessDraws(*golf, std::get<GolfPlayOrder>(answer.moves));
    }
    if (!Wins(instance, answer.moves)) throw std::logic_error("a hint's winning line does not win");
    return answer;
  }

  bool Stopped() const { return budget_.Check() != Limit::kNone; }
  bool OutOfWork() const { return work_ >= budget_.work; }

  // Where the position itself was undecided, its moves may yet decide it.
  void JudgeMoves(const Instance& now) {
    Answer& position = hints_.position;
    if (position.verdict == Verdict::kWinnable) wins_.push_back(position.moves);
    std::optional<Move> first;
    if (!wins_.empty() && !IsEmpty(wins_[0])) first = FirstMove(now, wins_[0]);
    for (auto& [move, verdict] : hints_.moves) {
      if (first && SameMove(move, *first)) {
        verdict = Verdict::kWinnable;
      } else if (!Stopped()) {
        verdict = JudgeMove(now, move);
      }
    }
    if (position.verdict != Verdict::kUndecided) return;
    const auto lost = [](const MoveVerdict& move) { return move.verdict == Verdict::kUnwinnable; };
    if (!wins_.empty()) {
      position.verdict = Verdict::kWinnable;
      position.moves = wins_[0];
    } else if (std::ranges::all_of(hints_.moves, lost)) {
      position.verdict = Verdict::kUnwinnable;
    }
  }

  Verdict JudgeMove(const Instance& now, const Move& move) {
    const Instance after = After(now, {&move, 1});
    for (const PlayOrder& win : wins_) {
      if (Stopped()) return Verdict::kUndecided;
      for (const PlayOrder& guess : Adapt(win, move, after)) {
        if (Wins(after, guess)) return Verdict::kWinnable;
      }
    }
    if (OutOfWork()) return Verdict::kUndecided;
    Answer answer = Decide(after, per_move_);
    if (answer.verdict == Verdict::kWinnable && wins_.size() < kMostLinesToAdapt) {
      wins_.push_back(Prepend(move, std::move(answer.moves)));
    }
    return answer.verdict;
  }

  // Losses are easier to prove later in a game, so past an undecided position is where to look.
  void FindLosingMove(const Instance& start, std::span<const Move> played) {
    size_t lost = played.size();  // The fewest moves after which the game is known to be lost.
    size_t open = 0;              // After fewer moves than this, it is not.
    std::optional<Move> instead;  // A winning move after open - 1 moves.
    while (open < lost) {
      if (Stopped() || OutOfWork()) return;
      const size_t middle = open == 0 ? 0 : (open + lost) / 2;
      const Instance earlier = After(start, played.first(middle));
      const Answer answer = Decide(earlier, per_earlier_);
      if (answer.verdict == Verdict::kUnwinnable) {
        lost = middle;
        continue;
      }
      open = middle + 1;
      instead.reset();
      if (answer.verdict == Verdict::kWinnable) instead = FirstMove(earlier, answer.moves);
    }
    hints_.lost_from_start = lost == 0;
    if (!instead) return;
    const std::vector<Move> legal = LegalMoves(After(start, played.first(lost - 1)));
    const auto was_played = [&](const Move& move) { return SameMove(move, played[lost - 1]); };
    const auto turn_ends = std::ranges::count(played.first(lost), Move(EndTurn{}));
    hints_.losing_move = {static_cast<int>(lost - turn_ends),
                          *std::ranges::find_if(legal, was_played), *instead};
  }

  const Judge& judge_;
  Budget budget_;
  uint64_t per_move_;
  uint64_t per_earlier_;
  uint64_t work_ = 0;
  std::vector<PlayOrder> wins_;  // Of the position.
  Hints hints_;
};

}  // namespace

Hints Analyze(const Instance& instance, const Position& position, const Judge& judge,
              const Budget& budget, uint64_t work_per_move) {
  const std::vector<Move> played = MovesPlayed(instance, position);
  return Analysis(GameOf(instance), judge, budget, work_per_move).Run(instance, played);
}

}  // namespace dealproof
