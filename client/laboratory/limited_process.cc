// Memory is watched, not capped with RLIMIT_AS: that counts addresses that were never used, and a
// program that meets it crashes like any other.
#include "client/laboratory/limited_process.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <future>
#include <optional>
#include <system_error>
#include <tuple>

#include "games/formats/lines.h"

namespace dealproof {
namespace {

using ProcessClock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr Seconds kProcessPolling(0.05);
// Under a limit of CPU time, this ends a program that only waits.
constexpr double kElapsedPerCpuSecond = 20;

std::string CreateScratch(const std::string& suffix, Descriptor& descriptor) {
  const char* given = std::getenv("TMPDIR");
  const std::string folder = given && *given ? given : "/tmp";
  std::string path = std::filesystem::absolute(folder) / ("dealproof-XXXXXX" + suffix);
  if (!descriptor.Reset(mkostemps(path.data(), static_cast<int>(suffix.size()), O_CLOEXEC))) {
    throw WriteError(folder);
  }
  return path;
}

int64_t BytesIn(const ScratchFile& file) {
  struct stat status = {};
  return fstat(file.descriptor(), &status) == 0 ? status.st_size : 0;
}

struct GroupUsage {
  double cpu_seconds = 0;
  int64_t resident_bytes = 0;
};

GroupUsage UsageOfGroup(pid_t group) {
  // Places in /proc/PID/stat after the name. Four times follow each other: user and system, of the
  // process and of the children that it has waited for.
  constexpr int kTimes = 11;
  constexpr int kResident = 21;
  GroupUsage usage;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const std::optional<int> pid = ParseWhole(entry.path().filename().string());
    if (!pid || getpgid(*pid) != group) continue;
    std::string line;
    std::getline(std::ifstream(entry.path() / "stat"), line);
    const std::vector<std::string> fields =
        absl::StrSplit(line.substr(line.rfind(')') + 1), ' ', absl::SkipEmpty());
    if (fields.size() <= kResident) continue;
    for (int at = kTimes; at < kTimes + 4; ++at) {
      usage.cpu_seconds += std::stod(fields[at]) / static_cast<double>(sysconf(_SC_CLK_TCK));
    }
    usage.resident_bytes += std::stoll(fields[kResident]) * sysconf(_SC_PAGESIZE);
  }
  return usage;
}

// A child that leads a process group of its own.
class ProcessGroup {
 public:
  ProcessGroup(const std::string& program, std::vector<std::string>& words, int out, int err) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    std::array<int, 2> ends = {-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) ThrowCannotStart();
    Descriptor report, reporter;
    report.Reset(ends[0]);
    reporter.Reset(ends[1]);
    // posix_spawn cannot ask for the child to die with a parent that is killed outright.
    pid_ = fork();
    if (pid_ < 0) ThrowCannotStart();
    if (pid_ == 0) Become(program.c_str(), arguments.data(), out, err, reporter.get());
    reporter.Reset(-1);
    while (read(report.get(), &start_error_, sizeof start_error_) < 0 && errno == EINTR) continue;
  }
  ProcessGroup(const ProcessGroup&) = delete;

  ~ProcessGroup() { Reap(); }

  pid_t id() const { return pid_; }
  int start_error() const { return start_error_; }

  // Leaves the leader unreaped, so that the group's number cannot go to another.
  void AwaitLeader() const {
    siginfo_t info = {};
    while (waitid(P_PID, pid_, &info, WEXITED | WNOWAIT) < 0 && errno == EINTR) continue;
  }

  void Kill() const {
    kill(-pid_, SIGKILL);
    kill(pid_, SIGKILL);  // It may have left its group.
  }

  // The leader's status, and its CPU time with that of the children that it waited for.
  std::pair<int, double> Reap() {
    int status = 0;
    rusage usage = {};
    if (pid_ == 0) return {};
    Kill();
    while (wait4(pid_, &status, 0, &usage) < 0 && errno == EINTR) continue;
    pid_ = 0;
    const auto seconds = [](timeval time) { return time.tv_sec + time.tv_usec / 1e6; };
    return {status, seconds(usage.ru_utime) + seconds(usage.ru_stime)};
  }

 private:
  [[noreturn]] static void ThrowCannotStart() {
    throw std::system_error(errno, std::generic_category(), "starting an outside solver");
  }

  // The parent has threads, so only system calls may be made here.
  [[noreturn]] static void Become(const char* program, char** arguments, int out, int err,
                                  int reporter) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit no_core = {};
    setrlimit(RLIMIT_CORE, &no_core);
    for (const int ignored : {SIGPIPE, SIGXFSZ}) std::signal(ignored, SIG_DFL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    execv(program, arguments);
    const int error = errno;
    std::ignore = write(reporter, &error, sizeof error);
    _exit(EXIT_FAILURE);
  }

  pid_t pid_ = 0;
  int start_error_ = 0;
};

}  // namespace

ScratchFile::ScratchFile(const std::string& suffix) : file_(CreateScratch(suffix, descriptor_)) {}

std::string FindProgram(const std::string& word) {
  const auto runs = [](const std::filesystem::path& path) {
    return access(path.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(path);
  };
  if (word.find('/') != std::string::npos) {
    if (runs(word)) return word;
    throw InputError("", fmt::format("'{}' is not an executable file", word));
  }
  const char* folders = std::getenv("PATH");
  for (const auto& folder : std::vector<std::string>(absl::StrSplit(folders ? folders : "", ':'))) {
    const std::filesystem::path path = std::filesystem::path(folder) / word;
    if (runs(path)) return path;
  }
  throw InputError("", fmt::format("there is no program {} on the PATH", Quoted(word)));
}

ProcessEnd RunWithin(const ProcessLimits& limits, const std::string& program,
                     std::vector<std::string> words, const ScratchFile& out,
                     const ScratchFile& err) {
  using Cause = ProcessEnd::Cause;
  std::signal(SIGCHLD, SIG_DFL);  // Were it ignored, as a parent may leave it, no status is kept.
  ProcessGroup group(program, words, out.descriptor(), err.descriptor());
  if (group.start_error() != 0) return {Cause::kNotStarted, group.start_error()};
  const ProcessClock::time_point start = ProcessClock::now();
  const auto elapsed = [&] { return Seconds(ProcessClock::now() - start).count(); };
  const double longest = limits.seconds * (limits.cpu_time ? kElapsedPerCpuSecond : 1);

  std::future<double> ended = std::async(std::launch::async, [&] {
    group.AwaitLeader();
    return elapsed();
  });
  std::optional<Cause> stopped;
  GroupUsage usage;
  {
    const absl::Cleanup end_the_wait = [&] { group.Kill(); };
    while (!stopped && !DeferredInterrupt::Noted() &&
           ended.wait_for(std::min(kProcessPolling, Seconds(longest - elapsed()))) !=
               std::future_status::ready) {
      usage = UsageOfGroup(group.id());
      if (elapsed() >= longest || (limits.cpu_time && usage.cpu_seconds >= limits.seconds)) {
        stopped = Cause::kTime;
      }
      if (usage.resident_bytes > limits.bytes) stopped = Cause::kMemory;
      if (BytesIn(out) + BytesIn(err) > limits.bytes) stopped = Cause::kOutput;
    }
  }
  // A batch system signals every process of a job, and the solver's end is then no fault.
  if (DeferredInterrupt::Noted()) throw ServiceError("interrupted");
  const double waited = ended.get();
  const auto [status, cpu_seconds] = group.Reap();
  const double seconds = limits.cpu_time ? std::max(cpu_seconds, usage.cpu_seconds) : waited;
  if (stopped == Cause::kTime || seconds > limits.seconds) return {Cause::kTime, 0, limits.seconds};
  if (stopped) return {*stopped, 0, seconds};
  if (WIFSIGNALED(status)) return {Cause::kSignal, WTERMSIG(status), seconds};
  return {Cause::kExit, WEXITSTATUS(status), seconds};
}

}  // namespace dealproof
