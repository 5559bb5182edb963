#pragma once

#include <memory>

#include "dealproof/v1/dealproof.grpc.pb.h"
#include "server/call.h"

namespace dealproof {

// The functions of api/calls.h as a gRPC service.
std::unique_ptr<grpc::Service> NewService(Shared& shared);

}  // namespace dealproof
