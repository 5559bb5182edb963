#include "server/call.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "server/machine.h"

namespace dealproof {
namespace {

// gRPC's synchronous API has to be asked whether a call was cancelled.
constexpr std::chrono::milliseconds kPollEvery(40);
constexpr size_t kLongestRequestId = 128;
// With this much memory for each of its bytes, the largest request fits the share for requests.
constexpr int64_t kMemoryPerRequestByte = 64;
constexpr int64_t kSpoolsAtOnce = 4;

ServerSettings FitToMachine(ServerSettings settings) {
  if (settings.threads == 0) settings.threads = UsableCores();
  if (settings.server_memory_bytes == 0) settings.server_memory_bytes = UsableMemory() / 4 * 3;
  const int64_t memory = settings.server_memory_bytes;
  settings.instance_memory_bytes = std::min(settings.instance_memory_bytes, memory / 2);
  settings.request_bytes = std::min(settings.request_bytes, memory / kMemoryPerRequestByte);
  if (settings.max_time_seconds) {
    settings.default_time_seconds =
        std::min(settings.default_time_seconds, *settings.max_time_seconds);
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

std::string RequestId(const grpc::ServerContext& context) {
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

CallError ShuttingDown() {
  return {grpc::UNAVAILABLE, "SHUTTING_DOWN", "the server is shutting down"};
}

}  // namespace

Shared::Shared(ServerSettings given)
    : settings(FitToMachine(std::move(given))),
      log(settings.log_format),
      pool(settings),
      metrics(settings.metrics_listen, pool),
      streams(settings.open_streams, "TOO_MANY_STREAMS",
              fmt::format("the limit of {} open streams is reached", settings.open_streams)),
      request_memory(settings.server_memory_bytes / 3, "MEMORY_FULL",
                     "the memory for waiting requests is full"),
      spool_bytes(kSpoolsAtOnce * settings.proof_bytes, "SPOOL_FULL",
                  "the disk space for proofs and CNFs is full") {}

Call::Call(Shared& shared, grpc::ServerContext& context)
    : shared_(shared),
      context_(context),
      answer_by_(AnswerBy(context.deadline())),
      gone_(&shared.stop),
      in_time_(&gone_, answer_by_),
      memory_(shared.request_memory) {}

int Call::Wait(TaskGroup& group) {
  const Clock::time_point now = Clock::now();
  const Clock::time_point poll = now + kPollEvery;
  const int pending = group.Wait(answer_by_ > now ? std::min(poll, answer_by_) : poll);
  if (context_.IsCancelled()) gone_.Raise(Limit::kCancelled);
  if (gone_.Check() != Limit::kNone) throw Gone();
  return pending;
}

double Call::Run(const std::function<void(const StopSignal&)>& work) {
  const Clock::time_point submitted = Clock::now();
  std::optional<double> queued;
  const auto timed = [&](const StopSignal& stop) {
    queued = SecondsSince(submitted);
    work(stop);
  };
  TaskGroup group(shared_.pool, in_time_);
  group.Submit({Task::Kind::kRequest, timed});
  while (Wait(group) > 0) continue;
  return queued.value_or(SecondsSince(submitted));
}

CallError Call::Gone() const {
  if (shared_.stop.Check() != Limit::kNone) return ShuttingDown();
  if (Clock::now() >= answer_by_)
    return {grpc::DEADLINE_EXCEEDED, "DEADLINE", "the deadline passed"};
  return {grpc::CANCELLED, "CANCELLED", "the caller went away"};
}

grpc::Status Serve(Shared& shared, grpc::ServerContext& context, const std::string& method,
                   CallKind kind, const std::function<void(Call&)>& body) {
  const Clock::time_point start = Clock::now();
  ++shared.open_calls;
  const std::string id = RequestId(context);
  context.AddTrailingMetadata("x-request-id", id);
  Call call(shared, context);
  grpc::Status status;
  try {
    if (shared.draining) throw ShuttingDown();
    Allowance::Share stream(shared.streams);
    if (kind == CallKind::kStream) stream.Take(1);
    body(call);
  } catch (const std::exception&) {
    status = ToStatus(CurrentFailure());
    call.Note("error", status.error_message());
  }
  const double seconds = SecondsSince(start);
  const std::string code = CodeName(status.error_code());
  LogFields fields = {{"id", id}, {"method", method}, {"code", code}, {"ms", 1000 * seconds}};
  fields.insert(fields.end(), call.notes().begin(), call.notes().end());
  shared.log.Write("request", fields, status.error_code() == grpc::INTERNAL);
  shared.metrics.CountCall(method, code, seconds);
  --shared.open_calls;
  return status;
}

}  // namespace dealproof
