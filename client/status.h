// What a failed call means, read from its code and its details and never from its words.
#pragma once

#include <grpcpp/support/status.h>

#include <optional>

#include "games/rules/input_error.h"

namespace dealproof {

// Whether the service itself gave the status, and not gRPC or a proxy.
bool IsFromService(const grpc::Status& status);

// For INVALID_ARGUMENT, the fault, with the request's field as its where().
std::optional<InputError> BadInputOf(const grpc::Status& status);

// Throws InputError for INVALID_ARGUMENT, and ServiceError for any other failure.
void ThrowIfFailed(const grpc::Status& status);

}  // namespace dealproof
