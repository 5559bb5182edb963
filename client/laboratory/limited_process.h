// Runs another program under limits of time and memory, with no shell.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/descriptors.h"
#include "client/signals.h"

namespace dealproof {

// A file in TMPDIR that goes when this does, or when a signal ends the process.
class ScratchFile {
 public:
  // Throws FileError.
  explicit ScratchFile(const std::string& suffix);

  const std::string& path() const { return file_.path(); }
  int descriptor() const { return descriptor_.get(); }

 private:
  Descriptor descriptor_;
  UnfinishedFile file_;
};

// Each counts the program together with all that it starts in its process group.
struct ProcessLimits {
  double seconds = 0;
  bool cpu_time = false;
  int64_t bytes = 0;  // Resident memory, and also what it prints.
};

struct ProcessEnd {
  enum class Cause { kExit, kSignal, kNotStarted, kTime, kMemory, kOutput };

  Cause cause = Cause::kExit;
  int number = 0;  // The exit code, the signal, or errno.
  double seconds = 0;
};

// The file that a shell would run for this word. Throws InputError if there is none.
std::string FindProgram(const std::string& word);

// Standard input is empty. However this returns, the whole process group has been killed. Call it
// under a DeferredInterrupt, which makes it throw ServiceError.
ProcessEnd RunWithin(const ProcessLimits& limits, const std::string& program,
                     std::vector<std::string> words, const ScratchFile& out,
                     const ScratchFile& err);

}  // namespace dealproof
