#include "server/process.h"

#include <fcntl.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "server/workers/worker.h"

namespace dealproof {
namespace {

// They would change what a seed gives, and one of them aborts the process at the second solver.
void DropCadicalVariables() {
  std::vector<std::string> names;
  for (char** entry = environ; entry && *entry; ++entry) {
    const std::string_view text = *entry;
    if (text.starts_with("CADICAL")) names.emplace_back(text.substr(0, text.find('=')));
  }
  for (const std::string& name : names) unsetenv(name.c_str());
}

// Fills each standard descriptor that is closed with one that fails when used. Otherwise the next
// file or connection would get its number, and with it the report or the log.
void ReserveStandardDescriptors() {
  for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(number, F_GETFD) < 0) open("/dev/null", number == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

// malloc reserves 64 MiB of addresses for each thread, which under `ulimit -v` soon leaves no room
// for the next thread's stack.
void SpareLimitedAddresses() {
  rlimit addresses = {};
  if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY) {
    mallopt(M_ARENA_MAX, static_cast<int>(1 + (addresses.rlim_cur >> 30)));
  }
}

}  // namespace

void PrepareProcess(const char* program_name) {
  DropCadicalVariables();
  ServeIfSatWorker(program_name);
  ReserveStandardDescriptors();
  SpareLimitedAddresses();
}

}  // namespace dealproof
