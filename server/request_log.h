// One line for each event on stderr, as text or JSON. A thread of its own writes them, so a reader
// that stalls blocks no call: the oldest waiting lines are dropped, and counted.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "server/settings.h"

namespace dealproof {

using LogValue = std::variant<std::string, int64_t, double>;
using LogFields = std::vector<std::pair<std::string_view, LogValue>>;

class RequestLog {
 public:
  explicit RequestLog(LogFormat format) : format_(format) {}

  // Text in the values, a caller's included, is escaped so that it cannot forge a field or a line.
  void Write(std::string_view event, const LogFields& fields, bool fault = false) const;

  // Waits until all lines are written, but for a second at most.
  void Flush() const;

  int64_t dropped() const;

 private:
  LogFormat format_;
};

}  // namespace dealproof
