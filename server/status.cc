#include "server/status.h"

#include <tuple>

#include "google/rpc/error_details.pb.h"

namespace dealproof {
namespace {

constexpr std::chrono::seconds kOverloadPause(1);
constexpr std::chrono::milliseconds kShutdownPause(50);

}  // namespace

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

google::rpc::Status RichStatus(const api::Failure& failure) {
  google::rpc::Status status;
  status.set_code(static_cast<int>(failure.code));
  status.set_message(failure.message);
  google::rpc::ErrorInfo info;
  info.set_domain("dealproof");
  info.set_reason(failure.reason);
  std::ignore = status.add_details()->PackFrom(info);
  if (failure.code == api::Code::kInvalidArgument) {
    google::rpc::BadRequest bad;
    auto* violation = bad.add_field_violations();
    violation->set_field(failure.field);
    violation->set_description(failure.message);
    std::ignore = status.add_details()->PackFrom(bad);
  } else if (RetryPause(failure) == kOverloadPause) {
    google::rpc::RetryInfo retry;
    retry.mutable_retry_delay()->set_seconds(kOverloadPause.count());
    std::ignore = status.add_details()->PackFrom(retry);
  }
  return status;
}

std::optional<std::chrono::milliseconds> RetryPause(const api::Failure& failure) {
  if (failure.code == api::Code::kUnavailable) return kShutdownPause;
  if (failure.code == api::Code::kResourceExhausted && failure.reason != kRequestTooLarge) {
    return kOverloadPause;
  }
  return std::nullopt;
}

}  // namespace dealproof
