#include "server/lingering.h"

#include <fcntl.h>
#include <linux/sockios.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>
#include <list>
#include <mutex>

#include "solver/budget.h"

namespace dealproof {
namespace {

constexpr std::chrono::seconds kPatience(1);

int BytesOnTheirWay(int socket) {
  int bytes = 0;
  ioctl(socket, SIOCOUTQ, &bytes);
  return bytes;
}

bool IsEstablished(int socket) {
  tcp_info info = {};
  socklen_t size = sizeof info;
  return getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &size) == 0 &&
         info.tcpi_state == TCP_ESTABLISHED;
}

class HeldSocket {
 public:
  explicit HeldSocket(int descriptor) : descriptor_(descriptor) {}
  HeldSocket(const HeldSocket&) = delete;
  HeldSocket& operator=(const HeldSocket&) = delete;
  ~HeldSocket() { close(descriptor_); }

  bool IsDone() {
    pollfd peer_left = {descriptor_, POLLRDHUP};
    if (poll(&peer_left, 1, 0) > 0) return true;
    const int bytes = BytesOnTheirWay(descriptor_);
    if (bytes < bytes_) until_ = Clock::now() + kPatience;
    bytes_ = bytes;
    return Clock::now() >= until_;
  }

 private:
  int descriptor_;
  int bytes_ = BytesOnTheirWay(descriptor_);
  Clock::time_point until_ = Clock::now() + kPatience;
};

struct HeldSockets {
  std::mutex mutex;
  std::list<HeldSocket> sockets;
};

// Never destroyed, since gRPC's threads outlive main().
HeldSockets& Held() {
  static auto* const held = new HeldSockets;
  return *held;
}

bool Hold(int socket) {
  const int copy = fcntl(socket, F_DUPFD_CLOEXEC, 0);
  if (copy < 0) return false;
  const std::lock_guard lock(Held().mutex);
  Held().sockets.emplace_back(copy);
  return true;
}

}  // namespace

bool CloseLingeringSockets() {
  const std::lock_guard lock(Held().mutex);
  Held().sockets.remove_if([](HeldSocket& socket) { return socket.IsDone(); });
  return !Held().sockets.empty();
}

}  // namespace dealproof

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved.
extern "C" [[gnu::visibility("default")]] int shutdown(int socket, int how) noexcept {
  if (how == SHUT_RDWR && dealproof::IsEstablished(socket) && dealproof::Hold(socket))
    how = SHUT_WR;
  return static_cast<int>(syscall(SYS_shutdown, socket, how));
}
