#include "server/listener.h"

#include <absl/strings/numbers.h>
#include <fmt/format.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <set>
#include <stdexcept>
#include <system_error>
#include <vector>

namespace dealproof {
namespace {

// For temporary files, SAT workers and the metrics page.
constexpr int64_t kMostSpareDescriptors = 1024;
constexpr std::chrono::milliseconds kPauseAfterFailure(10);

void SetOption(int socket, int level, int option, int value) {
  setsockopt(socket, level, option, &value, sizeof value);
}

// It lies at the same place for IPv4 and IPv6.
in_port_t& PortOf(sockaddr* address) { return reinterpret_cast<sockaddr_in*>(address)->sin_port; }

}  // namespace

Listener::Socket::~Socket() {
  close(descriptor);
  if (!path.empty()) unlink(path.c_str());
}

Listener::Listener(const std::string& address) {
  const std::string rest = address.substr(address.find(':') + 1);
  const int error = address.starts_with("unix:")            ? BindUnix(rest)
                    : address.starts_with("unix-abstract:") ? BindUnix('\0' + rest)
                                                            : BindInternet(address);
  if (error == 0) return;
  throw std::runtime_error(fmt::format(
      "cannot listen on {}: {}", address,
      error == EINVAL ? "it is not a known HOST:PORT" : std::generic_category().message(error)));
}

Listener::~Listener() {
  thread_.request_stop();
  for (const Socket& socket : sockets_) shutdown(socket.descriptor, SHUT_RDWR);  // Ends the poll.
}

int Listener::BindInternet(const std::string& address) {
  const size_t colon = address.rfind(':');
  std::string host = address.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (colon == std::string::npos || !absl::SimpleAtoi(address.substr(colon + 1), &port_) ||
      port_ < 0 || port_ > UINT16_MAX) {
    return EINVAL;
  }
  // Either wildcard means every interface, with both protocols where the machine has them.
  const bool everywhere = host == "0.0.0.0" || host == "::";
  const addrinfo hints = {.ai_flags = AI_PASSIVE, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (getaddrinfo(everywhere ? nullptr : host.c_str(), "0", &hints, &found) != 0) return EINVAL;
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owned(found, freeaddrinfo);
  int error = 0;
  std::set<std::string> tried;  // A hosts file may list an address twice.
  for (addrinfo* one = found; one; one = one->ai_next) {
    if (!tried.emplace(reinterpret_cast<char*>(one->ai_addr), one->ai_addrlen).second) continue;
    PortOf(one->ai_addr) = htons(port_);
    error = Bind(one->ai_addr, one->ai_addrlen);
    if (error == EADDRINUSE) return error;
    if (error != 0) continue;  // The machine may lack this protocol.
    getsockname(sockets_.back().descriptor, one->ai_addr, &one->ai_addrlen);
    port_ = ntohs(PortOf(one->ai_addr));
  }
  return sockets_.empty() ? error : 0;
}

int Listener::BindUnix(const std::string& path) {
  sockaddr_un address = {.sun_family = AF_UNIX};
  if (path.size() >= sizeof address.sun_path) return ENAMETOOLONG;
  path.copy(address.sun_path, path.size());
  std::error_code ignored;
  if (std::filesystem::is_socket(path.c_str(), ignored)) unlink(path.c_str());
  const int error =
      Bind(reinterpret_cast<sockaddr*>(&address), offsetof(sockaddr_un, sun_path) + path.size());
  if (error == 0) sockets_.back().path = address.sun_path;
  return error;
}

int Listener::Bind(const sockaddr* address, socklen_t size) {
  const int opened = socket(address->sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (opened < 0) return errno;
  sockets_.emplace_back(opened);
  SetOption(opened, SOL_SOCKET, SO_REUSEADDR, 1);
  SetOption(opened, IPPROTO_IPV6, IPV6_V6ONLY, 1);
  SetOption(opened, IPPROTO_TCP, TCP_NODELAY, 1);  // Connections inherit it.
  if (bind(opened, address, size) == 0 && listen(opened, INT_MAX) == 0) return 0;
  const int error = errno;
  sockets_.pop_back();
  return error;
}

bool Listener::OnLoopback() const {
  return std::ranges::all_of(sockets_, [](const Socket& socket) {
    sockaddr_storage bound = {};
    socklen_t size = sizeof bound;
    getsockname(socket.descriptor, reinterpret_cast<sockaddr*>(&bound), &size);
    if (bound.ss_family == AF_INET6) {
      return IN6_IS_ADDR_LOOPBACK(&reinterpret_cast<sockaddr_in6*>(&bound)->sin6_addr) != 0;
    }
    const in_addr_t address = ntohl(reinterpret_cast<sockaddr_in*>(&bound)->sin_addr.s_addr);
    return bound.ss_family == AF_INET && address >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  });
}

void Listener::Start(Take take, std::atomic<int64_t>& refused) {
  thread_ = std::jthread([this, take = std::move(take), &refused](const std::stop_token& stop) {
    Accept(take, refused, stop);
  });
}

void Listener::Accept(const Take& take, std::atomic<int64_t>& refused,
                      const std::stop_token& stop) {
  // A new descriptor is the lowest that is free, so those from here on stay spare.
  const int64_t limit = sysconf(_SC_OPEN_MAX);
  const int64_t first_spare = limit - std::min(limit / 4, kMostSpareDescriptors);
  std::vector<pollfd> polled;
  for (const Socket& socket : sockets_) polled.push_back({socket.descriptor, POLLIN});
  while (poll(polled.data(), polled.size(), -1), !stop.stop_requested()) {
    for (const pollfd& socket : polled) {
      const int connection = accept4(socket.fd, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
      if (connection >= first_spare) {
        ++refused;
        close(connection);
      } else if (connection >= 0) {
        take(socket.fd, connection);
      } else if (errno != EAGAIN) {
        std::this_thread::sleep_for(kPauseAfterFailure);
      }
    }
  }
}

}  // namespace dealproof
