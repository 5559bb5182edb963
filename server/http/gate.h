// Keeps other sites from using a server through their visitor's browser.
//
// A browser names the calling site in Origin, so a call from any origin but the server's own needs
// the operator's word. That is not enough: evil.example can point its own name at the visitor's
// machine, and then Origin and Host agree. So a server on loopback answers only to the names of
// loopback, and no server takes a name for its own origin unless TLS vouches for it.
#pragma once

#include <string>
#include <vector>

#include "server/http/exchange.h"

namespace dealproof {

// What is wrong with a value of --http-allow-origin, or nothing.
std::string FaultOfOrigin(const std::string& origin);

class Gate {
 public:
  Gate(std::vector<std::string> allowed_origins, bool on_loopback);

  // These say why the request is refused, or nothing.
  std::string FaultOfHost(const HttpHead& head) const;
  std::string FaultOfCaller(const HttpHead& head) const;

  // What lets an allowed origin send its request and read the answer.
  HttpHeaders CorsHeaders(const HttpHead& head) const;

 private:
  bool Allows(const std::string& origin) const;

  std::vector<std::string> allowed_origins_;
  bool on_loopback_;
};

}  // namespace dealproof
