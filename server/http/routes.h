// What a request's head asks for: a call, a file of the page, or what is refused.
#pragma once

#include <memory>

#include "server/call.h"
#include "server/http/connections.h"
#include "server/http/exchange.h"
#include "server/http/gate.h"

namespace dealproof {

std::unique_ptr<HttpExchange> Route(Shared& shared, const Gate& gate, HttpConnection& connection,
                                    const HttpHead& head);

}  // namespace dealproof
