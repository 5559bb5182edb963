#include "server/workers/worker_process.h"

#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <new>
#include <system_error>
#include <utility>
#include <vector>

#include "server/workers/worker_protocol.h"

namespace dealproof {
namespace {

constexpr int kLookEveryMs = 5;

// Returns an error number, or 0.
int Spawn(const std::string& program, int socket, std::FILE* proof, pid_t& pid) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket, sat_worker::kSocket);
  if (proof) posix_spawn_file_actions_adddup2(&files, fileno(proof), sat_worker::kProofFile);
  posix_spawn_file_actions_addclosefrom_np(&files, sat_worker::kProofFile + (proof ? 1 : 0));

  // These are often sent to a whole process group, and the server may want to finish its calls.
  sigset_t blocked;
  sigemptyset(&blocked);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&blocked, number);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  // The kernel takes back huge pages far sooner.
  std::string huge_pages = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1";
  std::vector<char*> environment = {huge_pages.data()};
  for (char** entry = environ; entry && *entry; ++entry) environment.push_back(*entry);
  environment.push_back(nullptr);

  std::string name = sat_worker::kName;
  const std::array<char*, 2> arguments = {name.data()};
  const int error =
      posix_spawn(&pid, program.c_str(), &files, &attributes, arguments.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

// Without the pages of the program and its libraries, which this process holds too.
int64_t OwnMemoryOf(pid_t pid) {
  int64_t mapped = 0;
  int64_t resident = 0;
  int64_t shared = 0;
  std::ifstream(fmt::format("/proc/{}/statm", pid)) >> mapped >> resident >> shared;
  return (resident - shared) * sysconf(_SC_PAGESIZE);
}

}  // namespace

WorkerProcess::WorkerProcess(const SatWorkerPolicy& policy, std::FILE* proof)
    : count_memory_(policy.count_memory) {
  std::array<int, 2> ends = {};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "connecting to a SAT worker");
  }
  socket_ = ends[0];
  const int error = Spawn(policy.program, ends[1], proof, pid_);
  close(ends[1]);
  if (error == 0) return;
  close(socket_);
  throw std::system_error(error, std::generic_category(), "starting a SAT worker");
}

WorkerProcess::~WorkerProcess() {
  Kill();
  close(socket_);
}

void WorkerProcess::Send(std::span<const std::byte> bytes, const Stop& stop) {
  while (!bytes.empty() && Await(POLLOUT, stop)) {
    bytes = bytes.subspan(
        Moved(send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL)));
  }
}

bool WorkerProcess::Receive(std::span<std::byte> bytes, const Stop& stop) {
  while (!bytes.empty() && Await(POLLIN, stop)) {
    bytes = bytes.subspan(Moved(recv(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT)));
  }
  return bytes.empty();
}

bool WorkerProcess::Await(int event, const Stop& stop) {
  pollfd socket = {.fd = socket_, .events = static_cast<int16_t>(event)};
  while (pid_ != 0 && !stop()) {
    if (Clock::now() >= next_look_) {
      CountMemory(OwnMemoryOf(pid_));
      next_look_ = Clock::now() + std::chrono::milliseconds(kLookEveryMs);
    }
    if (poll(&socket, 1, kLookEveryMs) > 0) return true;
  }
  Kill();
  return false;
}

size_t WorkerProcess::Moved(ssize_t result) {
  if (result > 0) return result;
  if (result < 0 && (errno == EAGAIN || errno == EINTR)) return 0;
  const int status = Kill();
  if (WIFEXITED(status) ? WEXITSTATUS(status) == sat_worker::kOutOfRoom
                        : WTERMSIG(status) == SIGKILL) {
    throw std::bad_alloc();
  }
  throw std::system_error(std::make_error_code(std::errc::broken_pipe),
                          fmt::format("a SAT worker ended with status {}", status));
}

void WorkerProcess::CountMemory(int64_t bytes) {
  if (count_memory_) count_memory_(bytes - std::exchange(memory_, bytes));
}

int WorkerProcess::Kill() {
  int status = 0;
  if (pid_ == 0) return status;
  kill(pid_, SIGKILL);
  while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) continue;
  pid_ = 0;
  CountMemory(0);
  return status;
}

}  // namespace dealproof
