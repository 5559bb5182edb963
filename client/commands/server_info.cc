// describe and health.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/commands/commands.h"
#include "client/files.h"
#include "client/printing.h"
#include "client/service.h"
#include "client/terminal.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "proto/instance_json.h"

namespace dealproof {
namespace {

std::string DescriptionText(const v1::DescribeResponse& response) {
  std::string text =
      fmt::format("dealproof {} ({})\n\nPresets:\n", response.version(), response.sat_solver());
  for (const v1::Preset& preset : response.presets()) {
    text += fmt::format("  {:<17} {}\n", preset.name(), preset.description());
  }
  for (const Game game : {Game::kGolf, Game::kTheGame}) {
    text += fmt::format("\nEncodings of {}:\n", ToString(game));
    for (const v1::Encoding& encoding : response.encodings()) {
      if (encoding.game() != ToProto(game)) continue;
      text += fmt::format("  {:<17} {:<11} {}\n", encoding.name(),
                          encoding.complete() ? "complete" : "restricted", encoding.description());
    }
  }
  text += fmt::format("\nFormats: {}\n\nLimits:\n", fmt::join(response.formats(), ", "));
  const v1::Limits& limits = response.limits();
  const auto mib = [](int64_t bytes) { return Grouped(bytes >> 20) + " MiB"; };
  const std::string cap = limits.has_max_time_seconds()
                              ? fmt::format("at most {} s", limits.max_time_seconds())
                              : "no cap";
  const std::vector<std::pair<const char*, std::string>> rows = {
      {"an instance", fmt::format("{}, {}, {}, {}", Counted(limits.cards(), "card"),
                                  Counted(limits.piles(), "pile"), Counted(limits.edges(), "edge"),
                                  Counted(limits.players(), "player"))},
      {"time", fmt::format("{} s by default, {}", limits.default_time_seconds(), cap)},
      {"memory", fmt::format("{} an instance, {} in all", mib(limits.instance_memory_bytes()),
                             mib(limits.server_memory_bytes()))},
      {"a call", fmt::format("a request of {}, a proof of {}, {}", mib(limits.request_bytes()),
                             mib(limits.proof_bytes()), Counted(limits.deals_per_call(), "deal"))},
      {"at once", fmt::format("{}, {}, {}", Counted(limits.threads(), "thread"),
                              Counted(limits.waiting_requests(), "waiting request"),
                              Counted(limits.open_streams(), "stream"))}};
  for (const auto& [name, value] : rows) text += fmt::format("  {:<17} {}\n", name, value);
  return text;
}

class ServerInfoCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Switch("--json", "Print the service's response as JSON", json_);
    service_.Declare(flags);
  }

 protected:
  ServiceFlags service_;
  bool json_ = false;
};

class DescribeCommand final : public ServerInfoCommand {
 public:
  ExitCode Run() override {
    const auto response = Service(service_).Call(&Service::Stub::Describe, v1::DescribeRequest());
    Print(json_ ? ToJson(response) : DescriptionText(response));
    return ExitCode::kYes;
  }
};

class HealthCommand final : public ServerInfoCommand {
 public:
  ExitCode Run() override {
    using grpc::health::v1::HealthCheckResponse;
    // An in-process service is always healthy, which would make a useless probe.
    if (service_.server.empty()) service_.server = "127.0.0.1:50051";
    const Service service(service_);
    grpc::ClientContext context;
    context.set_deadline(std::chrono::system_clock::now() + std::chrono::seconds(5));
    HealthCheckResponse response;
    ThrowIfFailed(
        grpc::health::v1::Health::NewStub(service.channel())->Check(&context, {}, &response));
    Print(json_ ? ToJson(response)
                : HealthCheckResponse::ServingStatus_Name(response.status()) + '\n');
    return response.status() == HealthCheckResponse::SERVING ? ExitCode::kYes
                                                             : ExitCode::kServiceFailed;
  }
};

}  // namespace

const CommandEntry kDescribeCommand = {
    "describe", "List the presets, encodings, formats and limits",
    "dealproof describe --server 127.0.0.1:50051", MakeCommand<DescribeCommand>};

const CommandEntry kHealthCommand = {
    "health", "Exit 0 if a server is serving, and 4 if not; by default 127.0.0.1:50051",
    "dealproof health --server 127.0.0.1:50051", MakeCommand<HealthCommand>};

}  // namespace dealproof
