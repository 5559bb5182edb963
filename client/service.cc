#include "client/service.h"

#include <absl/strings/str_split.h>
#include <arpa/inet.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>
#include <netdb.h>

#include <array>
#include <climits>
#include <set>
#include <utility>

#include "client/input.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "server/server.h"
#include "server/tls.h"

namespace dealproof {
namespace {

constexpr std::chrono::seconds kConnectWithin(5);
constexpr int kClientKeepaliveMs = 20'000;
// gRPC's own 30 s would outlast the retries of a call, and those of a survey.
constexpr int kBetweenLookUpsMs = 500;
// The text of proto/service_config.json.
constexpr const char* kServiceConfig =
#include "service_config.inc"
    ;

struct HostAndPort {
  std::string host;
  int port = 0;
};

HostAndPort SplitAddress(std::string_view address) {
  const size_t colon = address.rfind(':');
  const std::string_view digits = address.substr(colon + 1);
  HostAndPort split = {std::string(address.substr(0, colon))};
  const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), split.port);
  if (colon == std::string::npos || colon == 0 || parsed.ptr != digits.data() + digits.size() ||
      split.port < 1 || split.port > 65535) {
    throw InputError("--server", Quoted(address) + " is not HOST:PORT");
  }
  if (split.host.starts_with('[')) split.host = split.host.substr(1, split.host.size() - 2);
  return split;
}

// Each address of the host as "[IPv6]:PORT". Mapping IPv4 into IPv6 lets one gRPC target mix them.
std::set<std::string> LookUp(const HostAndPort& address) {
  const addrinfo hints = {
      .ai_flags = AI_V4MAPPED | AI_ALL, .ai_family = AF_INET6, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (getaddrinfo(address.host.c_str(), nullptr, &hints, &found) != 0) return {};
  std::set<std::string> endpoints;
  for (const addrinfo* one = found; one; one = one->ai_next) {
    std::array<char, INET6_ADDRSTRLEN> text = {};
    inet_ntop(AF_INET6, &reinterpret_cast<const sockaddr_in6*>(one->ai_addr)->sin6_addr,
              text.data(), text.size());
    endpoints.insert(fmt::format("[{}]:{}", text.data(), address.port));
  }
  freeaddrinfo(found);
  return endpoints;
}

bool WantsTls(const ServiceFlags& flags) {
  return flags.tls || !flags.tls_ca.empty() || !flags.tls_cert.empty() || !flags.tls_key.empty() ||
         !flags.tls_server_name.empty();
}

std::shared_ptr<grpc::ChannelCredentials> ChannelCredentials(const ServiceFlags& flags) {
  if (!WantsTls(flags)) return grpc::InsecureChannelCredentials();
  if (flags.tls_cert.empty() != flags.tls_key.empty()) {
    throw InputError("", "--tls-cert and --tls-key go together");
  }
  const auto pem = [](const std::string& path) {
    std::string text = path.empty() ? "" : ReadInput(path);
    if (!path.empty() && text.find("-----BEGIN") == std::string::npos) {
      throw FileError(path, "is not a PEM file");
    }
    return text;
  };
  const grpc::SslCredentialsOptions pems = {pem(flags.tls_ca), pem(flags.tls_key),
                                            pem(flags.tls_cert)};
  if (!flags.tls_key.empty() && !KeyMatchesCertificate(pems.pem_private_key, pems.pem_cert_chain)) {
    throw FileError(flags.tls_key,
                    "is not the unencrypted key of the certificate in " + flags.tls_cert);
  }
  if (!flags.tls_ca.empty() && !HoldsCertificate(pems.pem_root_certs)) {
    throw FileError(flags.tls_ca, "holds no certificate");
  }
  return grpc::SslCredentials(pems);
}

// The user's own limits, with no cap on time.
ServerSettings InProcessSettings(const ServiceFlags& flags, const InstanceLimits& limits) {
  ServerSettings settings = {.sat_workers = flags.sat_workers,
                             .limits = {.instance = limits,
                                        .max_time_seconds = std::nullopt,
                                        .threads = flags.threads,
                                        .request_bytes = INT_MAX,
                                        .open_streams = INT_MAX}};
  if (flags.memory_mib > 0) settings.limits.instance_memory_bytes = flags.memory_mib * kMebibyte;
  return settings;
}

}  // namespace

void ServiceFlags::Declare(Flags& flags) {
  flags.Group("Limits (a server applies its own too)");
  flags.Number("--memory-limit", "MiB for one instance, without --server (1024)", 1,
               [this](int mebibytes) { memory_mib = mebibytes; });
  flags.Group("Server");
  flags.Text("--server", "HOST:PORT",
             "Use this server, or several with commas; default: in-process", server);
  flags.Switch("--tls", "Use TLS with the system's CAs; each flag below implies it", tls);
  flags.Text("--tls-ca", "FILE", "Trust this CA instead", tls_ca);
  flags.Text("--tls-cert", "FILE", "Our certificate, for mutual TLS", tls_cert);
  flags.Text("--tls-key", "FILE", "Its private key", tls_key);
  flags.Text("--tls-server-name", "NAME", "The name in the server's certificate, if not its host",
             tls_server_name);
}

void ServiceFlags::DeclareThreads(Flags& flags, const std::string& help) {
  flags.Group("Solving");
  flags.Number("--threads", help, 1, [this](int count) {
    RequireInRange("", count, 1, 1024);
    threads = count;
  });
}

Service::Service(const ServiceFlags& flags, const InstanceLimits& limits) {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(INT_MAX);
  if (!flags.server.empty()) {
    Connect(flags, arguments);
    return;
  }
  if (WantsTls(flags)) throw InputError("", "the TLS flags need --server");
  in_process_ = std::make_unique<Server>(InProcessSettings(flags, limits));
  channel_ = in_process_->InProcessChannel(arguments);
  stub_ = v1::DealproofService::NewStub(channel_);
}

Service::~Service() = default;

void Service::Check(const grpc::Status& status, const google::protobuf::Message& request) {
  // gRPC refuses a large request before the service sees it, with a code that has other causes too.
  if (status.error_code() == grpc::RESOURCE_EXHAUSTED && !IsFromService(status)) {
    grpc::ClientContext context;
    v1::DescribeResponse offer;
    if (stub_->Describe(&context, {}, &offer).ok() &&
        std::cmp_greater(request.ByteSizeLong(), offer.limits().request_bytes())) {
      throw InputError(
          "", fmt::format("the request is past the server's size limit: {} bytes against {}",
                          request.ByteSizeLong(), offer.limits().request_bytes()));
    }
  }
  ThrowIfFailed(status);
}

void Service::Connect(const ServiceFlags& flags, grpc::ChannelArguments& arguments) {
  if (flags.memory_mib > 0) throw InputError("--memory-limit", "a server sets its own limit");
  const std::vector<std::string> listed = absl::StrSplit(flags.server, ',');
  std::set<std::string> endpoints;
  for (const std::string& address : listed) endpoints.merge(LookUp(SplitAddress(address)));
  if (endpoints.empty()) throw ServiceError("cannot reach " + flags.server + ": unknown host");
  addresses_ = static_cast<int>(endpoints.size());

  // gRPC looks a single name up again when a replica goes, so it is left to do that.
  const std::string target = listed.size() == 1 ? "dns:///" + flags.server
                                                : fmt::format("ipv6:{}", fmt::join(endpoints, ","));
  if (listed.size() > 1) arguments.SetString(GRPC_ARG_DEFAULT_AUTHORITY, listed.front());
  if (WantsTls(flags) && (listed.size() > 1 || !flags.tls_server_name.empty())) {
    arguments.SetSslTargetNameOverride(flags.tls_server_name.empty() ? listed.front()
                                                                     : flags.tls_server_name);
  }
  arguments.SetServiceConfigJSON(kServiceConfig);
  arguments.SetInt(GRPC_ARG_PER_RPC_RETRY_BUFFER_SIZE, INT_MAX);  // Or large requests get no retry.
  arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, kBetweenLookUpsMs);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kClientKeepaliveMs);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  channel_ = grpc::CreateCustomChannel(target, ChannelCredentials(flags), arguments);
  stub_ = v1::DealproofService::NewStub(channel_);
  if (channel_->WaitForConnected(std::chrono::system_clock::now() + kConnectWithin)) return;

  // Only a failed call says why, and one of health is not retried.
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + std::chrono::milliseconds(100));
  grpc::health::v1::HealthCheckResponse unused;
  const grpc::Status status =
      grpc::health::v1::Health::NewStub(channel_)->Check(&context, {}, &unused);
  if (status.ok()) return;
  throw ServiceError(fmt::format("cannot reach {} within {} s: {}", flags.server,
                                 kConnectWithin.count(), status.error_message()));
}

}  // namespace dealproof
