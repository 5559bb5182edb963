// Prometheus metrics. With no address, nothing is kept.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

namespace dealproof {

// What is read when the page is asked for.
struct Readings {
  int waiting_tasks = 0;
  int running_tasks = 0;
  int open_streams = 0;
  int64_t dropped_log_lines = 0;
  int64_t refused_connections = 0;
};

class Metrics {
 public:
  // Throws std::runtime_error if the address cannot be bound.
  Metrics(const std::string& listen, std::function<Readings()> read);
  ~Metrics();

  int port() const;

  void CountCall(const std::string& method, const std::string& code, double seconds);
  void CountHttpRefusal(unsigned status);
  void CountVerdict(const std::string& verdict, const std::string& engine);

 private:
  class Exporter;
  std::unique_ptr<Exporter> exporter_;
};

}  // namespace dealproof
