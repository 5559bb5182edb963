#include "server/server.h"

#include <absl/synchronization/mutex.h>
#include <grpc/grpc.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/resource_quota.h>

#include <condition_variable>
#include <future>
#include <mutex>
#include <optional>
#include <thread>

#include "api/calls.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "server/http/front.h"
#include "server/listener.h"
#include "server/service.h"
#include "server/tls.h"

namespace dealproof {
namespace {

using std::chrono::milliseconds;

// Pings find a client that vanished without closing its connection.
constexpr int kKeepaliveMs = 10'000;
// A client that pings more often than this is sent away.
constexpr int kShortestPingIntervalMs = 500;
// Only reflection runs on gRPC's own threads.
constexpr int kMostGrpcThreads = 256;
// How long the last answers may take to leave. An open health Watch lasts all of it.
constexpr milliseconds kLastWrites(200);
constexpr milliseconds kChoresEvery(250);

void ConfigureConnections(const ServerSettings& settings, grpc::ServerBuilder& builder) {
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMs);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kKeepaliveMs);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
                             kShortestPingIntervalMs);
  // A client looks its servers up again only when it has to connect. Open calls go on.
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS,
                             static_cast<int>(1000 * settings.connection_seconds));
  grpc::ResourceQuota quota;
  quota.Resize(settings.limits.server_memory_bytes / 4);
  quota.SetMaxThreads(kMostGrpcThreads);
  builder.SetResourceQuota(quota);
}

void WaitWhile(const std::function<bool()>& condition, Clock::time_point end) {
  while (condition() && Clock::now() < end) std::this_thread::sleep_for(milliseconds(5));
}

}  // namespace

struct Server::Parts {
  explicit Parts(ServerSettings settings) : shared(std::move(settings)) {}

  void Build();
  void DoChores(const std::stop_token& stop);
  void Close(double drain_seconds);
  bool HasHttpClients() { return http && http->CloseOverdue() > 0; }

  Shared shared;
  std::unique_ptr<grpc::Service> service = NewService(shared);
  std::unique_ptr<grpc::Server> server;
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> acceptor;
  std::optional<Listener> listener;
  int port = 0;
  std::optional<HttpFront> http;
  std::jthread chores;
};

void Server::Parts::Build() {
  static std::once_flag plugins;
  std::call_once(plugins, [] {
    // Debian's Abseil has this debugging aid on, and it takes one global lock in every gRPC lock.
    absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  });
  const ServerSettings& settings = shared.settings;
  grpc::ServerBuilder builder;
  builder.RegisterService(service.get());
  builder.SetMaxReceiveMessageSize(static_cast<int>(settings.limits.request_bytes));
  if (!settings.listen.empty()) {
    port = listener.emplace(settings.listen).port();
    acceptor = builder.experimental().AddExternalConnectionAcceptor(
        grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
        CredentialsFor(settings));
    ConfigureConnections(settings, builder);
  }
  if (!settings.http_listen.empty()) http.emplace(shared);
  server = builder.BuildAndStart();
  if (!server) throw std::runtime_error("gRPC cannot start a server");
  server->GetHealthCheckService()->SetServingStatus(v1::DealproofService::service_full_name(),
                                                    true);
}

// After an idle second, the threads that run gRPC 1.51's callbacks sleep for 100 ms, and a call
// that comes then waits for them. A health check of our own keeps them from idling.
void Server::Parts::DoChores(const std::stop_token& stop) {
  std::unique_ptr<grpc::health::v1::Health::Stub> health;
  std::mutex unshared;
  std::unique_lock lock(unshared);
  std::condition_variable_any stopped;
  while (!stopped.wait_for(lock, stop, kChoresEvery, [&] { return stop.stop_requested(); })) {
    shared.streams.CloseIdle();
    if (http) http->CloseOverdue();
    if (!health) health = grpc::health::v1::Health::NewStub(server->InProcessChannel({}));
    grpc::ClientContext context;
    grpc::health::v1::HealthCheckResponse unused;
    (void)health->Check(&context, {}, &unused);
  }
}

void Server::Parts::Close(double drain_seconds) {
  chores = {};
  listener.reset();
  if (http) http->StopListening();
  // This sends GOAWAY, and returns once every connection has closed.
  const std::future<void> closed = std::async(std::launch::async, [this] { server->Shutdown(); });
  const Clock::time_point end = SecondsFromNow(drain_seconds);
  WaitWhile([&] { return HasHttpClients() || shared.open_calls > 0; }, end);
  shared.stop.Raise(Limit::kCancelled);
  shared.streams.CloseAll(ShuttingDown());
  const Clock::time_point last_writes_end = Clock::now() + kLastWrites;
  WaitWhile([&] { return HasHttpClients(); }, last_writes_end);
  if (closed.wait_until(last_writes_end) == std::future_status::timeout) {
    grpc_server_cancel_all_calls(server->c_server());
  }
  if (http) http->Close();
}

Server::Server(ServerSettings settings) : parts_(std::make_unique<Parts>(std::move(settings))) {
  Parts& parts = *parts_;
  parts.Build();
  parts.chores = std::jthread(std::bind_front(&Parts::DoChores, &parts));
  if (parts.http) parts.http->StartListening();
  if (!parts.listener) return;
  parts.listener->Start(
      [&parts](int listening, int connection) {
        grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters accepted = {
            listening, connection};
        parts.acceptor->HandleNewConnection(&accepted);
      },
      parts.shared.refused_connections);
  const ServerSettings& fitted = parts.shared.settings;
  LogFields fields = {{"address", fitted.listen},
                      {"port", int64_t{port()}},
                      {"version", VersionText()},
                      {"threads", int64_t{fitted.limits.threads}},
                      {"memory_mib", fitted.limits.server_memory_bytes / kMebibyte}};
  if (http_port() != 0) fields.emplace_back("http_port", int64_t{http_port()});
  if (metrics_port() != 0) fields.emplace_back("metrics_port", int64_t{metrics_port()});
  parts.shared.log.Write("listening", fields);
}

Server::~Server() {
  if (parts_->shared.stop.Check() == Limit::kNone) parts_->Close(0);
  const RequestLog& log = parts_->shared.log;
  log.Write("stopped", {{"dropped_lines", log.dropped()}});
  log.Flush();
}

int Server::port() const { return parts_->port; }

int Server::http_port() const { return parts_->http ? parts_->http->port() : 0; }

int Server::metrics_port() const { return parts_->shared.metrics.port(); }

std::shared_ptr<grpc::Channel> Server::InProcessChannel(const grpc::ChannelArguments& arguments) {
  return parts_->server->InProcessChannel(arguments);
}

void Server::Drain() {
  Shared& shared = parts_->shared;
  parts_->server->GetHealthCheckService()->Shutdown();
  shared.log.Write("draining", {{"open_calls", int64_t{shared.open_calls}}});
  parts_->Close(shared.settings.drain_seconds);
}

std::string VersionText() { return api::VersionText(); }

}  // namespace dealproof
