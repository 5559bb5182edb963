#include "server/server.h"

#include <absl/synchronization/mutex.h>
#include <fmt/format.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/resource_quota.h>

#include <deque>
#include <fstream>
#include <mutex>
#include <sstream>
#include <thread>

#include "dealproof/v1/dealproof.grpc.pb.h"
#include "grpc/health/v1/health.pb.h"
#include "server/calls/calls.h"
#include "server/parsing.h"
#include "server/workers/worker.h"
#include "solver/sat/sat_engine.h"

namespace dealproof {
namespace {

// Pings find a client that vanished without closing its connection.
constexpr int kKeepaliveMs = 10'000;
constexpr int kSpareGrpcThreads = 256;
// How long the last answers may take to leave. An open health Watch lasts all of it.
constexpr std::chrono::milliseconds kLastWrites(200);

// Registers its methods as generated code does, but with bytes for requests: see parsing.h.
class Service final : public grpc::Service {
 public:
  explicit Service(Shared& shared) : shared_(shared) {
    Add("Solve", calls::Solve);
    Add("Verify", calls::Verify);
    Add("Encode", calls::Encode);
    Add("Decode", calls::Decode);
    Add("Prove", calls::Prove);
    Add("Analyze", calls::Analyze);
    Add("Deal", calls::Deal);
    Add("Survey", calls::Survey);
    Add("Describe", calls::Describe);
    Register<grpc::internal::BidiStreamingHandler<Service, Bytes, v1::SolveBatchResponse>>(
        "SolveBatch", Method::BIDI_STREAMING,
        [this](Service*, Context* context, calls::BatchStream* stream) {
          return Serve(shared_, *context, "SolveBatch", CallKind::kStream,
                       [&](Call& call) { calls::SolveBatch(call, *context, *stream); });
        });
  }

 private:
  using Bytes = grpc::ByteBuffer;
  using Context = grpc::ServerContext;
  using Method = grpc::internal::RpcMethod;

  template <typename Request, typename Response>
  void Add(const char* name, void (*body)(Call&, const Request&, Response&)) {
    Register<grpc::internal::RpcMethodHandler<Service, Bytes, Response>>(
        name, Method::NORMAL_RPC, Parsing(name, CallKind::kUnary, body));
  }

  template <typename Request, typename Response>
  void Add(const char* name, void (*body)(Call&, const Request&, grpc::ServerWriter<Response>&)) {
    Register<grpc::internal::ServerStreamingHandler<Service, Bytes, Response>>(
        name, Method::SERVER_STREAMING, Parsing(name, CallKind::kStream, body));
  }

  template <typename Request, typename Output>
  std::function<grpc::Status(Service*, Context*, const Bytes*, Output*)> Parsing(
      const char* name, CallKind kind, void (*body)(Call&, const Request&, Output&)) {
    return [=, this](Service*, Context* context, const Bytes* bytes, Output* output) {
      return Serve(shared_, *context, name, kind, [&](Call& call) {
        google::protobuf::Arena arena;
        body(call, ParseRequest<Request>(*bytes, arena, call.memory()), *output);
      });
    };
  }

  template <typename Handler, typename Function>
  void Register(const char* name, Method::RpcType type, Function function) {
    const std::string& path =
        paths_.emplace_back(fmt::format("/{}/{}", v1::DealproofService::service_full_name(), name));
    AddMethod(new grpc::internal::RpcServiceMethod(path.c_str(), type,
                                                   new Handler(std::move(function), this)));
  }

  Shared& shared_;
  std::deque<std::string> paths_;  // gRPC keeps only pointers to them.
};

std::string ReadPem(const std::string& path) {
  const std::ifstream file(path);
  std::ostringstream text;
  text << file.rdbuf();
  if (!file) throw std::runtime_error("cannot read " + path);
  if (text.view().find("-----BEGIN") == std::string::npos) {
    throw std::runtime_error(path + " is not a PEM file");
  }
  return text.str();
}

std::shared_ptr<grpc::ServerCredentials> Credentials(const ServerSettings& settings) {
  if (settings.tls_cert.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({ReadPem(settings.tls_key), ReadPem(settings.tls_cert)});
  if (!settings.tls_client_ca.empty()) {
    options.pem_root_certs = ReadPem(settings.tls_client_ca);
    options.client_certificate_request = GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY;
  }
  return grpc::SslServerCredentials(options);
}

void Listen(const ServerSettings& settings, grpc::ServerBuilder& builder, int& port) {
  builder.AddListeningPort(settings.listen, Credentials(settings), &port);
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMs);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kKeepaliveMs);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
                             kKeepaliveMs / 2);
  // Idle pollers are kept, since starting a thread costs more than a quick request.
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, 64);
  grpc::ResourceQuota quota;
  quota.Resize(settings.server_memory_bytes / 4);
  quota.SetMaxThreads(settings.waiting_requests + settings.open_streams + 2 * settings.threads +
                      kSpareGrpcThreads);
  builder.SetResourceQuota(quota);
}

}  // namespace

struct Server::Parts {
  explicit Parts(ServerSettings settings) : shared(std::move(settings)) {}

  Shared shared;
  std::unique_ptr<grpc::Service> service = std::make_unique<Service>(shared);
  int port = 0;
  std::unique_ptr<grpc::Server> server;
};

Server::Server(ServerSettings settings) : parts_(std::make_unique<Parts>(std::move(settings))) {
  const ServerSettings& fitted = parts_->shared.settings;
  static std::once_flag plugins;
  std::call_once(plugins, [] {
    // Debian's Abseil has this debugging aid on, and it takes one global lock in every gRPC lock.
    absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    // Links the health service's descriptor, so that reflection can describe it.
    grpc::health::v1::HealthCheckRequest::descriptor();
  });
  grpc::ServerBuilder builder;
  builder.RegisterService(parts_->service.get());
  builder.SetMaxReceiveMessageSize(static_cast<int>(fitted.request_bytes));
  if (!fitted.listen.empty()) Listen(fitted, builder, parts_->port);
  parts_->server = builder.BuildAndStart();
  if (!parts_->server) {
    throw std::runtime_error(fmt::format(
        "cannot listen on {}: the port is in use or the address is wrong{}", fitted.listen,
        fitted.tls_cert.empty() ? "" : ", or the TLS key does not match the certificate"));
  }
  parts_->server->GetHealthCheckService()->SetServingStatus(
      v1::DealproofService::service_full_name(), true);
  LogFields fields = {{"address", fitted.listen},
                      {"port", int64_t{port()}},
                      {"version", VersionText()},
                      {"threads", int64_t{fitted.threads}},
                      {"memory_mib", fitted.server_memory_bytes / kMebibyte}};
  if (metrics_port() != 0) fields.emplace_back("metrics_port", int64_t{metrics_port()});
  parts_->shared.log.Write("listening", fields);
}

Server::~Server() {
  parts_->shared.stop.Raise(Limit::kCancelled);
  parts_->server->Shutdown(std::chrono::system_clock::now() + kLastWrites);
  parts_->shared.log.Write("stopped", {});
}

int Server::port() const { return parts_->port; }

int Server::metrics_port() const { return parts_->shared.metrics.port(); }

std::shared_ptr<grpc::Channel> Server::InProcessChannel(const grpc::ChannelArguments& arguments) {
  return parts_->server->InProcessChannel(arguments);
}

void Server::Drain() {
  Shared& shared = parts_->shared;
  parts_->server->GetHealthCheckService()->Shutdown();
  shared.draining = true;
  shared.log.Write("draining", {{"open_calls", int64_t{shared.open_calls}}});
  const Clock::time_point end = SecondsFromNow(shared.settings.drain_seconds);
  while (shared.open_calls > 0 && Clock::now() < end) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  shared.stop.Raise(Limit::kCancelled);
}

void PrepareProcess(const char* program_name) {
  // They would change what a seed gives, and one of them aborts the process at the second solver.
  std::vector<std::string> names;
  for (char** entry = environ; entry && *entry; ++entry) {
    const std::string_view text = *entry;
    if (text.starts_with("CADICAL")) names.emplace_back(text.substr(0, text.find('=')));
  }
  for (const std::string& name : names) unsetenv(name.c_str());
  ServeIfSatWorker(program_name);
}

std::string VersionText() { return fmt::format("{} ({})", DEALPROOF_VERSION, SatSolverVersion()); }

}  // namespace dealproof
