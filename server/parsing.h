// Requests reach the service as bytes. A parsed message can be forty times its size on the wire, so
// the service parses them itself, after admission, and pays for the memory as it goes.
#pragma once

#include <google/protobuf/arena.h>
#include <google/protobuf/message.h>
#include <grpcpp/support/byte_buffer.h>

#include "server/allowance.h"

namespace dealproof {

enum class Codec { kBinary, kJson };

// `request` belongs to an arena. Throws CallError when the memory runs out, and InputError when the
// bytes are no such message.
void ParseInto(google::protobuf::Message& request, const grpc::ByteBuffer& bytes, Codec codec,
               Allowance::Share& memory);

grpc::ByteBuffer Serialized(const google::protobuf::Message& response, Codec codec);

template <typename Request>
const Request& ParseRequest(const grpc::ByteBuffer& bytes, Codec codec,
                            google::protobuf::Arena& arena, Allowance::Share& memory) {
  Request* request = Request::default_instance().New(&arena);
  ParseInto(*request, bytes, codec, memory);
  return *request;
}

}  // namespace dealproof
