// The shapes of a call in gRPC's callback API. Each reactor deletes itself when its call is over.
#pragma once

#include <grpcpp/support/server_callback.h>

#include "server/grpc_call.h"

namespace dealproof {

// Holds no thread while it waits.
grpc::ServerUnaryReactor* ServeUnary(Shared& shared, grpc::CallbackServerContext& context,
                                     const ApiMethod& method, const grpc::ByteBuffer& request,
                                     grpc::ByteBuffer& response);

// The method runs on a thread of the stream's own, which sleeps while the pool works or the reader
// is slow.
grpc::ServerWriteReactor<grpc::ByteBuffer>* ServeStream(Shared& shared,
                                                        grpc::CallbackServerContext& context,
                                                        const ApiMethod& method,
                                                        const grpc::ByteBuffer& request);

// Holds no thread. Reading pauses while the pool has enough of this stream's requests, or the
// caller leaves too many responses untaken.
grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* ServeBatch(
    Shared& shared, grpc::CallbackServerContext& context, const ApiMethod& method);

}  // namespace dealproof
