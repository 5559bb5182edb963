// The server's limit on streams, kept so that streams with nothing to do lock nobody out.
#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "api/failure.h"
#include "solver/budget.h"

namespace dealproof {

class OpenStreams {
 public:
  // What a stream is waiting for.
  enum class Awaits { kWork, kRequest, kReader };

  class Stream {
   public:
    // Ends the call soon. It must not call OpenStreams.
    virtual void Close(const api::CallError& why) = 0;

   protected:
    ~Stream() = default;

    void Await(Awaits what);
    // From now on it does not count.
    void GiveUpPlace() { counts_ = false; }

   private:
    friend class OpenStreams;

    std::atomic<bool> counts_ = true;
    std::atomic<Awaits> awaits_ = Awaits::kWork;
    std::atomic<Clock::time_point> since_;
  };

  OpenStreams(int most, double idle_seconds) : most_(most), idle_seconds_(idle_seconds) {}

  // At the limit, the stream that has waited longest for its caller makes room, unless that is for
  // a moment only. Otherwise it throws CallError.
  void Add(Stream& stream);
  void Remove(Stream& stream);
  int size() const;

  // Those that have waited too long for a request.
  void CloseIdle();
  void CloseAll(const api::CallError& why);

 private:
  int Count() const;
  static void Evict(Stream& stream);

  const int most_;
  const double idle_seconds_;
  mutable std::mutex mutex_;
  std::set<Stream*> streams_;
};

}  // namespace dealproof
