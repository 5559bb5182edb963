#include "client/signals.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <tuple>
#include <utility>

#include "client/command.h"

namespace dealproof {
namespace {

constexpr unsigned kSecondsToSave = 5;

// Read by the signal handlers.
std::array<std::atomic<const char*>, 32> unfinished_files;
std::atomic<bool> deferring_interrupts = false;
std::atomic<int> noted_signal = 0;

void ReplaceUnfinished(const char* from, const char* to) {
  for (std::atomic<const char*>& slot : unfinished_files) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

void RemoveUnfinished() {
  for (const std::atomic<const char*>& slot : unfinished_files) {
    if (const char* path = slot) unlink(path);
  }
}

[[noreturn]] void EndBySignal(int number) {
  RemoveUnfinished();
  std::signal(number, SIG_DFL);
  sigset_t blocked_in_its_handler;
  sigemptyset(&blocked_in_its_handler);
  sigaddset(&blocked_in_its_handler, number);
  pthread_sigmask(SIG_UNBLOCK, &blocked_in_its_handler, nullptr);
  std::raise(number);
  _exit(128 + number);  // No signal ends process 1, which is what a container's command is.
}

void OnInterrupt(int number) {
  if (!deferring_interrupts) EndBySignal(number);
  if (noted_signal.exchange(number) != 0) return;
  std::signal(SIGALRM, [](int) { EndBySignal(noted_signal); });
  alarm(kSecondsToSave);
}

// gRPC aborts when it cannot have memory, a thread or a descriptor, and its log is off.
void OnAbort(int /*number*/) {
  RemoveUnfinished();
  constexpr std::string_view kMessage =
      "dealproof: aborted, most likely out of memory, threads or open files (see ulimit -a); "
      "GRPC_VERBOSITY=ERROR may say more\n";
  std::ignore = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  _exit(static_cast<int>(ExitCode::kServiceFailed));
}

}  // namespace

void HandleEndingSignals() {
  std::signal(SIGINT, OnInterrupt);
  std::signal(SIGTERM, OnInterrupt);
  // Under nohup it stays ignored.
  if (std::signal(SIGHUP, OnInterrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
  std::signal(SIGPIPE, EndBySignal);
  std::signal(SIGABRT, OnAbort);
  // A write past `ulimit -f` then fails, and is reported with the file's name.
  std::signal(SIGXFSZ, SIG_IGN);
}

UnfinishedFile::UnfinishedFile(std::string path) : path_(std::move(path)) {
  ReplaceUnfinished(nullptr, path_.c_str());
}

UnfinishedFile::~UnfinishedFile() {
  if (!kept_) unlink(path_.c_str());
  Keep();
}

void UnfinishedFile::Keep() {
  kept_ = true;
  ReplaceUnfinished(path_.c_str(), nullptr);
}

DeferredInterrupt::DeferredInterrupt() { deferring_interrupts = true; }

DeferredInterrupt::~DeferredInterrupt() {
  deferring_interrupts = false;
  if (Noted()) EndBySignal(noted_signal);
}

bool DeferredInterrupt::Noted() { return noted_signal != 0; }

}  // namespace dealproof
