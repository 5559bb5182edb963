// How a call fails, in terms that any front can pass on.
#pragma once

#include <stdexcept>
#include <string>

#include "solver/budget.h"

namespace dealproof::api {

// With the canonical numbers, which gRPC and Error.code use.
enum class Code {
  kCancelled = 1,
  kInvalidArgument = 3,
  kDeadlineExceeded = 4,
  kResourceExhausted = 8,
  kInternal = 13,
  kUnavailable = 14,
};

// A failure that is not the input's fault. `reason` becomes ErrorInfo.reason.
class CallError : public std::runtime_error {
 public:
  CallError(Code code, const char* reason, const std::string& message)
      : std::runtime_error(message), code_(code), reason_(reason) {}

  Code code() const { return code_; }
  const char* reason() const { return reason_; }

 private:
  Code code_;
  const char* reason_;
};

class Cancelled : public CallError {
 public:
  Cancelled() : CallError(Code::kCancelled, "CANCELLED", "the caller went away") {}
};

inline void ThrowIfCancelled(const StopSignal& stop) {
  if (stop.Check() == Limit::kCancelled) throw Cancelled();
}

inline CallError Overloaded(const char* reason, const std::string& cause) {
  return {Code::kResourceExhausted, reason, cause + "; try again later"};
}

// For work that has no "undecided" to answer with.
inline CallError TimeRanOut() {
  return {Code::kDeadlineExceeded, "DEADLINE", "the time ran out before the work was done"};
}

struct Failure {
  Code code = Code::kInternal;
  std::string reason;
  std::string field;
  std::string message;
};

Failure FailureOf(const std::exception& error);

}  // namespace dealproof::api
