#include "server/pool_host.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "server/series_run.h"
#include "server/workers/worker.h"

namespace dealproof {

void PoolHost::Run(const api::Series& series, const StopSignal& stop) {
  RunSeries(call_.shared().pool, call_.caller(), series, stop);
}

std::unique_ptr<SatSolver> PoolHost::NewSolver(const SatSolver::Setup& setup) {
  if (!call_.shared().settings.sat_workers) return Host::NewSolver(setup);
  // This path holds even after an upgrade has replaced the program's file.
  return NewSatSolver({.program = "/proc/self/exe", .count_memory = CountWorkerMemory}, setup);
}

std::future<void> PoolHost::OnSpareCore(const std::function<void()>& work) {
  return call_.shared().pool.OnSpareCore(work);
}

api::Spool PoolHost::NewSpool() {
  const char* const given = std::getenv("TMPDIR");
  const std::string folder = given && *given != '\0' ? given : "/tmp";
  std::string path = folder + "/dealproof-XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) {
    throw api::CallError(api::Code::kResourceExhausted, "SPOOL_FULL",
                         fmt::format("cannot make a temporary file in {} (set TMPDIR): {}", folder,
                                     std::generic_category().message(errno)));
  }
  unlink(path.c_str());
  const auto disk = std::make_shared<Allowance::Share>(call_.shared().spool_bytes);
  return api::Spool(fdopen(descriptor, "w+b"), [disk](int64_t bytes) { disk->Take(bytes); });
}

}  // namespace dealproof
