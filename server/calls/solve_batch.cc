// SolveBatch. A thread of its own reads and submits, and the call's thread writes, so that neither
// direction waits for the other. Reading pauses while the pool has enough of this stream's
// instances or the caller leaves too many responses untaken.

#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "server/calls/calls.h"
#include "server/messages.h"
#include "server/parsing.h"

namespace dealproof::calls {
namespace {

constexpr size_t kMostUnsentBytes = 1 << 20;

void SetError(v1::SolveBatchResponse& response) {
  const Failure failure = CurrentFailure();
  response.mutable_error()->set_code(failure.code);
  response.mutable_error()->set_field(failure.field);
  response.mutable_error()->set_message(failure.message);
}

class Batch {
 public:
  Batch(Call& call, BatchStream& stream)
      : call_(call), stream_(stream), group_(call.shared().pool, call.stop_in_time()) {}

  void ReadAll() {
    for (grpc::ByteBuffer bytes; AwaitRoom() && stream_.Read(&bytes);) Submit(bytes);
    read_all_ = true;
    group_.Wake();
  }

  // Returns how many responses it wrote.
  int64_t WriteAll() {
    int64_t written = 0;
    for (bool last = false; !last;) {
      const bool nothing_more_comes = read_all_;
      last = call_.Wait(group_) == 0 && nothing_more_comes;
      for (; std::optional<v1::SolveBatchResponse> response = TakeUnsent(); ++written) {
        call_.Send(stream_, *response);
      }
      if (read_all_ && !nothing_more_comes) group_.Wake();
    }
    return written;
  }

  // True if the reader may still be waiting for the caller.
  bool Abandon() {
    const std::lock_guard lock(mutex_);
    abandoned_ = true;
    room_.notify_all();
    return !read_all_;
  }

 private:
  struct Item {
    explicit Item(Allowance& allowance) : memory(allowance) {}

    Allowance::Share memory;
    std::optional<Resolved> resolved;
    Job job;
    Answer answer;
    Clock::time_point submitted = Clock::now();
    double queued = 0;
    v1::SolveBatchResponse response;
  };

  bool AwaitRoom() {
    std::unique_lock lock(mutex_);
    room_.wait(lock, [&] {
      return abandoned_ ||
             (solving_ < 2 * call_.settings().threads && unsent_bytes_ < kMostUnsentBytes);
    });
    ++solving_;
    return !abandoned_;
  }

  void Submit(const grpc::ByteBuffer& bytes) {
    const auto item = std::make_shared<Item>(call_.shared().request_memory);
    try {
      google::protobuf::Arena arena;
      const auto& request = ParseRequest<v1::SolveBatchRequest>(bytes, arena, item->memory);
      item->response.set_id(request.id());
      item->resolved = ReadInstance(request.instance(), call_.settings(), item->memory);
      const Game game = GameOf(item->resolved->instance);
      item->job = ReadJob(request.options(), game, JobKind::kOneInstance, call_.shared());
      item->answer = OutOfTime(game);
      group_.Submit({Task::Kind::kBatchItem, [item](const StopSignal& stop) { Work(*item, stop); },
                     [this, item] { Finish(*item); }});
    } catch (const std::exception&) {
      SetError(item->response);
      Finish(*item);
      group_.Wake();
    }
  }

  static void Work(Item& item, const StopSignal& stop) {
    item.queued = SecondsSince(item.submitted);
    try {
      item.answer = item.job.Solve(item.resolved->instance, stop);
    } catch (const std::exception&) {
      SetError(item.response);
    }
  }

  void Finish(Item& item) {
    const bool cancelled = call_.stop().Check() != Limit::kNone;
    if (!item.response.has_error() && !cancelled) {
      call_.shared().metrics.CountAnswer(item.answer);
      *item.response.mutable_result() = ToProto(*item.resolved, item.answer, item.queued);
    }
    const std::lock_guard lock(mutex_);
    --solving_;
    room_.notify_all();
    if (cancelled) return;
    unsent_bytes_ += item.response.ByteSizeLong();
    unsent_.push_back(std::move(item.response));
  }

  std::optional<v1::SolveBatchResponse> TakeUnsent() {
    const std::lock_guard lock(mutex_);
    if (unsent_.empty()) return std::nullopt;
    v1::SolveBatchResponse response = std::move(unsent_.front());
    unsent_.pop_front();
    unsent_bytes_ -= response.ByteSizeLong();
    room_.notify_all();
    return response;
  }

  Call& call_;
  BatchStream& stream_;
  std::mutex mutex_;
  std::condition_variable room_;
  std::deque<v1::SolveBatchResponse> unsent_;
  size_t unsent_bytes_ = 0;
  int solving_ = 0;
  bool abandoned_ = false;
  std::atomic<bool> read_all_ = false;
  TaskGroup group_;
};

}  // namespace

void SolveBatch(Call& call, grpc::ServerContext& context, BatchStream& stream) {
  Batch batch(call, stream);
  const std::jthread reader([&] { batch.ReadAll(); });
  try {
    call.Note("instances", batch.WriteAll());
  } catch (...) {
    // Cancelling is the only way to end a blocked read.
    if (batch.Abandon()) context.TryCancel();
    throw;
  }
}

}  // namespace dealproof::calls
