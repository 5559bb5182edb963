#include "server/request_log.h"

#include <absl/strings/ascii.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>

namespace dealproof {
namespace {

// A JSON string in ASCII alone. Each other byte stands for itself, so no input is invalid.
std::string Escaped(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    if (absl::ascii_isprint(letter)) {
      quoted += letter;
    } else {
      quoted += fmt::format("\\u{:04x}", static_cast<unsigned char>(letter));
    }
  }
  return quoted + '"';
}

std::string Spelled(const LogValue& value, LogFormat format) {
  if (const auto* whole = std::get_if<int64_t>(&value)) return std::to_string(*whole);
  if (const auto* real = std::get_if<double>(&value)) return fmt::format("{:.3f}", *real);
  const auto& text = std::get<std::string>(value);
  const bool plain = !text.empty() && std::ranges::all_of(text, [](char letter) {
    return absl::ascii_isalnum(letter) ||
           std::string_view("-_.:").find(letter) != std::string::npos;
  });
  return plain && format == LogFormat::kText ? text : Escaped(text);
}

}  // namespace

RequestLog::RequestLog(LogFormat format) : format_(format) {
  if (format == LogFormat::kNone) return;
  logger_ = std::make_shared<spdlog::logger>("dealproof",
                                             std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger_->set_pattern(format == LogFormat::kJson
                           ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})"
                           : "%Y-%m-%dT%H:%M:%S.%eZ %l %v",
                       spdlog::pattern_time_type::utc);
}

void RequestLog::Write(std::string_view event, const LogFields& fields, bool fault) const {
  if (!logger_) return;
  const bool json = format_ == LogFormat::kJson;
  std::string line = json ? R"("event":)" + Escaped(event) : std::string(event);
  for (const auto& [key, value] : fields) {
    line += json ? fmt::format(R"(,"{}":)", key) : fmt::format(" {}=", key);
    line += Spelled(value, format_);
  }
  logger_->log(fault ? spdlog::level::err : spdlog::level::info, line);
}

}  // namespace dealproof
