#pragma once

#include <string>
#include <vector>

#include "api/limits.h"

namespace dealproof {

enum class LogFormat { kNone, kText, kJson };

// docs/service.md says what each of these means to an operator.
struct ServerSettings {
  std::string listen;          // Empty: reachable in this process only.
  std::string http_listen;     // Empty: no HTTP.
  std::string metrics_listen;  // Empty: no metrics.
  std::string tls_cert;        // These three are paths of PEM files.
  std::string tls_key;
  std::string tls_client_ca;
  std::vector<std::string> http_origins;  // Other sites that a browser may call from.
  LogFormat log_format = LogFormat::kNone;

  double drain_seconds = 10;
  double idle_stream_seconds = 60;
  double connection_seconds = 300;
  bool sat_workers = false;  // Needs a program that calls PrepareProcess.

  // By default the usable cores, and three quarters of the memory that the process may use.
  api::Limits limits;
};

}  // namespace dealproof
