#include "server/call.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <tuple>

#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"
#include "server/machine.h"

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

namespace dealproof {
namespace {

constexpr size_t kLongestRequestId = 128;
// With this much memory for each of its bytes, the largest request fits the share for requests.
constexpr int64_t kMemoryPerRequestByte = 64;
constexpr int64_t kSpoolsAtOnce = 4;
// Merely reading a larger request would outlast the short trials.
constexpr size_t kLargeRequestBytes = 256 << 10;
constexpr int kOverloadPauseSeconds = 1;
constexpr int kShutdownPauseMs = 50;

ServerSettings FitToMachine(ServerSettings settings) {
  api::Limits& limits = settings.limits;
  if (limits.threads == 0) limits.threads = UsableCores();
  if (limits.server_memory_bytes == 0) limits.server_memory_bytes = UsableMemory() / 4 * 3;
  const int64_t memory = limits.server_memory_bytes;
  limits.instance_memory_bytes = std::min(limits.instance_memory_bytes, memory / 2);
  limits.request_bytes = std::min(limits.request_bytes, memory / kMemoryPerRequestByte);
  if (limits.max_time_seconds) {
    limits.default_time_seconds = std::min(limits.default_time_seconds, *limits.max_time_seconds);
  }
  return settings;
}

// Leaves a tenth of the time, within bounds, for the engine to stop and the answer to travel.
Clock::time_point AnswerBy(std::chrono::system_clock::time_point deadline) {
  using Seconds = std::chrono::duration<double>;
  const double left = Seconds(deadline - std::chrono::system_clock::now()).count();
  if (left > 1e9) return Clock::time_point::max();
  return SecondsFromNow(left - std::min(left / 2, std::clamp(left / 10, 0.1, 1.0)));
}

std::string RequestId(const grpc::CallbackServerContext& context) {
  const auto given = context.client_metadata().find("x-request-id");
  if (given != context.client_metadata().end() && !given->second.empty()) {
    std::string id(given->second.data(), std::min(given->second.size(), kLongestRequestId));
    // It goes back in the trailers, which hold printable ASCII only.
    std::ranges::replace_if(id, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    return id;
  }
  static std::atomic<uint64_t> next = uint64_t{std::random_device()()} << 32;
  return fmt::format("{:016x}", next++);
}

// With its google.rpc details. Built-in retry policies read the trailer, not RetryInfo.
grpc::Status Refuse(const api::Failure& failure, grpc::CallbackServerContext& context) {
  google::rpc::Status status;
  status.set_code(static_cast<int>(failure.code));
  status.set_message(failure.message);
  google::rpc::ErrorInfo info;
  info.set_domain("dealproof");
  info.set_reason(failure.reason);
  std::ignore = status.add_details()->PackFrom(info);
  const auto push_back = [&](int milliseconds) {
    context.AddTrailingMetadata("grpc-retry-pushback-ms", std::to_string(milliseconds));
  };
  if (failure.code == api::Code::kInvalidArgument) {
    google::rpc::BadRequest bad;
    auto* violation = bad.add_field_violations();
    violation->set_field(failure.field);
    violation->set_description(failure.message);
    std::ignore = status.add_details()->PackFrom(bad);
  } else if (failure.code == api::Code::kResourceExhausted) {
    google::rpc::RetryInfo retry;
    retry.mutable_retry_delay()->set_seconds(kOverloadPauseSeconds);
    std::ignore = status.add_details()->PackFrom(retry);
    push_back(1000 * kOverloadPauseSeconds);
  } else if (failure.code == api::Code::kUnavailable) {
    push_back(kShutdownPauseMs);
  }
  return {static_cast<grpc::StatusCode>(failure.code), failure.message, status.SerializeAsString()};
}

const char* CodeName(api::Code code) {
  switch (code) {
    case api::Code::kCancelled:
      return "CANCELLED";
    case api::Code::kInvalidArgument:
      return "INVALID_ARGUMENT";
    case api::Code::kDeadlineExceeded:
      return "DEADLINE_EXCEEDED";
    case api::Code::kResourceExhausted:
      return "RESOURCE_EXHAUSTED";
    case api::Code::kUnavailable:
      return "UNAVAILABLE";
    case api::Code::kInternal:
      break;
  }
  return "INTERNAL";
}

}  // namespace

Shared::Shared(ServerSettings given)
    : settings(FitToMachine(std::move(given))),
      log(settings.log_format),
      pool(settings.limits),
      streams(settings.limits.open_streams, settings.idle_stream_seconds),
      request_memory(settings.limits.server_memory_bytes / 3, "MEMORY_FULL",
                     "the memory for waiting requests is full"),
      spool_bytes(kSpoolsAtOnce * settings.limits.proof_bytes, "SPOOL_FULL",
                  "the disk space for proofs and CNFs is full"),
      metrics(settings.metrics_listen, [this] {
        return Readings{pool.waiting(), pool.running(), streams.size(), log.dropped(),
                        refused_connections};
      }) {}

api::CallError ShuttingDown() {
  return {api::Code::kUnavailable, "SHUTTING_DOWN", "the server is shutting down"};
}

void Received::Hold(const grpc::ByteBuffer& request) {
  memory.Take(static_cast<int64_t>(request.Length()));
  bytes = request;
}

Call::Call(Shared& shared, grpc::CallbackServerContext& context, const ApiMethod& method)
    : shared_(shared),
      context_(context),
      method_(method),
      answer_by_(AnswerBy(context.deadline())),
      id_(RequestId(context)),
      caller_(context.peer()),
      stop_(&shared.stop),
      record_(shared.metrics) {
  ++shared.open_calls;
  HandOver();
}

void Call::HandOver() {
#ifdef __SANITIZE_THREAD__
  __tsan_acquire(this);
  __tsan_release(this);
#endif
}

void Call::Cancel() {
  HandOver();
  stop_.Raise(Limit::kCancelled);
  HandOver();
}

Task Call::TaskFor(const Received& request, Send send) {
  return {.caller = caller_,
          .stop = &stop_,
          .due = answer_by_,
          .lane = request.bytes.Length() > kLargeRequestBytes ? kMainLane - 1 : 0,
          .work = [this, &request, send = std::move(send)](const StopSignal& stop) {
            method_.run(*this, request, stop, send);
            return Task::Progress::kFinished;
          }};
}

grpc::Status Call::End(std::exception_ptr error) {
  if (!error && context_.IsCancelled()) error = std::make_exception_ptr(api::Cancelled());
  std::optional<api::Failure> failure;
  try {
    if (error) std::rethrow_exception(error);
  } catch (const api::Cancelled&) {
    failure = api::FailureOf(Gone());
  } catch (const std::exception& thrown) {
    failure = api::FailureOf(thrown);
  }
  const double seconds = SecondsSince(start_);
  const std::string code = failure ? CodeName(failure->code) : "OK";
  LogFields fields = {
      {"id", id_}, {"method", method_.name}, {"code", code}, {"ms", 1000 * seconds}};
  fields.insert(fields.end(), record_.notes().begin(), record_.notes().end());
  if (failure) fields.emplace_back("error", failure->message);
  shared_.log.Write("request", fields, failure && failure->code == api::Code::kInternal);
  shared_.metrics.CountCall(method_.name, code, seconds);
  --shared_.open_calls;
  context_.AddTrailingMetadata("x-request-id", id_);
  grpc::Status status = failure ? Refuse(*failure, context_) : grpc::Status::OK;
  HandOver();
  return status;
}

api::CallError Call::Gone() const {
  if (shared_.stop.Check() != Limit::kNone) return ShuttingDown();
  if (Clock::now() < answer_by_) return api::Cancelled();
  return {api::Code::kDeadlineExceeded, "DEADLINE", "the deadline passed"};
}

}  // namespace dealproof
