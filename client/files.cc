#include "client/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <utility>
#include <vector>

#include "client/input.h"

namespace dealproof {
namespace {

namespace fs = std::filesystem;

constexpr size_t kFileBuffer = 1 << 16;

// Read by the signal handler.
std::array<std::atomic<const char*>, 32> unfinished_files;
std::atomic<bool> deferring_interrupts = false;
std::atomic<int> noted_signal = 0;

void ReplaceUnfinished(const char* from, const char* to) {
  for (std::atomic<const char*>& slot : unfinished_files) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

void OnEndingSignal(int number) {
  if (deferring_interrupts && number != SIGPIPE) {
    noted_signal = number;
    return;
  }
  for (const std::atomic<const char*>& slot : unfinished_files) {
    if (const char* path = slot) unlink(path);
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
}

InputError SystemError(const std::string& path, std::string_view action) {
  return {path, fmt::format("cannot {}: {}", action, std::generic_category().message(errno))};
}

}  // namespace

void WriteAll(int descriptor, std::string_view text, const std::string& name) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) throw SystemError(name, "write");
    text.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

void Print(std::string_view text) { WriteAll(STDOUT_FILENO, text, "standard output"); }

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  if (!wanted()) return;
  std::error_code ignored;
  if (path_ == "-" || path_ == "/dev/stdout") {
    descriptor_ = dup(STDOUT_FILENO);
  } else if (fs::exists(path_, ignored) && !fs::is_regular_file(path_, ignored)) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    OpenTemporary();
  }
  if (descriptor_ < 0) throw SystemError(path_, "write");
}

void OutputFile::OpenTemporary() {
  std::error_code ignored;
  for (const std::string& input : InputsRead()) {
    if (fs::equivalent(input, path_, ignored)) throw InputError(path_, "is also an input");
  }
  const bool replaces = fs::exists(path_, ignored);
  target_ = replaces ? fs::canonical(path_).string() : path_;
  if (replaces && access(target_.c_str(), W_OK) != 0) return;
  static int count = 0;
  temporary_ =
      fs::path(target_).replace_filename(fmt::format(".dealproof-{}-{}.tmp", getpid(), ++count));
  descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) return;
  ReplaceUnfinished(nullptr, temporary_.c_str());
  if (replaces) fs::permissions(temporary_, fs::status(target_).permissions(), ignored);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (temporary_.empty()) return;
  unlink(temporary_.c_str());
  ReplaceUnfinished(temporary_.c_str(), nullptr);
}

void OutputFile::Write(std::string_view text) {
  if (!wanted()) return;
  buffer_ += text;
  if (buffer_.size() >= kFileBuffer) Flush();
}

void OutputFile::Flush() { WriteAll(descriptor_, std::exchange(buffer_, ""), path_); }

void OutputFile::Commit(std::string_view last_text) {
  Write(last_text);
  Flush();
  if (temporary_.empty()) return;
  if (fsync(descriptor_) != 0 || std::rename(temporary_.c_str(), target_.c_str()) != 0) {
    throw SystemError(path_, "write");
  }
  ReplaceUnfinished(temporary_.c_str(), nullptr);
  temporary_.clear();
}

void RemoveUnfinishedFilesOnSignals() {
  for (const int number : {SIGINT, SIGTERM, SIGPIPE}) std::signal(number, OnEndingSignal);
  // Under nohup it stays ignored.
  if (std::signal(SIGHUP, OnEndingSignal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

DeferredInterrupt::DeferredInterrupt() { deferring_interrupts = true; }

DeferredInterrupt::~DeferredInterrupt() {
  deferring_interrupts = false;
  if (Noted()) OnEndingSignal(noted_signal);
}

bool DeferredInterrupt::Noted() { return noted_signal != 0; }

}  // namespace dealproof
