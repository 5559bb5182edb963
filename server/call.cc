#include "server/call.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "server/machine.h"
#include "server/status.h"

namespace dealproof {
namespace {

constexpr size_t kLongestRequestId = 128;
// With this much memory for each of its bytes, the largest request fits the share for requests.
constexpr int64_t kMemoryPerRequestByte = 64;
constexpr int64_t kSpoolsAtOnce = 4;
// Merely reading a larger request would outlast the short trials.
constexpr size_t kLargeRequestBytes = 256 << 10;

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
Clock::time_point AnswerBy(double left) {
  if (left > 1e9) return Clock::time_point::max();
  return SecondsFromNow(left - std::min(left / 2, std::clamp(left / 10, 0.1, 1.0)));
}

std::string RequestId(std::string_view given) {
  if (!given.empty()) {
    std::string id(given.substr(0, kLongestRequestId));
    // It goes back in headers or trailers, which hold printable ASCII only.
    std::ranges::replace_if(id, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    return id;
  }
  static std::atomic<uint64_t> next = uint64_t{std::random_device()()} << 32;
  return fmt::format("{:016x}", next++);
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

Call::Call(Shared& shared, const ApiMethod& method, CallHead head)
    : shared_(shared),
      method_(method),
      answer_by_(AnswerBy(head.seconds_left)),
      id_(RequestId(head.request_id)),
      caller_(std::move(head.caller)),
      stop_(&shared.stop),
      record_(shared.metrics) {
  ++shared.open_calls;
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

void Call::Answer(const Received& request, const Send& send,
                  const std::function<void(std::exception_ptr)>& done) {
  std::exception_ptr error;
  try {
    if (method_.shape != ApiMethod::Shape::kAtOnce) {
      Task task = TaskFor(request, send);
      task.refusable = true;
      task.done = done;
      shared_.pool.Submit(std::move(task));
      return;
    }
    Run(request, send);
  } catch (const std::exception&) {
    error = std::current_exception();
  }
  done(error);
}

std::optional<api::Failure> Call::End(const std::exception_ptr& error) {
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
  return failure;
}

api::CallError Call::Gone() const {
  if (shared_.stop.Check() != Limit::kNone) return ShuttingDown();
  if (Clock::now() < answer_by_) return api::Cancelled();
  return {api::Code::kDeadlineExceeded, "DEADLINE", "the deadline passed"};
}

}  // namespace dealproof
