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

// What the server's PEM files hold. Each is empty unless it is given.
struct TlsTexts {
  std::string key;
  std::string certificate;
  std::string client_ca;
};

// Both throw std::runtime_error if a file cannot be used.
TlsTexts ReadTls(const ServerSettings& settings);
std::shared_ptr<grpc::ServerCredentials> CredentialsFor(const ServerSettings& settings);

}  // namespace dealproof
