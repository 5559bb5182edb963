// What every call goes through, by gRPC or HTTP: its id, its deadline, cancellation, and its
// status.
#pragma once

#include <grpcpp/support/byte_buffer.h>

#include <atomic>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "api/host.h"
#include "server/allowance.h"
#include "server/call_record.h"
#include "server/metrics.h"
#include "server/open_streams.h"
#include "server/parsing.h"
#include "server/pool.h"
#include "server/request_log.h"

namespace dealproof {

// What the calls of one server share.
struct Shared {
  // Fills in the defaults that depend on the machine.
  explicit Shared(ServerSettings given);

  const ServerSettings settings;
  RequestLog log;
  Pool pool;
  OpenStreams streams;
  Allowance request_memory;
  Allowance spool_bytes;
  StopSignal stop;  // Raised when the drain is over.
  std::atomic<int> open_calls = 0;
  std::atomic<int64_t> refused_connections = 0;
  Metrics metrics;
};

api::CallError ShuttingDown();

class Call;

// One request of a call, as it came.
struct Received {
  // Throws CallError if the memory for requests is full.
  void Hold(const grpc::ByteBuffer& request);

  Allowance::Share memory;
  Codec codec = Codec::kBinary;  // Also that of its responses.
  grpc::ByteBuffer bytes;
  Clock::time_point arrived = Clock::now();
};

using Send = std::function<void(grpc::ByteBuffer response)>;

// A function of api/calls.h, on bytes.
struct ApiMethod {
  enum class Shape {
    kUnary,
    kAtOnce,  // Unary, and so quick that it does not enter the queue.
    kStream,
    kBatch,  // Requests and responses both stream.
  };

  const char* name;
  Shape shape;
  std::function<void(Call&, const Received&, const StopSignal&, const Send&)> run;
};

// What a front knows of a call before its request.
struct CallHead {
  std::string caller;
  std::string_view request_id;  // Empty: one is made up.
  double seconds_left;
};

class Call {
 public:
  Call(Shared& shared, const ApiMethod& method, CallHead head);

  Shared& shared() const { return shared_; }
  const ApiMethod& method() const { return method_; }
  const std::string& id() const { return id_; }
  CallRecord& record() { return record_; }
  // The connection that the call came by.
  const std::string& caller() const { return caller_; }
  // Shortly before the deadline, in time to answer "undecided".
  Clock::time_point answer_by() const { return answer_by_; }

  // Raised by Cancel, and when the server stops.
  const StopSignal& stop() const { return stop_; }
  void Cancel() { stop_.Raise(Limit::kCancelled); }

  // Runs the method on this thread, or makes a task that does and that needs only its `done`.
  void Run(const Received& request, const Send& send) { method_.run(*this, request, stop_, send); }
  Task TaskFor(const Received& request, Send send);

  // Answers a unary call. `done` is called once, on any thread and perhaps before this returns.
  void Answer(const Received& request, const Send& send,
              const std::function<void(std::exception_ptr)>& done);

  // Logs and counts the call, once. `error` is null for success.
  std::optional<api::Failure> End(const std::exception_ptr& error);

 private:
  api::CallError Gone() const;

  Shared& shared_;
  const ApiMethod& method_;
  const Clock::time_point start_ = Clock::now();
  const Clock::time_point answer_by_;
  const std::string id_;
  const std::string caller_;
  StopSignal stop_;
  CallRecord record_;
};

}  // namespace dealproof
