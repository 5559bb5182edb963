#include "server/grpc_call.h"

#include "server/status.h"

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

namespace dealproof {
namespace {

CallHead HeadOf(const grpc::CallbackServerContext& context) {
  const std::chrono::duration<double> left = context.deadline() - std::chrono::system_clock::now();
  CallHead head = {.caller = context.peer(), .seconds_left = left.count()};
  const auto id = context.client_metadata().find("x-request-id");
  if (id != context.client_metadata().end())
    head.request_id = {id->second.data(), id->second.size()};
  return head;
}

// Built-in retry policies read the trailer, not RetryInfo.
grpc::Status Refuse(const api::Failure& failure, grpc::CallbackServerContext& context) {
  if (const auto pause = RetryPause(failure)) {
    context.AddTrailingMetadata("grpc-retry-pushback-ms", std::to_string(pause->count()));
  }
  return {static_cast<grpc::StatusCode>(failure.code), failure.message,
          RichStatus(failure).SerializeAsString()};
}

}  // namespace

GrpcCall::GrpcCall(Shared& shared, grpc::CallbackServerContext& context, const ApiMethod& method)
    : Call(shared, method, HeadOf(context)), context_(context) {
  HandOver();
}

void GrpcCall::HandOver() {
#ifdef __SANITIZE_THREAD__
  __tsan_acquire(this);
  __tsan_release(this);
#endif
}

void GrpcCall::Cancel() {
  HandOver();
  Call::Cancel();
  HandOver();
}

grpc::Status GrpcCall::End(std::exception_ptr error) {
  if (!error && context_.IsCancelled()) error = std::make_exception_ptr(api::Cancelled());
  const std::optional<api::Failure> failure = Call::End(error);
  context_.AddTrailingMetadata("x-request-id", id());
  grpc::Status status = failure ? Refuse(*failure, context_) : grpc::Status::OK;
  HandOver();
  return status;
}

}  // namespace dealproof
