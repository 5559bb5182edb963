#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "games/rules/limits.h"

namespace dealproof {

inline constexpr int64_t kMebibyte = int64_t{1} << 20;

enum class LogFormat { kNone, kText, kJson };

// docs/service.md says what each of these means to an operator.
struct ServerSettings {
  std::string listen;          // Empty: reachable in this process only.
  std::string metrics_listen;  // Empty: no metrics.
  std::string tls_cert;        // These three are paths of PEM files.
  std::string tls_key;
  std::string tls_client_ca;
  LogFormat log_format = LogFormat::kNone;

  int threads = 0;  // 0: the cores that the process may use.
  int waiting_requests = 1024;
  int open_streams = 256;
  double drain_seconds = 10;
  bool sat_workers = false;  // Needs a program that calls PrepareProcess.

  InstanceLimits instance;
  int64_t request_bytes = 16 * kMebibyte;
  double default_time_seconds = 60;
  std::optional<double> max_time_seconds = 600;
  int64_t instance_memory_bytes = 1024 * kMebibyte;
  int64_t server_memory_bytes = 0;  // 0: three quarters of what the process may use.
  int64_t proof_bytes = 1024 * kMebibyte;
  int64_t deals_per_call = 100'000'000;
};

}  // namespace dealproof
