#include "server/library_messages.h"

#include "server/request_log.h"

// Newer versions of both log through Abseil.
#if __has_include(<grpcpp/version_info.h>)
#include <grpcpp/version_info.h>
#endif
#if GRPC_CPP_VERSION_MINOR >= 65
#include <absl/log/globals.h>
#include <absl/log/initialize.h>
#include <absl/log/log_sink.h>
#include <absl/log/log_sink_registry.h>
#else
#include <google/protobuf/stubs/logging.h>
#include <grpc/support/log.h>
#endif

namespace dealproof {

void SendLibraryMessagesToLog(LogFormat format) {
  static const RequestLog log(format);
#if GRPC_CPP_VERSION_MINOR >= 65
  struct Sink : absl::LogSink {
    void Send(const absl::LogEntry& entry) override {
      if (entry.log_severity() == absl::LogSeverity::kInfo) return;
      log.Write("grpc", {{"message", std::string(entry.text_message())}},
                entry.log_severity() >= absl::LogSeverity::kError);
    }
  };
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kFatal);
  absl::AddLogSink(new Sink);
#else
  google::protobuf::SetLogHandler(nullptr);  // They repeat what a refused request is told.
  gpr_set_log_function([](gpr_log_func_args* entry) {
    log.Write("grpc", {{"message", entry->message}}, entry->severity == GPR_LOG_SEVERITY_ERROR);
  });
#endif
}

}  // namespace dealproof
