// A failure as both fronts tell it.
#pragma once

#include <chrono>
#include <optional>

#include "api/failure.h"
#include "google/rpc/status.pb.h"

namespace dealproof {

// The reason of the one refusal for lack of room that no retry mends.
inline constexpr const char* kRequestTooLarge = "REQUEST_TOO_LARGE";

// "INVALID_ARGUMENT", for example.
const char* CodeName(api::Code code);

// With its google.rpc details.
google::rpc::Status RichStatus(const api::Failure& failure);

// How long to wait before trying again, if that may help.
std::optional<std::chrono::milliseconds> RetryPause(const api::Failure& failure);

}  // namespace dealproof
