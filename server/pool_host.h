// What the server lends to a call: the pool, SAT workers, and its shares of memory and disk.
#pragma once

#include "api/host.h"
#include "server/call.h"

namespace dealproof {

class PoolHost final : public api::Host {
 public:
  explicit PoolHost(const Call& call) : call_(call), memory_(call.shared().request_memory) {}

  Allowance::Share& memory() { return memory_; }

  void Run(const api::Series& series, const StopSignal& stop) override;
  void Hold(int64_t bytes) override { memory_.Take(bytes); }
  std::unique_ptr<SatSolver> NewSolver(const SatSolver::Setup& setup) override;
  std::future<void> OnSpareCore(const std::function<void()>& work) override;
  // The file is in $TMPDIR and has no name, so nothing is left behind.
  api::Spool NewSpool() override;

 private:
  const Call& call_;
  Allowance::Share memory_;
};

}  // namespace dealproof
