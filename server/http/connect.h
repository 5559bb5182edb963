// The wire format of the Connect protocol, version 1.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "api/failure.h"
#include "server/http/exchange.h"
#include "server/parsing.h"

namespace dealproof {

// A flag byte and a size of four bytes stand before each message of a call that streams.
inline constexpr size_t kEnvelopeBytes = 5;

const char* ContentType(Codec codec, bool streams);
// Nothing unless the header names one of the two types of such a call.
std::optional<Codec> CodecOf(std::string_view content_type, bool streams);

// From Connect-Timeout-Ms, and infinite without it. Nothing if it is no such number.
std::optional<double> SecondsAllowed(const HttpHead& head);

std::string Enveloped(std::string_view message);
// Throws InputError unless the body is exactly one plain message in its envelope.
std::string_view OnlyMessageOf(std::string_view body);

// The error of a unary call.
HttpAnswer ErrorAnswer(const api::Failure& failure);
// For a request that never became a call. `code` is as "not_found".
HttpAnswer ErrorAnswer(unsigned status, std::string_view code, std::string_view message);

// The last envelope of a stream, which says how it ended.
std::string EndOfStream(const std::optional<api::Failure>& failure);
// The whole answer to a stream that asks for what this server cannot do.
HttpAnswer UnimplementedStream(Codec codec, std::string_view message);

}  // namespace dealproof
