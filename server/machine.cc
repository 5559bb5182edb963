#include "server/machine.h"

#include <absl/strings/str_split.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include "server/memory_meter.h"

namespace dealproof {
namespace {

namespace fs = std::filesystem;

// The numbers at the start of a file. A word such as "max" ends them.
std::vector<int64_t> NumbersIn(const fs::path& path) {
  std::ifstream file(path);
  std::vector<int64_t> numbers;
  for (int64_t number = 0; file >> number;) numbers.push_back(number);
  return numbers;
}

// The folders of the process's cgroup and its ancestors, all of whose limits apply: those of
// version 2, and those of one controller of version 1.
std::vector<fs::path> CgroupFolders(const fs::path& root, std::string_view controller) {
  std::vector<fs::path> folders;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const std::vector<std::string> parts = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (parts.size() != 3) continue;
    const std::vector<std::string> controllers = absl::StrSplit(parts[1], ',');
    if (!parts[1].empty() && std::ranges::find(controllers, controller) == controllers.end())
      continue;
    fs::path folder = root / "sys/fs/cgroup" / (parts[1].empty() ? "" : controller);
    folders.push_back(folder);
    for (const fs::path& step : fs::path(parts[2]).relative_path())
      folders.push_back(folder /= step);
  }
  return folders;
}

}  // namespace

int UsableCores(const fs::path& root) {
  cpu_set_t allowed;
  int64_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                      ? CPU_COUNT(&allowed)
                      : static_cast<int>(std::thread::hardware_concurrency());
  for (const fs::path& folder : CgroupFolders(root, "cpu")) {
    std::vector<int64_t> quota_and_period;
    for (const char* name : {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"}) {
      for (const int64_t number : NumbersIn(folder / name)) quota_and_period.push_back(number);
    }
    if (quota_and_period.size() != 2 || std::ranges::min(quota_and_period) <= 0) continue;
    cores = std::min(cores, (quota_and_period[0] + quota_and_period[1] - 1) / quota_and_period[1]);
  }
  return static_cast<int>(std::max<int64_t>(cores, 1));
}

int64_t UsableMemory(const fs::path& root) {
  uint64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (const fs::path& folder : CgroupFolders(root, "memory")) {
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
      for (const int64_t limit : NumbersIn(folder / name)) bytes = std::min<uint64_t>(bytes, limit);
    }
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit = {};
    if (getrlimit(resource, &limit) == 0) bytes = std::min<uint64_t>(bytes, limit.rlim_cur);
  }
  return static_cast<int64_t>(bytes);
}

int64_t ResidentMemory() {
  const std::vector<int64_t> pages = NumbersIn("/proc/self/statm");
  return WorkerMemory() + (pages.size() > 1 ? pages[1] * sysconf(_SC_PAGESIZE) : 0);
}

}  // namespace dealproof
