#include "server/series_run.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

#include "api/failure.h"

namespace dealproof {
namespace {

constexpr std::chrono::milliseconds kSlice(20);
// For items that are ready, while their slice goes on with a long one.
constexpr std::chrono::milliseconds kLookEvery(100);

class SeriesRun {
 public:
  SeriesRun(Pool& pool, const std::string& caller, const api::Series& series,
            const StopSignal& stop)
      : pool_(pool), caller_(caller), series_(series), stop_(&stop) {}

  ~SeriesRun() {
    stop_.Raise(Limit::kCancelled);
    Lock lock(mutex_);
    changed_.wait(lock, [&] { return tasks_ == 0; });
  }

  void Consume() {
    Lock lock(mutex_);
    while (consumed_ < series_.count) {
      if (error_) std::rethrow_exception(error_);
      for (int more = std::min<uint64_t>(series_.threads - tasks_, Unclaimed()); more > 0; --more) {
        Submit();
      }
      const auto ready = std::ranges::find(computed_, false) - computed_.begin();
      if (ready == 0) {
        changed_.wait_for(lock, kLookEvery);
        continue;
      }
      lock.unlock();
      if (!series_.consume(consumed_, consumed_ + ready)) return;
      lock.lock();
      computed_.erase(computed_.begin(), computed_.begin() + ready);
      consumed_ += ready;
    }
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  uint64_t Unclaimed() const {
    return std::min<uint64_t>(series_.count - consumed_, series_.window) - computed_.size();
  }

  void Submit() {
    pool_.Submit({.caller = caller_,
                  .stop = &stop_,
                  .due = series_.due,
                  .work = [this, item = std::optional<uint64_t>()](
                              const StopSignal& stop) mutable { return RunSlice(item, stop); },
                  .done =
                      [this](const std::exception_ptr& error) {
                        const Lock lock(mutex_);
                        if (!error_) error_ = error;
                        --tasks_;
                        changed_.notify_one();
                      }});
    ++tasks_;
  }

  // A task keeps its `item` when a trial is cut. It needs a longer trial only if it computed none.
  Task::Progress RunSlice(std::optional<uint64_t>& item, const StopSignal& stop) {
    const Clock::time_point end = Clock::now() + kSlice;
    Lock lock(mutex_);
    for (bool first = true; item || Unclaimed() > 0; first = false) {
      if (!first && (Clock::now() >= end || stop.Check() != Limit::kNone)) break;
      if (!item) {
        item = consumed_ + computed_.size();
        computed_.push_back(false);
      }
      lock.unlock();
      try {
        series_.compute(*item, stop);
      } catch (const api::Cancelled&) {
        changed_.notify_one();
        if (first) throw;
        return Task::Progress::kMore;
      }
      lock.lock();
      computed_[*std::exchange(item, std::nullopt) - consumed_] = true;
    }
    changed_.notify_one();
    return Unclaimed() > 0 ? Task::Progress::kMore : Task::Progress::kFinished;
  }

  Pool& pool_;
  const std::string& caller_;
  const api::Series& series_;
  StopSignal stop_;
  std::mutex mutex_;
  std::condition_variable changed_;
  uint64_t consumed_ = 0;
  std::deque<bool> computed_;  // Of the items from `consumed_` on that have been claimed.
  int tasks_ = 0;
  std::exception_ptr error_;
};

}  // namespace

void RunSeries(Pool& pool, const std::string& caller, const api::Series& series,
               const StopSignal& stop) {
  SeriesRun(pool, caller, series, stop).Consume();
}

}  // namespace dealproof
