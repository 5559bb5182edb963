#include "server/request_log.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <spdlog/async.h>
#include <spdlog/details/null_mutex.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <nlohmann/json.hpp>
#include <thread>

#include "solver/budget.h"

namespace dealproof {
namespace {

constexpr size_t kMostWaitingLines = 4096;

// Writes without stdio, whose lock a stalled thread would hold when the process exits.
struct StandardErrorSink : spdlog::sinks::base_sink<spdlog::details::null_mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    const bool whole = std::cmp_equal(write(STDERR_FILENO, line.data(), line.size()), line.size());
    ++(whole ? written : failed);
  }
  void flush_() override {}

  std::atomic<int64_t> written = 0;
  std::atomic<int64_t> failed = 0;
};

struct LogWriter {
  explicit LogWriter(LogFormat format) {
    logger->set_pattern(format == LogFormat::kJson
                            ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})"
                            : "%Y-%m-%dT%H:%M:%S.%eZ %l %v",
                        spdlog::pattern_time_type::utc);
  }

  int64_t dropped() const { return sink->failed + static_cast<int64_t>(thread->overrun_counter()); }

  std::shared_ptr<StandardErrorSink> sink = std::make_shared<StandardErrorSink>();
  std::shared_ptr<spdlog::details::thread_pool> thread =
      std::make_shared<spdlog::details::thread_pool>(kMostWaitingLines, 1);
  std::shared_ptr<spdlog::async_logger> logger = std::make_shared<spdlog::async_logger>(
      "dealproof", sink, thread, spdlog::async_overflow_policy::overrun_oldest);
  std::atomic<int64_t> lines = 0;
};

// The process has one standard error, and so one format. It is never destroyed, since that would
// wait for the reader.
LogWriter& WriterFor(LogFormat format) {
  static auto* const writer = new LogWriter(format);
  return *writer;
}

std::string Spelled(const LogValue& value, LogFormat format) {
  if (const auto* whole = std::get_if<int64_t>(&value)) return std::to_string(*whole);
  if (const auto* real = std::get_if<double>(&value)) return fmt::format("{:.3f}", *real);
  const auto& text = std::get<std::string>(value);
  const bool plain = !text.empty() && std::ranges::all_of(text, [](char letter) {
    return absl::ascii_isalnum(letter) ||
           std::string_view("-_.:").find(letter) != std::string::npos;
  });
  if (plain && format == LogFormat::kText) return text;
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

void RequestLog::Write(std::string_view event, const LogFields& fields, bool fault) const {
  if (format_ == LogFormat::kNone) return;
  const bool json = format_ == LogFormat::kJson;
  std::string line = json ? fmt::format(R"("event":"{}")", event) : std::string(event);
  for (const auto& [key, value] : fields) {
    line += json ? fmt::format(R"(,"{}":)", key) : fmt::format(" {}=", key);
    line += Spelled(value, format_);
  }
  LogWriter& writer = WriterFor(format_);
  ++writer.lines;
  writer.logger->log(fault ? spdlog::level::err : spdlog::level::info, line);
}

void RequestLog::Flush() const {
  if (format_ == LogFormat::kNone) return;
  const LogWriter& writer = WriterFor(format_);
  const Clock::time_point end = SecondsFromNow(1);
  while (writer.sink->written + writer.dropped() < writer.lines && Clock::now() < end) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

int64_t RequestLog::dropped() const {
  return format_ == LogFormat::kNone ? 0 : WriterFor(format_).dropped();
}

}  // namespace dealproof
