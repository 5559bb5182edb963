// How the command line ends on a signal, and what it cleans up first.
#pragma once

#include <string>

namespace dealproof {

// Has Ctrl-C, SIGTERM, a closed pipe and an abort remove the unfinished files before they end the
// process.
void HandleEndingSignals();

// A file that is removed when this is destroyed or a signal ends the process, unless it is kept.
class UnfinishedFile {
 public:
  explicit UnfinishedFile(std::string path);
  UnfinishedFile(const UnfinishedFile&) = delete;
  ~UnfinishedFile();

  const std::string& path() const { return path_; }
  void Keep();

 private:
  const std::string path_;
  bool kept_ = false;
};

// While it lives, Ctrl-C and SIGTERM are only noted, for work that has something to save. Work that
// is stuck, as on a pipe that nobody reads, is ended 5 s after the signal.
class DeferredInterrupt {
 public:
  DeferredInterrupt();
  DeferredInterrupt(const DeferredInterrupt&) = delete;
  // Ends the process by the signal that was noted, if any.
  ~DeferredInterrupt();

  static bool Noted();
};

}  // namespace dealproof
