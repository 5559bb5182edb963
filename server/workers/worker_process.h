// The life of a worker process: starting it, moving bytes, watching its memory, and killing it.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdio>
#include <functional>
#include <span>

#include "server/workers/worker.h"
#include "solver/budget.h"

namespace dealproof {

class WorkerProcess {
 public:
  using Stop = std::function<bool()>;

  // Throws std::system_error.
  WorkerProcess(const SatWorkerPolicy& policy, std::FILE* proof);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  // These ask `stop` every few milliseconds. Once it says so, the worker is killed, Send does
  // nothing and Receive returns false. If the worker has died by itself, they throw std::bad_alloc
  // or std::system_error.
  void Send(std::span<const std::byte> bytes, const Stop& stop);
  bool Receive(std::span<std::byte> bytes, const Stop& stop);

 private:
  // Waits until the socket is ready for the event.
  bool Await(int event, const Stop& stop);
  // The bytes that send() or recv() moved.
  size_t Moved(ssize_t result);
  void CountMemory(int64_t bytes);
  // Returns the status, as waitpid gives it.
  int Kill();

  void (*count_memory_)(int64_t bytes);
  pid_t pid_ = 0;
  int socket_ = -1;
  int64_t memory_ = 0;
  Clock::time_point next_look_;
};

}  // namespace dealproof
