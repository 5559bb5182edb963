#pragma once

#include <atomic>

#include "api/host.h"

namespace dealproof {

// Lends a call threads of its own, which end with it. With one thread, it starts none.
class ThreadHost final : public api::Host {
 public:
  explicit ThreadHost(int threads) : spare_(threads - 1) {}

  void Run(const api::Series& series, const StopSignal& stop) override;
  std::future<void> OnSpareCore(const std::function<void()>& work) override;
  api::Spool NewSpool() override;

 private:
  std::atomic<int> spare_;
};

}  // namespace dealproof
