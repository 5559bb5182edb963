#include "server/http/front.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <gnutls/gnutls.h>
#include <gnutls/x509.h>
#include <microhttpd.h>

#include <array>
#include <stdexcept>
#include <vector>

#include "server/http/routes.h"
#include "server/listener.h"
#include "server/tls.h"

namespace dealproof {
namespace {

// Beside those of the waiting requests and the open streams.
constexpr int kSpareConnections = 256;
// An unwanted body up to this size is read, so that the connection stays of use.
constexpr uint64_t kLargestSkippedBody = 64 << 10;
constexpr size_t kStreamBlockBytes = 64 << 10;
constexpr size_t kConnectionStackBytes = 1 << 20;

HttpConnection& ConnectionOf(MHD_Connection* wire) {
  return *static_cast<HttpConnection*>(
      MHD_get_connection_info(wire, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context);
}

HttpHead HeadOf(MHD_Connection* wire, const char* method, const char* path) {
  HttpHead head = {method, path};
  const auto add = [](void* headers, MHD_ValueKind, const char* name, const char* value) {
    std::string& values = (*static_cast<HttpHeaders*>(headers))[absl::AsciiStrToLower(name)];
    values.append(values.empty() ? "" : ", ").append(value ? value : "");
    absl::StripTrailingAsciiWhitespace(&values);
    return MHD_YES;
  };
  MHD_get_connection_values(wire, MHD_HEADER_KIND, add, &head.headers);
  (void)absl::SimpleAtoi(std::string(head.Header("content-length")), &head.body_size);
  return head;
}

// The handshake then fails without a client's certificate from the CA.
void RequireCertificate(MHD_Connection* wire) {
  static std::array<unsigned char, sizeof GNUTLS_KP_TLS_WWW_CLIENT> purpose = {
      GNUTLS_KP_TLS_WWW_CLIENT};
  static gnutls_typed_vdata_st for_clients = {GNUTLS_DT_KEY_PURPOSE_OID, purpose.data()};
  auto* session = static_cast<gnutls_session_t>(
      MHD_get_connection_info(wire, MHD_CONNECTION_INFO_GNUTLS_SESSION)->tls_session);
  gnutls_certificate_server_set_request(session, GNUTLS_CERT_REQUIRE);
  gnutls_session_set_verify_cert2(session, &for_clients, 1, 0);
}

// What is kept of a request between libmicrohttpd's calls.
struct OpenRequest {
  // Gives it the next bytes of a stream.
  static ssize_t Read(void* self, uint64_t /*position*/, char* buffer, size_t room) try {
    OpenRequest& request = *static_cast<OpenRequest*>(self);
    if (request.piece_sent == request.piece.size()) {
      request.piece = request.pieces();
      request.piece_sent = 0;
      if (request.piece.empty()) return MHD_CONTENT_READER_END_OF_STREAM;
    }
    const size_t size = request.piece.copy(buffer, room, request.piece_sent);
    request.piece_sent += size;
    return static_cast<ssize_t>(size);
  } catch (const std::exception&) {
    return MHD_CONTENT_READER_END_WITH_ERROR;
  }

  HttpHead head;
  std::unique_ptr<HttpExchange> exchange;
  bool body_unread = false;
  std::function<std::string()> pieces;
  std::string piece;
  size_t piece_sent = 0;
};

}  // namespace

class HttpFront::Daemon {
 public:
  explicit Daemon(Shared& given);
  ~Daemon() { Close(); }

  void Take(int socket);
  void Close();

  Shared& shared;
  const int most_connections = shared.settings.limits.waiting_requests +
                               shared.settings.limits.open_streams + kSpareConnections;
  HttpConnections connections{most_connections, shared.refused_connections};
  std::optional<Listener> listener{shared.settings.http_listen};
  const int port = listener->port();

 private:
  static void OnConnection(void* self, MHD_Connection* wire, void** connection,
                           MHD_ConnectionNotificationCode event);
  static void* OnRequestLine(void* self, const char* target, MHD_Connection* wire);
  static MHD_Result OnRequest(void* self, MHD_Connection* wire, const char* path,
                              const char* method, const char* version, const char* piece,
                              size_t* piece_size, void** kept);
  static void OnRequestEnd(void* self, MHD_Connection* wire, void** kept,
                           MHD_RequestTerminationCode how);

  MHD_Result Respond(MHD_Connection* wire, OpenRequest& request);

  const Gate gate_{shared.settings.http_origins, listener->OnLoopback()};
  TlsTexts tls_ = ReadTls(shared.settings);
  MHD_Daemon* daemon_ = nullptr;
};

HttpFront::Daemon::Daemon(Shared& given) : shared(given) {
  unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD |
                   MHD_USE_NO_LISTEN_SOCKET | MHD_USE_ITC;
  std::string priorities = "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1";
  std::vector<MHD_OptionItem> options = {
      // Those that are cut take a moment to go.
      {MHD_OPTION_CONNECTION_LIMIT, 2 * most_connections},
      {MHD_OPTION_THREAD_STACK_SIZE, kConnectionStackBytes},
      {MHD_OPTION_NOTIFY_CONNECTION, reinterpret_cast<intptr_t>(&OnConnection), this},
      {MHD_OPTION_URI_LOG_CALLBACK, reinterpret_cast<intptr_t>(&OnRequestLine), this},
      {MHD_OPTION_NOTIFY_COMPLETED, reinterpret_cast<intptr_t>(&OnRequestEnd), this}};
  if (!tls_.certificate.empty()) {
    flags |= MHD_USE_TLS;
    options.push_back({MHD_OPTION_HTTPS_MEM_CERT, 0, tls_.certificate.data()});
    options.push_back({MHD_OPTION_HTTPS_MEM_KEY, 0, tls_.key.data()});
    options.push_back({MHD_OPTION_HTTPS_PRIORITIES, 0, priorities.data()});
  }
  if (!tls_.client_ca.empty()) {
    options.push_back({MHD_OPTION_HTTPS_MEM_TRUST, 0, tls_.client_ca.data()});
  }
  options.push_back({MHD_OPTION_END});
  daemon_ = MHD_start_daemon(flags, 0, nullptr, nullptr, &OnRequest, this, MHD_OPTION_ARRAY,
                             options.data(), MHD_OPTION_END);
  if (daemon_) return;
  throw std::runtime_error("cannot serve HTTP on " + shared.settings.http_listen +
                           (tls_.certificate.empty() ? "" : " with these TLS files"));
}

void HttpFront::Daemon::Take(int socket) {
  sockaddr_storage peer = {};
  socklen_t size = sizeof peer;
  auto* address = reinterpret_cast<sockaddr*>(&peer);
  getpeername(socket, address, &size);
  if (MHD_add_connection(daemon_, socket, address, size) == MHD_NO) ++shared.refused_connections;
}

void HttpFront::Daemon::Close() {
  listener.reset();
  connections.CutAll();
  if (daemon_) MHD_stop_daemon(std::exchange(daemon_, nullptr));
}

void HttpFront::Daemon::OnConnection(void* self, MHD_Connection* wire, void** connection,
                                     MHD_ConnectionNotificationCode event) {
  Daemon& daemon = *static_cast<Daemon*>(self);
  if (event == MHD_CONNECTION_NOTIFY_CLOSED) {
    daemon.connections.Remove(*static_cast<HttpConnection*>(*connection));
    return;
  }
  if (!daemon.tls_.client_ca.empty()) RequireCertificate(wire);
  *connection = &daemon.connections.Add(
      MHD_get_connection_info(wire, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
}

void* HttpFront::Daemon::OnRequestLine(void* /*self*/, const char* /*target*/,
                                       MHD_Connection* wire) {
  ConnectionOf(wire).RequestBegins();
  return nullptr;
}

// It is called for the head, for each piece of the body, and then once more with no piece.
MHD_Result HttpFront::Daemon::OnRequest(void* self, MHD_Connection* wire, const char* path,
                                        const char* method, const char* /*version*/,
                                        const char* piece, size_t* piece_size, void** kept) try {
  Daemon& daemon = *static_cast<Daemon*>(self);
  HttpConnection& connection = ConnectionOf(wire);
  auto* request = static_cast<OpenRequest*>(*kept);
  if (!request) {
    *kept = request = new OpenRequest{HeadOf(wire, method, path)};
    request->exchange = Route(daemon.shared, daemon.gate_, connection, request->head);
    request->body_unread =
        !request->exchange->WantsBody() && request->head.body_size > kLargestSkippedBody;
    if (!request->body_unread) return MHD_YES;
  } else if (*piece_size > 0) {
    // No answer can be given in mid-body. The rest of an unwanted one earns no more time.
    if (request->exchange->WantsBody()) connection.BodyArrives(*piece_size);
    request->exchange->Take({piece, std::exchange(*piece_size, 0)});
    return MHD_YES;
  }
  return daemon.Respond(wire, *request);
} catch (const std::exception&) {
  return MHD_NO;  // Closes the connection.
}

MHD_Result HttpFront::Daemon::Respond(MHD_Connection* wire, OpenRequest& request) {
  HttpConnection& connection = ConnectionOf(wire);
  connection.Serving();
  HttpAnswer answer = request.exchange->Answer();
  connection.SendingLast(answer.body.size());
  request.pieces = std::move(answer.pieces);
  const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> response(
      request.pieces ? MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, kStreamBlockBytes,
                                                         &OpenRequest::Read, &request, nullptr)
                     : MHD_create_response_from_buffer(answer.body.size(), answer.body.data(),
                                                       MHD_RESPMEM_MUST_COPY),
      MHD_destroy_response);
  if (!response) return MHD_NO;
  answer.headers.merge(gate_.CorsHeaders(request.head));
  answer.headers["X-Content-Type-Options"] = "nosniff";
  if (connections.draining() || connection.age_seconds() > shared.settings.connection_seconds) {
    answer.headers["Connection"] = "close";
  }
  for (const auto& [name, value] : answer.headers) {
    MHD_add_response_header(response.get(), name.c_str(), value.c_str());
  }
  return MHD_queue_response(wire, answer.status, response.get());
}

void HttpFront::Daemon::OnRequestEnd(void* /*self*/, MHD_Connection* wire, void** kept,
                                     MHD_RequestTerminationCode /*how*/) {
  std::unique_ptr<OpenRequest> request(static_cast<OpenRequest*>(std::exchange(*kept, nullptr)));
  const bool body_unread = request && request->body_unread;
  request.reset();
  if (body_unread) ConnectionOf(wire).Linger();
  ConnectionOf(wire).AnswerSent();
}

HttpFront::HttpFront(Shared& shared) : daemon_(std::make_unique<Daemon>(shared)) {}

HttpFront::~HttpFront() = default;

int HttpFront::port() const { return daemon_->port; }

void HttpFront::StartListening() {
  daemon_->listener->Start([this](int /*listening*/, int socket) { daemon_->Take(socket); },
                           daemon_->shared.refused_connections);
}

void HttpFront::StopListening() {
  daemon_->listener.reset();
  daemon_->connections.Drain();
}

int HttpFront::CloseOverdue() { return daemon_->connections.CutOverdue(); }

void HttpFront::Close() { daemon_->Close(); }

}  // namespace dealproof
