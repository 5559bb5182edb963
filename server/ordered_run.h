// Computes items 0, 1, 2, ... on several workers, and hands them over in order.
//
// A worker takes items for one short slice and then goes to the back of the queue, so a long range
// shares the pool with other calls. Workers pause when they are a window ahead of the consumer,
// which bounds memory and passes a slow reader's back-pressure on.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "server/call.h"

namespace dealproof {

template <typename Item>
class OrderedRun {
 public:
  using Compute = std::function<Item(uint64_t index, const StopSignal&)>;

  OrderedRun(Call& call, uint64_t count, int threads, size_t window, Compute compute)
      : call_(call),
        count_(count),
        window_(window),
        compute_(std::move(compute)),
        paused_(threads),
        group_(call.shared().pool, call.stop()) {}

  // The next items, at least one and at most `most`; none at the end. Throws as Call::Wait does.
  std::vector<Item> Next(size_t most) {
    while (true) {
      {
        const std::lock_guard lock(mutex_);
        for (; paused_ > 0 && HasWork(); --paused_) SubmitSlice();
        if (taken_ == count_) return {};
        if (!ahead_.empty() && ahead_.front()) break;
      }
      call_.Wait(group_);
    }
    const std::lock_guard lock(mutex_);
    std::vector<Item> items;
    for (; items.size() < most && !ahead_.empty() && ahead_.front(); ahead_.pop_front(), ++taken_) {
      items.push_back(*std::move(ahead_.front()));
    }
    return items;
  }

 private:
  static constexpr std::chrono::milliseconds kSlice{20};

  bool HasWork() const { return taken_ + ahead_.size() < count_ && ahead_.size() < window_; }

  void SubmitSlice() {
    group_.Submit({Task::Kind::kSlice, [this](const StopSignal& stop) { RunSlice(stop); }});
  }

  void RunSlice(const StopSignal& stop) {
    const Clock::time_point end = Clock::now() + kSlice;
    std::unique_lock lock(mutex_);
    while (HasWork() && stop.Check() == Limit::kNone && Clock::now() < end) {
      const uint64_t index = taken_ + ahead_.size();
      ahead_.emplace_back();
      lock.unlock();
      Item item = compute_(index, stop);
      if (stop.Check() == Limit::kCancelled) return;  // The item may have been cut short.
      lock.lock();
      ahead_[index - taken_] = std::move(item);
    }
    if (HasWork() && stop.Check() != Limit::kCancelled) {
      SubmitSlice();
    } else {
      ++paused_;
    }
  }

  Call& call_;
  const uint64_t count_;
  const size_t window_;
  const Compute compute_;
  std::mutex mutex_;
  uint64_t taken_ = 0;
  std::deque<std::optional<Item>> ahead_;  // Items from `taken_` on, empty while being computed.
  int paused_;                             // Threads with no slice queued or running.
  TaskGroup group_;
};

}  // namespace dealproof
