#pragma once

#include <google/protobuf/text_format.h>

#include <stdexcept>
#include <string>

namespace dealproof::testing {

// A message from protobuf's text format.
template <typename Message>
Message Parsed(const std::string& text) {
  Message message;
  if (!google::protobuf::TextFormat::ParseFromString(text, &message)) {
    throw std::invalid_argument("not a message: " + text);
  }
  return message;
}

}  // namespace dealproof::testing
