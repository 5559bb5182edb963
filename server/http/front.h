// HTTP/1.1 through libmicrohttpd, with a thread for each connection. Unlike CivetWeb, it takes
// connections from our listener and shows their sockets, so a call can see its client go.
#pragma once

#include <memory>

#include "server/call.h"

namespace dealproof {

class HttpFront {
 public:
  // Binds the address. Throws std::runtime_error if that or a TLS file cannot be used.
  explicit HttpFront(Shared& shared);
  ~HttpFront();

  int port() const;

  void StartListening();
  // Open connections are then closed as soon as they are idle.
  void StopListening();

  // To be called a few times a second. Returns how many connections are open.
  int CloseOverdue();
  // Cuts every connection, and waits for its thread.
  void Close();

 private:
  class Daemon;
  std::unique_ptr<Daemon> daemon_;
};

}  // namespace dealproof
