// Real processes for end-to-end tests: the two programs, and outside tools.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "dealproof/v1/dealproof.grpc.pb.h"

namespace dealproof::testing {

using Arguments = std::vector<std::string>;

// A folder that is removed with everything in it.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string Path(const std::string& name) const { return folder_ / name; }
  // Returns the path.
  std::string Write(const std::string& name, const std::string& text) const;
  std::vector<std::string> Names() const;

 private:
  std::filesystem::path folder_;
};

struct Ended {
  int code = 0;  // As a shell gives it: 128 and the signal's number for a signal.
  std::string out;
  std::string err;
};

// It is killed when this is destroyed, or when the thread that started it ends.
class Process {
 public:
  explicit Process(const Arguments& command);
  Process(const Process&) = delete;
  ~Process();

  void Signal(int number) const;
  Ended Wait();
  std::string ErrSoFar() const;
  // Those whose name starts so.
  std::vector<pid_t> Children(const std::string& name) const;
  std::vector<pid_t> Workers() const { return Children("dealproof-sat"); }
  // With that of its workers.
  int64_t ResidentMib() const;

 private:
  ScratchFolder streams_;
  pid_t pid_;
};

// False for a process that has ended, even if nobody has waited for it.
bool IsRunning(pid_t pid);

// The path of "dealproof" or "dealproof-server".
std::string Program(const std::string& name);

Arguments Joined(Arguments first, const Arguments& second);

// Runs the command line to its end.
Ended Dealproof(const Arguments& arguments);

// Runs a line of bash in the folder. There, `dealproof` is the built program.
Ended Shell(const ScratchFolder& folder, const std::string& line);

// Polls until the condition holds. False after a minute, which only a hang should take.
bool Eventually(const std::function<bool()>& condition);

// dealproof-server on a free port of the loopback interface, unless the flags start with
// --listen=ADDRESS.
class ServerProcess : public Process {
 public:
  explicit ServerProcess(const Arguments& flags = {}, const Arguments& launcher = {});

  const std::string& address() const { return address_; }
  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }
  v1::DealproofService::Stub& stub() const { return *stub_; }

  // The value on the metrics page of the series that is spelled so, or 0. These need the flag
  // kWithMetrics.
  double Metric(const std::string& series) const;
  bool AwaitLoad(int running, int waiting) const;

  bool Healthy(const std::string& service = "") const;

 private:
  std::string address_;
  std::string metrics_port_;
  std::shared_ptr<grpc::Channel> channel_;
  std::unique_ptr<v1::DealproofService::Stub> stub_;
};

// HAProxy with docker/haproxy.cfg, on a free port, and with these servers for Docker's names.
class HaproxyProcess {
 public:
  explicit HaproxyProcess(const std::vector<std::string>& servers);

  const std::string& address() const { return address_; }

 private:
  ScratchFolder folder_;
  std::string address_;
  Process process_;
};

inline constexpr const char* kWithMetrics = "--metrics-listen=127.0.0.1:0";

}  // namespace dealproof::testing
