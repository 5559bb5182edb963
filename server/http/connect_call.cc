#include "server/http/connect_call.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "server/http/connect.h"
#include "server/status.h"

namespace dealproof {
namespace {

// A stream's work pauses while its reader has this much to take.
constexpr size_t kMostUntakenBytes = 64 << 10;
// How long past its deadline a stream waits for a reader that has stalled.
constexpr double kLastReadSeconds = 1;

std::string Flattened(const grpc::ByteBuffer& bytes) {
  grpc::Slice flat;
  (void)bytes.DumpToSingleSlice(&flat);
  return {reinterpret_cast<const char*>(flat.begin()), flat.size()};
}

// The work is done on the pool or, for a stream, on a thread of its own, and leaves its responses
// in an outbox. The connection's thread empties that, and meanwhile watches its client and the
// deadline.
class ConnectCall final : public HttpExchange, OpenStreams::Stream {
 public:
  ConnectCall(Shared& shared, HttpConnection& connection, const HttpHead& head,
              const ApiMethod& method, Codec codec, double seconds)
      : connection_(connection),
        call_(shared, method, {connection.caller(), head.Header("x-request-id"), seconds}),
        streams_(method.shape == ApiMethod::Shape::kStream),
        deadline_(SecondsFromNow(seconds)),
        cut_at_(SecondsFromNow(seconds + kLastReadSeconds)),
        request_{Allowance::Share(shared.request_memory), codec} {
    call_.record().Note("via", "http");
    try {
      RequireRoomFor(head.body_size);
      if (bell_ < 0) throw api::Overloaded("TOO_MANY_STREAMS", "no descriptor is free");
    } catch (const api::CallError&) {
      Finish(std::current_exception());
    }
  }

  // Only a client that has gone, or was cut, leaves its call open until now.
  ~ConnectCall() override {
    if (!ended_) {
      Cancel();
      if (thread_.joinable()) thread_.join();
      const api::CallError slow(api::Code::kDeadlineExceeded, "DEADLINE",
                                "the request arrived too slowly");
      if (connection_.too_slow() && !error_) error_ = std::make_exception_ptr(slow);
      call_.End(error_ ? error_ : std::make_exception_ptr(api::Cancelled()));
    }
    if (streams_) call_.shared().streams.Remove(*this);
    if (bell_ >= 0) close(bell_);
  }

  bool WantsBody() const override { return !finished_; }

  void Take(std::string_view piece) override {
    if (finished_) return;
    try {
      RequireRoomFor(body_.size() + piece.size());
      request_.memory.Take(std::ssize(piece));
      body_ += piece;
    } catch (const std::exception&) {
      Finish(std::current_exception());
    }
  }

  HttpAnswer Answer() override {
    if (!finished_) Start();
    HttpAnswer answer = {.headers = {{"Content-Type", ContentType(request_.codec, streams_)}}};
    if (streams_) {
      answer.pieces = [this] { return NextPiece(); };
    } else {
      answer.body = TakeOutbox();
      if (const std::optional<api::Failure> failure = End()) answer = ErrorAnswer(*failure);
    }
    answer.headers["X-Request-Id"] = call_.id();
    return answer;
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  void RequireRoomFor(uint64_t body_size) const {
    const uint64_t most = call_.shared().settings.limits.request_bytes;
    if (body_size <= most + (streams_ ? kEnvelopeBytes : 0)) return;
    throw api::CallError(api::Code::kResourceExhausted, kRequestTooLarge,
                         fmt::format("the request is past this server's limit of {} bytes", most));
  }

  void Start() try {
    const std::string_view message = streams_ ? OnlyMessageOf(body_) : body_;
    const grpc::Slice borrowed(message.data(), message.size(), grpc::Slice::STATIC_SLICE);
    request_.bytes = grpc::ByteBuffer(&borrowed, 1);
    request_.arrived = Clock::now();
    if (!streams_) {
      call_.Answer(request_, std::bind_front(&ConnectCall::Post, this),
                   std::bind_front(&ConnectCall::Finish, this));
      return;
    }
    call_.shared().streams.Add(*this);
    thread_ = std::jthread([this] { RunStream(); });
  } catch (const std::system_error&) {
    Finish(
        std::make_exception_ptr(api::Overloaded("TOO_MANY_STREAMS", "no thread can be started")));
  } catch (const std::exception&) {
    Finish(std::current_exception());
  }

  void RunStream() try {
    call_.Run(request_, std::bind_front(&ConnectCall::Post, this));
    Finish(nullptr);
  } catch (const std::exception&) {
    Finish(std::current_exception());
  }

  void Post(const grpc::ByteBuffer& response) {
    std::string bytes = Flattened(response);
    Lock lock(mutex_);
    if (!streams_) {
      outbox_ = std::move(bytes);
      return;
    }
    taken_.wait(lock, [&] { return outbox_.size() < kMostUntakenBytes || cancelled_; });
    api::ThrowIfCancelled(call_.stop());
    outbox_ += Enveloped(bytes);
    eventfd_write(bell_, 1);
  }

  void Finish(const std::exception_ptr& error) {
    const Lock lock(mutex_);
    error_ = error;
    finished_ = true;
    eventfd_write(bell_, 1);
  }

  void Cancel() {
    call_.Cancel();
    const Lock lock(mutex_);
    cancelled_ = true;
    taken_.notify_one();
  }

  void Close(const api::CallError& why) override {
    Cancel();
    // No status can pass a write that the reader does not take.
    if (why.code() != api::Code::kUnavailable) connection_.Cut();
  }

  // Waits until the work has finished or a stream has something to send, and empties the outbox.
  // Cancels the work if the client goes or the deadline passes.
  std::string TakeOutbox() {
    Lock lock(mutex_);
    while (!finished_ && (!streams_ || outbox_.empty())) {
      const bool watching = !cancelled_;
      lock.unlock();
      std::array<pollfd, 2> polled = {{{bell_, POLLIN}, {connection_.socket(), POLLRDHUP}}};
      const double left_ms = std::clamp(-1000 * SecondsSince(deadline_) + 1, 0.0, 1e9);
      poll(polled.data(), watching ? 2 : 1, watching ? static_cast<int>(left_ms) : -1);
      eventfd_t rings = 0;
      eventfd_read(bell_, &rings);
      if (polled[1].revents != 0 || Clock::now() >= deadline_) Cancel();
      lock.lock();
    }
    taken_.notify_one();
    return std::exchange(outbox_, {});
  }

  std::string NextPiece() {
    if (ended_) return "";
    Await(OpenStreams::Awaits::kWork);
    connection_.Serving();
    // A stream that never has to wait would not learn of it otherwise.
    if (Clock::now() >= deadline_) Cancel();
    std::string piece = TakeOutbox();
    if (piece.empty()) {
      GiveUpPlace();
      piece = EndOfStream(End());
      connection_.SendingLast(piece.size());
    } else {
      Await(OpenStreams::Awaits::kReader);
      connection_.Serving(std::max(cut_at_, SecondsFromNow(kLastReadSeconds)));
    }
    return piece;
  }

  std::optional<api::Failure> End() {
    ended_ = true;
    return call_.End(error_);
  }

  HttpConnection& connection_;
  Call call_;
  const bool streams_;
  const Clock::time_point deadline_;
  const Clock::time_point cut_at_;
  std::string body_;
  Received request_;
  bool ended_ = false;
  const int bell_ = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);

  // Once the work has started, the mutex guards these.
  std::mutex mutex_;
  std::condition_variable taken_;
  std::string outbox_;
  bool cancelled_ = false;
  bool finished_ = false;
  std::exception_ptr error_;

  std::jthread thread_;
};

}  // namespace

std::unique_ptr<HttpExchange> NewConnectCall(Shared& shared, HttpConnection& connection,
                                             const HttpHead& head, const ApiMethod& method,
                                             Codec codec, double seconds) {
  return std::make_unique<ConnectCall>(shared, connection, head, method, codec, seconds);
}

}  // namespace dealproof
