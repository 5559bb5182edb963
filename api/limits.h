#pragma once

#include <cstdint>
#include <optional>

#include "games/rules/limits.h"

namespace dealproof {

inline constexpr int64_t kMebibyte = int64_t{1} << 20;

namespace api {

// What Describe reports. docs/service.md says what each of these means to an operator.
struct Limits {
  InstanceLimits instance;
  double default_time_seconds = 60;
  std::optional<double> max_time_seconds = 600;
  int64_t instance_memory_bytes = 1024 * kMebibyte;
  int64_t proof_bytes = 1024 * kMebibyte;
  int64_t deals_per_call = 100'000'000;
  int threads = 0;  // 0: the front decides.

  // These are the front's to enforce.
  int64_t request_bytes = 16 * kMebibyte;
  int64_t server_memory_bytes = 0;  // 0: the front decides.
  int waiting_requests = 1024;
  int open_streams = 256;
};

}  // namespace api
}  // namespace dealproof
