#include "tests/support/process.h"

#include <fcntl.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>
#include <netinet/in.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <utility>

#include "grpc/health/v1/health.grpc.pb.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

// The first number that follows the marker in the text, or nothing.
std::string NumberAfter(const std::string& text, const std::string& marker) {
  const size_t found = text.find(marker);
  if (found == std::string::npos) return "";
  const size_t start = text.find_first_of("0123456789", found + marker.size());
  return text.substr(start, text.find_first_not_of("0123456789.e+-", start) - start);
}

// Empty once the process is gone.
std::string StatusOf(pid_t pid) {
  std::ostringstream text;
  text << std::ifstream("/proc/" + std::to_string(pid) + "/status").rdbuf();
  return text.str();
}

int64_t StatusField(pid_t pid, const std::string& field) {
  return std::stoll("0" + NumberAfter(StatusOf(pid), '\n' + field + ':'));
}

Arguments ServerCommand(const Arguments& flags) {
  Arguments command = {Program("dealproof-server")};
  if (flags.empty() || !flags[0].starts_with("--listen=")) {
    command.emplace_back("--listen=127.0.0.1:0");
  }
  return Joined(command, flags);
}

std::string UnusedAddress() {
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  if (bind(probe, reinterpret_cast<sockaddr*>(&address), size) != 0) {
    throw std::runtime_error("no port is free");
  }
  getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size);
  close(probe);
  return "127.0.0.1:" + std::to_string(ntohs(address.sin_port));
}

std::string HaproxyConfig(const std::string& front, const std::vector<std::string>& servers) {
  std::string config = ReadWhole(SourceFile("docker/haproxy.cfg"));
  const size_t resolvers = config.find("resolvers docker");
  config.erase(resolvers, config.find("frontend") - resolvers);
  config.replace(config.find(":50051"), 6, front);
  config.erase(config.find("server-template"));
  for (size_t i = 0; i < servers.size(); ++i) {
    config += "server replica" + std::to_string(i) + ' ' + servers[i] + '\n';
  }
  return config;
}

}  // namespace

ScratchFolder::ScratchFolder() {
  std::string path = std::filesystem::temp_directory_path() / "dealproof-test-XXXXXX";
  if (!mkdtemp(path.data())) throw std::runtime_error("cannot make " + path);
  folder_ = path;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string ScratchFolder::Write(const std::string& name, const std::string& text) const {
  std::ofstream(Path(name), std::ios::binary) << text;
  return Path(name);
}

std::vector<std::string> ScratchFolder::Names() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

Process::Process(const Arguments& command) {
  const std::string out = streams_.Write("out", "");
  const std::string err = streams_.Write("err", "");
  std::vector<char*> argv(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) argv[i] = const_cast<char*>(command[i].c_str());
  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("cannot start " + command[0]);
  if (pid_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(open(out.c_str(), O_WRONLY), STDOUT_FILENO);
  dup2(open(err.c_str(), O_WRONLY), STDERR_FILENO);
  execvp(argv[0], argv.data());
  _exit(127);
}

Process::~Process() {
  if (pid_ == 0) return;
  Signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Process::Signal(int number) const {
  if (pid_ > 0) kill(pid_, number);
}

Ended Process::Wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          ReadWhole(streams_.Path("out")), ErrSoFar()};
}

std::string Process::ErrSoFar() const { return ReadWhole(streams_.Path("err")); }

std::vector<pid_t> Process::Children(const std::string& name) const {
  std::vector<pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const std::string number = entry.path().filename();
    pid_t pid = 0;
    std::from_chars(number.data(), number.data() + number.size(), pid);
    if (pid > 0 && StatusOf(pid).starts_with("Name:\t" + name) && StatusField(pid, "PPid") == pid_)
      children.push_back(pid);
  }
  return children;
}

int64_t Process::ResidentMib() const {
  int64_t kibibytes = StatusField(pid_, "VmRSS");
  for (const pid_t worker : Workers()) kibibytes += StatusField(worker, "RssAnon");
  return kibibytes / 1024;
}

bool IsRunning(pid_t pid) {
  const std::string status = StatusOf(pid);
  return !status.empty() && status.find("State:\tZ") == std::string::npos;
}

std::string Program(const std::string& name) { return DEALPROOF_BINARY_DIR "/" + name; }

Arguments Joined(Arguments first, const Arguments& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Ended Dealproof(const Arguments& arguments) {
  return Process(Joined({Program("dealproof")}, arguments)).Wait();
}

Ended Shell(const ScratchFolder& folder, const std::string& line) {
  return Process({"bash", "-c", "cd \"$1\" && PATH=$2:$PATH || exit\n" + line, "bash",
                  folder.Path(""), DEALPROOF_BINARY_DIR})
      .Wait();
}

bool Eventually(const std::function<bool()>& condition) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

ServerProcess::ServerProcess(const Arguments& flags, const Arguments& launcher)
    : Process(Joined(launcher, ServerCommand(flags))) {
  if (!Eventually([&] { return ErrSoFar().find("listening") != std::string::npos; })) {
    throw std::runtime_error("the server did not start: " + ErrSoFar());
  }
  address_ = "127.0.0.1:" + NumberAfter(ErrSoFar(), "port");
  metrics_port_ = NumberAfter(ErrSoFar(), "metrics_port");
  channel_ = grpc::CreateChannel(address_, grpc::InsecureChannelCredentials());
  stub_ = v1::DealproofService::NewStub(channel_);
}

double ServerProcess::Metric(const std::string& series) const {
  const std::string url = "http://127.0.0.1:" + metrics_port_ + "/metrics";
  const std::string page = Process({"curl", "--silent", "--noproxy", "*", url}).Wait().out;
  return std::stod("0" + NumberAfter(page, '\n' + series));
}

bool ServerProcess::AwaitLoad(int running, int waiting) const {
  return Eventually([&] {
    return Metric("dealproof_running_tasks") == running &&
           Metric("dealproof_queue_depth") == waiting;
  });
}

bool ServerProcess::Healthy(const std::string& service) const {
  namespace health = grpc::health::v1;
  grpc::ClientContext context;
  health::HealthCheckRequest request;
  request.set_service(service);
  health::HealthCheckResponse response;
  return health::Health::NewStub(channel_)->Check(&context, request, &response).ok() &&
         response.status() == health::HealthCheckResponse::SERVING;
}

HaproxyProcess::HaproxyProcess(const std::vector<std::string>& servers)
    : address_(UnusedAddress()),
      process_({"/usr/sbin/haproxy", "-db", "-f",
                folder_.Write("haproxy.cfg", HaproxyConfig(address_, servers))}) {}

}  // namespace dealproof::testing
