// A call that came by gRPC.
#pragma once

#include <grpcpp/server_context.h>

#include "server/call.h"

namespace dealproof {

class GrpcCall : public Call {
 public:
  GrpcCall(Shared& shared, grpc::CallbackServerContext& context, const ApiMethod& method);

  grpc::CallbackServerContext& context() const { return context_; }

  // Marks where the call passes to gRPC or comes back from it. gRPC orders these moments itself,
  // but by atomics that the thread sanitizer cannot see. In other builds this does nothing.
  void HandOver();

  // As those of Call, and each hands over.
  void Cancel();
  grpc::Status End(std::exception_ptr error);

 private:
  grpc::CallbackServerContext& context_;
};

}  // namespace dealproof
