#include <fmt/format.h>
#include <unistd.h>

#include <optional>

#include "client/commands/commands.h"
#include "client/descriptors.h"
#include "client/terminal.h"
#include "server/server.h"

namespace dealproof {
namespace {

// The address of a game names the port, so it should be the same tomorrow.
constexpr int kUsualUiPort = 8052;

class UiCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Number("--port", fmt::format("0 for any; by default {}, if that is free", kUsualUiPort),
                 0, [this](int port) {
                   RequireInRange("", port, 0, 65535);
                   port_ = port;
                 });
  }

  ExitCode Run() override {
    const std::unique_ptr<Server> server = Start();
    Print(fmt::format("http://127.0.0.1:{}/\n", server->http_port()));
    Note("open that address in a browser; Ctrl-C stops the server");
    while (true) pause();
  }

 private:
  static std::unique_ptr<Server> Listen(int port) {
    return std::make_unique<Server>(
        ServerSettings{.http_listen = fmt::format("127.0.0.1:{}", port), .sat_workers = true});
  }

  std::unique_ptr<Server> Start() const {
    if (port_) return Listen(*port_);
    try {
      return Listen(kUsualUiPort);
    } catch (const std::runtime_error&) {
      return Listen(0);
    }
  }

  std::optional<int> port_;
};

}  // namespace

const CommandEntry kUiCommand = {"ui", "Serve the page to play on, and print its address",
                                 "dealproof ui\n"
                                 "dealproof ui --port 8080",
                                 MakeCommand<UiCommand>};

}  // namespace dealproof
