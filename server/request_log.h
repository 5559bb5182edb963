// One line for each event on stderr, as text or JSON.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "server/settings.h"

namespace spdlog {
class logger;
}

namespace dealproof {

using LogValue = std::variant<std::string, int64_t, double>;
using LogFields = std::vector<std::pair<std::string_view, LogValue>>;

class RequestLog {
 public:
  explicit RequestLog(LogFormat format);

  // Text in the values, a caller's included, is escaped so that it cannot forge a field or a line.
  void Write(std::string_view event, const LogFields& fields, bool fault = false) const;

 private:
  LogFormat format_;
  std::shared_ptr<spdlog::logger> logger_;
};

}  // namespace dealproof
