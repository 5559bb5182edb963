#include <deque>
#include <memory>
#include <mutex>

#include "api/calls.h"
#include "server/parsing.h"
#include "server/reactors.h"

namespace dealproof {
namespace {

constexpr size_t kMostUnsentBytes = 1 << 20;

class BatchCall final : public grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>,
                        OpenStreams::Stream {
 public:
  BatchCall(Shared& shared, grpc::CallbackServerContext& context, const ApiMethod& method)
      : call_(shared, context, method) {}

  void Start() try {
    call_.shared().streams.Add(*this);
    const Lock lock(mutex_);
    Advance();
  } catch (const api::CallError& refusal) {
    Close(refusal);
  }

 private:
  using Lock = std::lock_guard<std::mutex>;

  struct Item {
    Received request;
    grpc::ByteBuffer response;
  };

  // Starts whatever can go on. The mutex is held.
  void Advance() {
    if (finished_) return;
    if (!writing_ && !unsent_.empty()) {
      writing_ = true;
      Await(OpenStreams::Awaits::kReader);
      StartWrite(&unsent_.front());
    }
    const bool room =
        solving_ < 2 * call_.shared().settings.limits.threads && unsent_bytes_ < kMostUnsentBytes;
    if (!reading_ && !read_all_ && !error_ && room) {
      reading_ = true;
      StartRead(&arriving_);
    }
    if (writing_) return;
    Await(solving_ > 0 ? OpenStreams::Awaits::kWork : OpenStreams::Awaits::kRequest);
    if (solving_ > 0 || (!read_all_ && !error_)) return;
    finished_ = true;
    GiveUpPlace();
    call_.record().Note("instances", sent_);
    Finish(call_.End(error_));
  }

  void OnReadDone(bool ok) override {
    const Lock lock(mutex_);
    reading_ = false;
    read_all_ = !ok;
    if (ok && !error_) Submit();
    arriving_.Clear();
    Advance();
  }

  void Submit() {
    const std::shared_ptr<Item> item(new Item{{Allowance::Share(call_.shared().request_memory)}});
    ++solving_;
    try {
      item->request.Hold(arriving_);
      Task task = call_.TaskFor(item->request,
                                [item](grpc::ByteBuffer bytes) { item->response.Swap(&bytes); });
      task.done = [this, item](const std::exception_ptr& error) {
        const Lock lock(mutex_);
        Answer(*item, error);
        Advance();
      };
      call_.shared().pool.Submit(std::move(task));
    } catch (const std::exception&) {
      Answer(*item, std::current_exception());
    }
  }

  void Answer(Item& item, const std::exception_ptr& error) {
    --solving_;
    try {
      if (error) std::rethrow_exception(error);
    } catch (const api::Cancelled&) {
      if (!error_) error_ = error;
      return;
    } catch (const std::exception& unread) {
      item.response = Serialized(api::BatchFailure("", unread), Codec::kBinary);
    }
    unsent_bytes_ += item.response.Length();
    unsent_.emplace_back().Swap(&item.response);
  }

  void OnWriteDone(bool ok) override {
    const Lock lock(mutex_);
    writing_ = false;
    Await(OpenStreams::Awaits::kWork);
    unsent_bytes_ -= unsent_.front().Length();
    unsent_.pop_front();
    sent_ += ok ? 1 : 0;
    if (!ok) {
      unsent_.clear();
      Fail(std::make_exception_ptr(api::Cancelled()));
    }
    Advance();
  }

  void Fail(const std::exception_ptr& error) {
    if (!error_) error_ = error;
    call_.Cancel();
  }

  void Close(const api::CallError& why) override {
    const Lock lock(mutex_);
    Fail(std::make_exception_ptr(why));
    // No status can pass a write that the reader does not take.
    if (writing_ && why.code() != api::Code::kUnavailable) call_.context().TryCancel();
    Advance();
  }

  void OnCancel() override {
    const Lock lock(mutex_);
    Fail(std::make_exception_ptr(api::Cancelled()));
    Advance();
  }

  void OnDone() override {
    call_.HandOver();
    call_.shared().streams.Remove(*this);
    {
      const Lock finisher_has_left(mutex_);
    }
    delete this;
  }

  GrpcCall call_;
  std::mutex mutex_;
  grpc::ByteBuffer arriving_;
  std::deque<grpc::ByteBuffer> unsent_;  // The first is being written.
  size_t unsent_bytes_ = 0;
  int64_t sent_ = 0;
  int solving_ = 0;
  bool reading_ = false;
  bool writing_ = false;
  bool read_all_ = false;
  bool finished_ = false;
  std::exception_ptr error_;
};

}  // namespace

grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* ServeBatch(
    Shared& shared, grpc::CallbackServerContext& context, const ApiMethod& method) {
  auto* reactor = new BatchCall(shared, context, method);
  reactor->Start();
  return reactor;
}

}  // namespace dealproof
