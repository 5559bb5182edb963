// Prometheus metrics. With no address, nothing is kept.
#pragma once

#include <memory>
#include <string>

#include "server/pool.h"
#include "solver/answer.h"

namespace dealproof {

class Metrics {
 public:
  // Throws std::runtime_error if the address cannot be bound. The pool must outlive this.
  Metrics(const std::string& listen, const Pool& pool);
  ~Metrics();

  int port() const;

  void CountCall(const std::string& method, const std::string& code, double seconds);
  void CountAnswer(const Answer& answer);

 private:
  class Exporter;
  std::unique_ptr<Exporter> exporter_;
};

}  // namespace dealproof
