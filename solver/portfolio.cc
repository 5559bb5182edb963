#include "solver/portfolio.h"

#include <algorithm>
#include <mutex>
#include <tuple>
#include <utility>
#include <vector>

namespace dealproof {
namespace {

constexpr uint64_t kGrowth = 16;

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

// Of two answers that say nothing, the one that did more work is the one to describe.
Answer Merge(Answer earlier, Answer later) {
  if (earlier.score && later.score) return MergeScores(std::move(later), std::move(earlier));
  if (Settled(earlier) && Settled(later) && earlier.verdict != later.verdict) {
    throw EngineFault("search and SAT disagree");
  }
  if (Settled(earlier) || earlier.score) return earlier;
  const bool later_says_more =
      Settled(later) || later.score || later.statistics.work >= earlier.statistics.work;
  return later_says_more ? std::move(later) : std::move(earlier);
}

class Portfolio {
 public:
  Portfolio(std::span<const Contender> contenders, const Budget& budget)
      : budget_(budget), finish_(budget.stop), seats_(contenders.size()) {
    size_t sharing = 0;
    for (size_t i = 0; i < seats_.size(); ++i) {
      seats_[i].engine = &contenders[i];
      seats_[i].turn = contenders[i].first_turn;
      seats_[i].retired = WorkLeft(seats_[i]) < contenders[i].least_work;
      sharing += seats_[i].retired ? 0 : 1;
    }
    share_ = {&finish_, kNoWorkLimit, budget.memory / sharing, budget.seed};
  }
  Portfolio(const Portfolio&) = delete;
  Portfolio& operator=(const Portfolio&) = delete;

  ~Portfolio() {
    finish_.Raise(Limit::kCancelled);
    for (const Seat& seat : seats_) {
      if (seat.race.valid()) seat.race.wait();
    }
  }

  Answer Run(const SpareCore& spare_core) {
    for (size_t turn = 0; turn == 0 || !Over(); ++turn) {
      if (turn > 0 && spare_core && budget_.work == kNoWorkLimit && sharing()) {
        StartRaces(spare_core);
      }
      if (Seat& seat = seats_[turn % seats_.size()]; seat.ready()) TakeTurn(seat);
      if (CountReady() == 0) AwaitRaces();
      if (!Racing()) GiveAllMemoryIfNeeded();
    }
    finish_.Raise(Limit::kCancelled);
    AwaitRaces();
    const Limit stopped = budget_.Check();
    best_.limit = Settled(best_)            ? Limit::kNone
                  : stopped != Limit::kNone ? stopped
                  : reached_work_limit_     ? Limit::kWork
                                            : Limit::kMemory;
    best_.statistics.work = work_;
    return std::move(best_);
  }

 private:
  struct Seat {
    const Contender* engine = nullptr;
    uint64_t turn = 0;
    Budget budget;
    std::unique_ptr<EngineRun> run;  // On the caller's thread.
    uint64_t run_work = 0;
    std::future<void> race;
    Answer raced;
    bool retired = false;  // More turns cannot help it.
    bool cramped = false;  // It ran out of its share of the memory.

    bool ready() const { return !retired && !cramped && !race.valid(); }
    void DropRun() {
      run.reset();
      run_work = 0;
    }
  };

  bool sharing() const { return share_.memory < budget_.memory; }
  int64_t CountReady() const { return std::ranges::count_if(seats_, &Seat::ready); }
  bool Racing() const {
    return std::ranges::any_of(seats_, [](const Seat& seat) { return seat.race.valid(); });
  }
  bool Over() const {
    return Settled(best_) || finish_.Check() != Limit::kNone || (CountReady() == 0 && !Racing());
  }
  uint64_t WorkLeft(const Seat& seat) const {
    if (budget_.work == kNoWorkLimit) return kNoWorkLimit - seat.run_work;
    return (budget_.work - work_) / seat.engine->nodes_per_unit;
  }

  void TakeTurn(Seat& seat) {
    if (!seat.run) {
      seat.retired = WorkLeft(seat) < seat.engine->least_work;
      if (seat.retired) return;
      if (!sharing()) std::ranges::for_each(seats_, &Seat::DropRun);
      seat.budget = share_;
    }
    seat.budget.work = seat.run_work + WorkLeft(seat);
    if (!seat.run) seat.run = seat.engine->start(seat.budget);
    const bool alone = CountReady() == 1;
    Progress progress = seat.run->Continue(alone ? kNoWorkLimit : seat.run_work + seat.turn);
    seat.turn = std::min(seat.turn, kNoWorkLimit / kGrowth / kGrowth) * kGrowth;
    Record(seat, std::move(progress));
  }

  void Record(Seat& seat, Progress progress) {
    const uint64_t spent = std::max(seat.run_work, progress.answer.statistics.work);
    work_ += (spent - std::exchange(seat.run_work, spent)) * seat.engine->nodes_per_unit;
    progress.answer.statistics.work = spent * seat.engine->nodes_per_unit;
    if (!progress.paused) {
      seat.DropRun();
      seat.cramped = progress.answer.limit == Limit::kMemory && sharing();
      seat.retired = !seat.cramped;
      reached_work_limit_ |= progress.answer.limit == Limit::kWork;
    }
    best_ = Merge(std::move(best_), std::move(progress.answer));
  }

  // A run cannot change threads, so an engine that has had turns here starts afresh there.
  void StartRaces(const SpareCore& spare_core) {
    for (auto seat = seats_.rbegin(); seat != seats_.rend() && CountReady() > 1; ++seat) {
      if (!seat->ready()) continue;
      const std::scoped_lock until_dropped(handover_);
      seat->race = spare_core([this, &racer = *seat] { Race(racer); });
      if (!seat->race.valid()) return;
      seat->DropRun();
    }
  }

  // On the spare core. Nothing else touches what it uses until the future is read.
  void Race(Seat& seat) {
    {
      const std::scoped_lock once_dropped(handover_);
    }
    try {
      seat.raced = seat.engine->start(share_)->Finish();
    } catch (...) {
      finish_.Raise(Limit::kCancelled);
      throw;
    }
    if (Settled(seat.raced)) finish_.Raise(Limit::kCancelled);
  }

  void AwaitRaces() {
    if (Settled(best_)) finish_.Raise(Limit::kCancelled);
    for (Seat& seat : seats_) {
      if (!seat.race.valid()) continue;
      seat.race.get();
      Record(seat, {std::move(seat.raced)});
    }
  }

  void GiveAllMemoryIfNeeded() {
    if (std::ranges::none_of(seats_, &Seat::cramped)) return;
    share_.memory = budget_.memory;
    for (Seat& seat : seats_) {
      seat.DropRun();
      seat.cramped = false;
    }
  }

  const Budget& budget_;
  StopSignal finish_;
  Budget share_;
  std::mutex handover_;
  std::vector<Seat> seats_;
  uint64_t work_ = 0;
  Answer best_;
  bool reached_work_limit_ = false;
};

}  // namespace

Answer RunPortfolio(std::span<const Contender> contenders, const SpareCore& spare_core,
                    const Budget& budget) {
  return Portfolio(contenders, budget).Run(spare_core);
}

}  // namespace dealproof
