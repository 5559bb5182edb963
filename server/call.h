// What every call goes through: admission, cancellation, the pool, the log and the metrics.
#pragma once

#include <grpcpp/server_context.h>

#include <atomic>
#include <functional>
#include <string>

#include "server/allowance.h"
#include "server/metrics.h"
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
  Metrics metrics;
  Allowance streams;
  Allowance request_memory;
  Allowance spool_bytes;
  std::atomic<bool> draining = false;  // New calls are refused.
  StopSignal stop;                     // Raised when the drain is over.
  std::atomic<int> open_calls = 0;
};

class Call {
 public:
  Call(Shared& shared, grpc::ServerContext& context);

  Shared& shared() const { return shared_; }
  const ServerSettings& settings() const { return shared_.settings; }

  // Raised when the caller or the server goes away, as noticed by Wait.
  const StopSignal& stop() const { return gone_; }
  // Also raised shortly before the call's deadline, in time to answer "undecided".
  const StopSignal& stop_in_time() const { return in_time_; }

  // The memory that this call's request holds while it waits and runs.
  Allowance::Share& memory() { return memory_; }

  // Waits a little for the group, and returns how many of its tasks are left. Throws CallError once
  // the caller or the server has gone.
  int Wait(TaskGroup& group);

  // Runs the work on the pool, more than once if it outlasts a trial and not at all if the time
  // runs out in the queue. Returns the seconds spent queued.
  double Run(const std::function<void(const StopSignal&)>& work);

  // Writes to a stream, waiting while the reader is slow. Throws CallError if it has gone.
  template <typename Stream, typename Message>
  void Send(Stream& stream, const Message& message) {
    if (!stream.Write(message)) throw Gone();
  }

  // Adds a field to the call's log line.
  void Note(std::string_view key, LogValue value) { notes_.emplace_back(key, std::move(value)); }
  const LogFields& notes() const { return notes_; }

 private:
  CallError Gone() const;

  Shared& shared_;
  grpc::ServerContext& context_;
  Clock::time_point answer_by_;
  StopSignal gone_;
  StopSignal in_time_;
  Allowance::Share memory_;
  LogFields notes_;
};

enum class CallKind { kUnary, kStream };

// Admits the call, runs its body, turns an exception into a status, and records the outcome.
grpc::Status Serve(Shared& shared, grpc::ServerContext& context, const std::string& method,
                   CallKind kind, const std::function<void(Call&)>& body);

}  // namespace dealproof
