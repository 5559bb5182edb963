#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>

#include "server/reactors.h"

namespace dealproof {
namespace {

class StreamCall final : public grpc::ServerWriteReactor<grpc::ByteBuffer>, OpenStreams::Stream {
 public:
  StreamCall(Shared& shared, grpc::CallbackServerContext& context, const ApiMethod& method)
      : call_(shared, context, method), request_{Allowance::Share(shared.request_memory)} {}

  void Start(const grpc::ByteBuffer& request) try {
    request_.Hold(request);
    call_.shared().streams.Add(*this);
    thread_ = std::jthread([this] { Run(); });
    call_.HandOver();
  } catch (const std::system_error&) {
    End(std::make_exception_ptr(api::Overloaded("TOO_MANY_STREAMS", "no thread can be started")));
  } catch (const std::exception&) {
    End(std::current_exception());
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  void Run() {
    std::exception_ptr error;
    try {
      call_.Run(request_, [this](grpc::ByteBuffer response) { Write(response); });
    } catch (const std::exception&) {
      error = std::current_exception();
    }
    AwaitLastWrite();
    End(error);
  }

  // The next response is made while this one leaves.
  void Write(grpc::ByteBuffer& response) {
    AwaitLastWrite();
    api::ThrowIfCancelled(call_.stop());
    leaving_.Swap(&response);
    {
      const Lock lock(mutex_);
      writing_ = true;
      Await(OpenStreams::Awaits::kReader);
    }
    StartWrite(&leaving_);
  }

  void AwaitLastWrite() {
    Lock lock(mutex_);
    written_.wait(lock, [&] { return !writing_; });
  }

  void End(const std::exception_ptr& error) {
    GiveUpPlace();
    Finish(call_.End(error));
  }

  void OnWriteDone(bool ok) override {
    if (!ok) call_.Cancel();
    const Lock lock(mutex_);
    writing_ = false;
    Await(OpenStreams::Awaits::kWork);
    written_.notify_one();
  }

  void Close(const api::CallError& why) override {
    call_.Cancel();
    // No status can pass a write that the reader does not take.
    if (why.code() != api::Code::kUnavailable) call_.context().TryCancel();
  }

  void OnCancel() override { call_.Cancel(); }

  void OnDone() override {
    call_.HandOver();
    call_.shared().streams.Remove(*this);
    delete this;
  }

  GrpcCall call_;
  Received request_;
  grpc::ByteBuffer leaving_;
  std::mutex mutex_;
  std::condition_variable written_;
  bool writing_ = false;
  std::jthread thread_;
};

}  // namespace

grpc::ServerWriteReactor<grpc::ByteBuffer>* ServeStream(Shared& shared,
                                                        grpc::CallbackServerContext& context,
                                                        const ApiMethod& method,
                                                        const grpc::ByteBuffer& request) {
  auto* reactor = new StreamCall(shared, context, method);
  reactor->Start(request);
  return reactor;
}

}  // namespace dealproof
