#include "server/open_streams.h"

#include <fmt/format.h>

#include <algorithm>

namespace dealproof {
namespace {

// A stream that has waited for its caller no longer than this keeps its place.
constexpr double kMomentSeconds = 2;

}  // namespace

void OpenStreams::Stream::Await(Awaits what) {
  if (awaits_ == what) return;
  since_ = Clock::now();
  awaits_ = what;
}

void OpenStreams::Add(Stream& stream) {
  const std::lock_guard lock(mutex_);
  if (Count() >= most_) {
    const auto waits_since = [](const Stream* open) {
      return open->counts_ && open->awaits_ != Awaits::kWork ? open->since_.load()
                                                             : Clock::time_point::max();
    };
    const auto idlest = std::ranges::min_element(streams_, {}, waits_since);
    if (idlest == streams_.end() || waits_since(*idlest) > SecondsFromNow(-kMomentSeconds)) {
      throw api::Overloaded("TOO_MANY_STREAMS",
                            fmt::format("the limit of {} open streams is reached", most_));
    }
    Evict(**idlest);
  }
  streams_.insert(&stream);
}

void OpenStreams::Remove(Stream& stream) {
  const std::lock_guard lock(mutex_);
  streams_.erase(&stream);
}

int OpenStreams::size() const {
  const std::lock_guard lock(mutex_);
  return Count();
}

void OpenStreams::CloseIdle() {
  const std::lock_guard lock(mutex_);
  for (Stream* stream : streams_) {
    if (stream->counts_ && stream->awaits_ == Awaits::kRequest &&
        SecondsSince(stream->since_) > idle_seconds_) {
      Evict(*stream);
    }
  }
}

void OpenStreams::CloseAll(const api::CallError& why) {
  const std::lock_guard lock(mutex_);
  for (Stream* stream : streams_) stream->Close(why);
}

int OpenStreams::Count() const {
  return static_cast<int>(
      std::ranges::count_if(streams_, [](const Stream* open) { return open->counts_.load(); }));
}

void OpenStreams::Evict(Stream& stream) {
  stream.counts_ = false;
  stream.Close({api::Code::kDeadlineExceeded, "STREAM_IDLE",
                "the stream was idle for too long; open another"});
}

}  // namespace dealproof
