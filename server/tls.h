#pragma once

#include <memory>
#include <string>

#include "server/settings.h"

namespace grpc {
class ServerCredentials;
}

namespace dealproof {

// False also if either cannot be read. gRPC finds out only when it connects, and does not say why.
bool KeyMatchesCertificate(const std::string& key_pem, const std::string& certificate_pem);
bool HoldsCertificate(const std::string& pem);

// Throws std::runtime_error if a file cannot be used.
std::shared_ptr<grpc::ServerCredentials> CredentialsFor(const ServerSettings& settings);

}  // namespace dealproof
