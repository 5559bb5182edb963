// The running service, for dealproof-server and for a client that keeps it in its own process.
#pragma once

#include <memory>
#include <string>

#include "server/settings.h"

namespace grpc {
class Channel;
class ChannelArguments;
}  // namespace grpc

namespace dealproof {

class Server {
 public:
  // Starts serving. Throws std::runtime_error if an address or a TLS file cannot be used.
  explicit Server(ServerSettings settings);
  // Cancels the calls that are still open.
  ~Server();

  // The ports that were bound, or 0.
  int port() const;
  int http_port() const;
  int metrics_port() const;

  std::shared_ptr<grpc::Channel> InProcessChannel(const grpc::ChannelArguments& arguments);

  // Turns health to NOT_SERVING, stops listening, and sends every client away. Returns once
  // the open calls have ended or have been stopped at the end of the drain time.
  void Drain();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

// "1.0.0 (CaDiCaL 1.5.3)", for example.
std::string VersionText();

}  // namespace dealproof
