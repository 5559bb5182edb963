// How a failure reaches the caller.
#pragma once

#include <grpcpp/support/status.h>

#include <stdexcept>
#include <string>

namespace dealproof {

// A failure that is not the input's fault. `reason` becomes ErrorInfo.reason.
class CallError : public std::runtime_error {
 public:
  CallError(grpc::StatusCode code, const char* reason, const std::string& message)
      : std::runtime_error(message), code_(code), reason_(reason) {}

  grpc::StatusCode code() const { return code_; }
  const char* reason() const { return reason_; }

 private:
  grpc::StatusCode code_;
  const char* reason_;
};

inline CallError Overloaded(const char* reason, const std::string& cause) {
  return {grpc::RESOURCE_EXHAUSTED, reason, cause + "; try again later"};
}

struct Failure {
  grpc::StatusCode code = grpc::INTERNAL;
  std::string reason;
  std::string field;
  std::string message;
};

// The exception being handled.
Failure CurrentFailure();

// With its google.rpc details.
grpc::Status ToStatus(const Failure& failure);

// "INVALID_ARGUMENT", for example.
const char* CodeName(grpc::StatusCode code);

}  // namespace dealproof
