// dealproof-server: flags, and the wait for a signal.

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <sys/resource.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>
#include <thread>

#include "server/http/gate.h"
#include "server/library_messages.h"
#include "server/lingering.h"
#include "server/process.h"
#include "server/server.h"

namespace dealproof {
namespace {

constexpr int kBadUsage = 2;
constexpr int kCannotServe = 4;

class Flags {
 public:
  explicit Flags(CLI::App& app) : app_(app) {}

  void Group(std::string name) { group_ = std::move(name); }

  // --max-cards is also DEALPROOF_MAX_CARDS, and so on.
  template <typename T>
  CLI::Option* Add(const std::string& name, T& value, const std::string& help) {
    return Named(app_.add_option("--" + name, value, help)->capture_default_str(), name);
  }

  template <typename T>
  void AddNumber(const std::string& name, T& value, T least, T most, const std::string& help) {
    Add(name, value, help)->check(CLI::Range(least, most).description(""));
  }

  void AddMebibytes(const std::string& name, int64_t& bytes, int64_t most,
                    const std::string& help) {
    CLI::Option* option = app_.add_option_function<int64_t>(
        "--" + name, [&bytes](int64_t mebibytes) { bytes = mebibytes * kMebibyte; }, help);
    Named(option, name)->type_name("MIB")->check(CLI::Range(int64_t{1}, most).description(""));
    if (bytes > 0) option->default_str(std::to_string(bytes / kMebibyte));
  }

 private:
  CLI::Option* Named(CLI::Option* option, const std::string& name) {
    const std::string words = absl::AsciiStrToUpper(absl::StrReplaceAll(name, {{"-", "_"}}));
    return option->envname("DEALPROOF_" + words)->group(group_);
  }

  CLI::App& app_;
  std::string group_;
};

void AddServingFlags(Flags& flags, ServerSettings& settings, std::string& log_format) {
  flags.Group("Serving");
  flags.Add("listen", settings.listen, "HOST:PORT to serve on; port 0 picks a free one");
  flags.Add("http-listen", settings.http_listen,
            "HOST:PORT for the Connect protocol and the play page; off unless given");
  flags
      .Add("http-allow-origin", settings.http_origins,
           "Other sites whose pages may call it, as https://cards.example, or * for all")
      ->delimiter(',')
      ->default_str("")
      ->check(FaultOfOrigin);
  flags.Add("metrics-listen", settings.metrics_listen,
            "HOST:PORT for Prometheus; off unless given");
  CLI::Option* cert =
      flags.Add("tls-cert", settings.tls_cert, "PEM certificate chain; turns TLS on");
  CLI::Option* key = flags.Add("tls-key", settings.tls_key, "PEM private key");
  cert->needs(key);
  key->needs(cert);
  flags.Add("tls-client-ca", settings.tls_client_ca, "Require client certificates from this CA")
      ->needs(cert);
  flags.Add("log-format", log_format, "Of the log on stderr")
      ->check(CLI::IsMember({"text", "json", "none"}));
  flags.AddNumber("threads", settings.limits.threads, 0, 1024,
                  "Long solves at once; 0 is the usable cores, within any CPU quota");
  flags.AddNumber("drain-seconds", settings.drain_seconds, 0.0, 86'400.0,
                  "How long open calls may go on after SIGTERM");
  flags.AddNumber("idle-stream-seconds", settings.idle_stream_seconds, 0.1, 1e9,
                  "How long a SolveBatch stream may stay open with nothing to do");
  flags.AddNumber("connection-seconds", settings.connection_seconds, 0.1, 2e6,
                  "How long until a client is asked to connect anew, and so finds added replicas");
}

void AddLimitFlags(Flags& flags, api::Limits& limits) {
  constexpr int kMost = 100'000'000;
  constexpr int64_t kMostMebibytes = int64_t{1} << 30;
  flags.Group("Limits");
  flags.AddNumber("max-cards", limits.instance.cards, 1, kMost, "Cards in an instance");
  flags.AddNumber("max-piles", limits.instance.piles, 1, kMost, "Piles in an instance");
  flags.AddNumber("max-edges", limits.instance.edges, 0, kMost, "Graph edges in an instance");
  flags.AddNumber("max-players", limits.instance.players, 1, kMostPlayers,
                  "Players in an instance");
  flags.AddMebibytes("max-request-mib", limits.request_bytes, 2047, "Size of one request");
  flags.AddNumber("default-time-limit", limits.default_time_seconds, 0.001, 1e9,
                  "Seconds for an instance whose request names none");
  flags.AddNumber("max-time-limit", *limits.max_time_seconds, 0.001, 1e9,
                  "The most seconds that a request may ask for");
  flags.AddMebibytes("instance-memory-mib", limits.instance_memory_bytes, kMostMebibytes,
                     "Memory for one instance");
  flags.AddMebibytes("server-memory-mib", limits.server_memory_bytes, kMostMebibytes,
                     "Memory for the whole server; default: three quarters of what it may use");
  flags.AddMebibytes("max-proof-mib", limits.proof_bytes, kMostMebibytes,
                     "Size of one proof, certificate or CNF, spooled to disk");
  flags.AddNumber("max-waiting", limits.waiting_requests, 0, 100'000, "Requests in the queue");
  flags.AddNumber("max-streams", limits.open_streams, 0, 100'000, "Open streams");
  flags.AddNumber("max-deals", limits.deals_per_call, int64_t{1}, int64_t{1} << 62,
                  "Deals in one Survey or Deal call");
}

// CLI11 passes over a variable whose value fails a check, which would drop a limit without a word.
void RefuseIgnoredVariables(const CLI::App& app) {
  for (const CLI::Option* option : app.get_options()) {
    const char* value = std::getenv(option->get_envname().c_str());
    if (value && *value != '\0' && option->count() == 0) {
      throw CLI::ValidationError(option->get_envname(), "not a value that its flag takes");
    }
  }
}

// Each connection takes one, and the usual soft limit is only 1,024.
void RaiseDescriptorLimit() {
  rlimit limit = {};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

void ServeUntil(const sigset_t& ending, const ServerSettings& settings) {
  constexpr timespec kQuarterSecond = {.tv_nsec = 250'000'000};
  Server server(settings);
  while (sigtimedwait(&ending, nullptr, &kQuarterSecond) < 0) CloseLingeringSockets();
  server.Drain();
}

int Main(int argc, char** argv) {
  ServerSettings settings = {.listen = "127.0.0.1:50051", .sat_workers = true};
  std::string log_format = "text";
  CLI::App app(
      "Serves dealproof's API by gRPC and HTTP. A flag overrides its environment variable.",
      "dealproof-server");
  app.footer("Example:\n  dealproof-server --listen 127.0.0.1:50051 --log-format json");
  app.set_version_flag("--version", "dealproof-server " + VersionText());
  Flags flags(app);
  AddServingFlags(flags, settings, log_format);
  AddLimitFlags(flags, settings.limits);
  try {
    app.parse(argc, argv);
    RefuseIgnoredVariables(app);
    if (settings.listen.empty()) throw CLI::ValidationError("--listen", "needs an address");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  }
  if (log_format != "none") {
    settings.log_format = log_format == "json" ? LogFormat::kJson : LogFormat::kText;
  }

  // Blocked before any thread starts, so that only ServeUntil sees them.
  sigset_t ending;
  sigemptyset(&ending);
  sigaddset(&ending, SIGTERM);
  sigaddset(&ending, SIGINT);
  pthread_sigmask(SIG_BLOCK, &ending, nullptr);
  std::signal(SIGPIPE, SIG_IGN);

  RaiseDescriptorLimit();
  SendLibraryMessagesToLog(settings.log_format);
  ServeUntil(ending, settings);
  while (CloseLingeringSockets()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  return 0;
}

}  // namespace
}  // namespace dealproof

int main(int argc, char** argv) {
  dealproof::PrepareProcess(argv[0]);
  try {
    return dealproof::Main(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "dealproof-server: " << error.what() << '\n';
    return dealproof::kCannotServe;
  }
}
