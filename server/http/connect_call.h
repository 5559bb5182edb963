// A call that came by HTTP.
#pragma once

#include <memory>

#include "server/call.h"
#include "server/http/connections.h"
#include "server/http/exchange.h"

namespace dealproof {

// For any method but a batch. `seconds` is how long the caller will wait.
std::unique_ptr<HttpExchange> NewConnectCall(Shared& shared, HttpConnection& connection,
                                             const HttpHead& head, const ApiMethod& method,
                                             Codec codec, double seconds);

}  // namespace dealproof
