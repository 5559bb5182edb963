// Accepts the connections of one address. gRPC could, but after one accept that fails for lack of
// descriptors it never accepts again.
#pragma once

#include <sys/socket.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <list>
#include <string>
#include <thread>

namespace dealproof {

class Listener {
 public:
  // Owns the connection, which does not block.
  using Take = std::function<void(int listening, int connection)>;

  // Binds HOST:PORT, unix:PATH or unix-abstract:NAME. Throws std::runtime_error.
  explicit Listener(const std::string& address);
  ~Listener();

  int port() const { return port_; }
  // Whether its addresses are all those of a loopback interface.
  bool OnLoopback() const;

  // Connections that would leave too few descriptors for the calls' own needs are closed at once,
  // and counted in `refused`.
  void Start(Take take, std::atomic<int64_t>& refused);

 private:
  struct Socket {
    explicit Socket(int opened) : descriptor(opened) {}
    Socket(const Socket&) = delete;
    ~Socket();

    int descriptor;
    std::string path;  // Of a Unix socket's file.
  };

  // These return an error number, or 0.
  int BindInternet(const std::string& address);
  int BindUnix(const std::string& path);
  int Bind(const sockaddr* address, socklen_t size);

  void Accept(const Take& take, std::atomic<int64_t>& refused, const std::stop_token& stop);

  std::list<Socket> sockets_;
  int port_ = 0;
  std::jthread thread_;
};

}  // namespace dealproof
