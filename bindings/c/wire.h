#pragma once

#include <google/protobuf/message.h>

#include <string_view>

namespace dealproof {

// Reads a message from the wire format, and prints nothing. Throws InputError.
void ParseWire(std::string_view bytes, google::protobuf::Message& message);

}  // namespace dealproof
