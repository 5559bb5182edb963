#pragma once

#include "server/settings.h"

namespace dealproof {

// Left to themselves, gRPC and Protobuf would break the log's format, and block on standard error.
// Call it once, before either is used.
void SendLibraryMessagesToLog(LogFormat format);

}  // namespace dealproof
