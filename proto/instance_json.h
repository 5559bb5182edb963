// Our JSON: protobuf's own mapping of the messages.
#pragma once

#include <string>
#include <string_view>

#include "dealproof/v1/dealproof.pb.h"

namespace dealproof {

// Throws InputError. An unknown key or enum value suggests the nearest, and a repeated key is
// refused.
void ParseJson(std::string_view text, google::protobuf::Message& message);

// The same for a file, which may have comments above its JSON or a code fence around it.
v1::Instance ParseInstanceJson(std::string_view clean_text);

// With a last newline. It is indented unless it is large, which could take it past kLargestText.
std::string ToJson(const google::protobuf::Message& message);

// One line, with its newline.
std::string ToJsonLine(const google::protobuf::Message& message);

}  // namespace dealproof
