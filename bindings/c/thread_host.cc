#include "bindings/c/thread_host.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <thread>
#include <vector>

#include "api/failure.h"

namespace dealproof {
namespace {

// Threads that compute the items of a series, while the calling thread consumes them.
class Crew {
 public:
  Crew(const api::Series& series, const StopSignal& stop)
      : series_(series), stop_(&stop), items_(series.window) {}

  ~Crew() {
    {
      const Lock lock(mutex_);
      dismissed_ = true;
    }
    stop_.Raise(Limit::kCancelled);
    room_.notify_all();
  }

  void Run(uint64_t threads) {
    while (threads_.size() < threads) threads_.emplace_back([this] { Compute(); });
    Lock lock(mutex_);
    while (consumed_ < series_.count) {
      ready_.wait(lock, [&] { return At(consumed_).ended; });
      // An error waits for its turn, so that what arrives before it does not depend on the threads.
      if (At(consumed_).error) std::rethrow_exception(At(consumed_).error);
      uint64_t end = consumed_;
      for (; At(end).ended && !At(end).error; ++end) At(end).ended = false;
      lock.unlock();
      if (!series_.consume(consumed_, end)) return;
      lock.lock();
      consumed_ = end;
      room_.notify_all();
    }
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  struct Item {
    bool ended = false;
    std::exception_ptr error;
  };

  Item& At(uint64_t index) { return items_[index % items_.size()]; }

  void Compute() {
    Lock lock(mutex_);
    while (true) {
      room_.wait(lock, [&] { return dismissed_ || begun_ - consumed_ < series_.window; });
      if (dismissed_ || begun_ == series_.count) return;
      const uint64_t index = begun_++;
      lock.unlock();
      std::exception_ptr error;
      try {
        api::ThrowIfCancelled(stop_);
        series_.compute(index, stop_);
      } catch (...) {
        error = std::current_exception();
      }
      lock.lock();
      At(index) = {true, error};
      if (error) dismissed_ = true;
      if (index == consumed_) ready_.notify_one();
    }
  }

  const api::Series& series_;
  StopSignal stop_;
  std::mutex mutex_;
  std::condition_variable ready_;
  std::condition_variable room_;
  uint64_t consumed_ = 0;
  uint64_t begun_ = 0;
  std::vector<Item> items_;  // A ring.
  bool dismissed_ = false;
  std::vector<std::jthread> threads_;  // Last, so that they are joined first.
};

}  // namespace

void ThreadHost::Run(const api::Series& series, const StopSignal& stop) {
  const uint64_t threads = std::min<uint64_t>(series.threads, series.count);
  if (threads > 1) {
    Crew(series, stop).Run(threads);
  } else {
    Host::Run(series, stop);
  }
}

std::future<void> ThreadHost::OnSpareCore(const std::function<void()>& work) {
  if (--spare_ < 0) {
    ++spare_;
    return {};
  }
  try {
    return std::async(std::launch::async, [this, work] {
      work();
      ++spare_;
    });
  } catch (const std::system_error&) {
    return {};  // The engines take turns instead.
  }
}

// Unlike tmpfile, this heeds TMPDIR, and gives the host's child processes no open file.
api::Spool ThreadHost::NewSpool() {
  std::error_code missing;
  std::string path = std::filesystem::temp_directory_path(missing) / "dealproof-XXXXXX";
  if (missing) errno = missing.value();
  const int descriptor = missing ? -1 : mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) return api::Spool(nullptr);
  unlink(path.c_str());
  return api::Spool(fdopen(descriptor, "w+b"));
}

}  // namespace dealproof
