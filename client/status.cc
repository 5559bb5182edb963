#include "client/status.h"

#include <absl/strings/strip.h>

#include "client/command.h"
#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"

namespace dealproof {
namespace {

// Empty if the status has none of this type.
template <typename Detail>
Detail DetailOf(const grpc::Status& status) {
  google::rpc::Status rich;
  if (!rich.ParseFromString(status.error_details())) return {};
  for (const google::protobuf::Any& packed : rich.details()) {
    if (Detail detail; packed.UnpackTo(&detail)) return detail;
  }
  return {};
}

}  // namespace

bool IsFromService(const grpc::Status& status) {
  return DetailOf<google::rpc::ErrorInfo>(status).domain() == "dealproof";
}

std::optional<InputError> BadInputOf(const grpc::Status& status) {
  if (status.error_code() != grpc::INVALID_ARGUMENT) return std::nullopt;
  const auto bad = DetailOf<google::rpc::BadRequest>(status);
  if (bad.field_violations().empty()) return InputError("", status.error_message());
  const google::rpc::BadRequest::FieldViolation& fault = bad.field_violations(0);
  // The description repeats the field before the cause.
  return InputError(fault.field(),
                    std::string(absl::StripPrefix(fault.description(), fault.field() + ": ")));
}

void ThrowIfFailed(const grpc::Status& status) {
  if (status.ok()) return;
  if (const std::optional<InputError> bad = BadInputOf(status)) throw InputError(*bad);
  if (status.error_code() == grpc::UNIMPLEMENTED) {
    throw ServiceError("the server does not have this call; it may be of an older release");
  }
  const bool refused = status.error_code() == grpc::RESOURCE_EXHAUSTED;
  throw ServiceError((refused ? "the service refused: " : "the service failed: ") +
                     status.error_message());
}

}  // namespace dealproof
