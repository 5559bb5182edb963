// Writing the user's files. Every failure is an InputError that names the file.
#pragma once

#include <string>
#include <string_view>

#include "games/rules/input_error.h"

namespace dealproof {

// Writes all of the text to a descriptor. `name` is for the error.
void WriteAll(int descriptor, std::string_view text, const std::string& name);

// Writes to standard output at once.
void Print(std::string_view text);

// A file that appears whole or not at all: the text goes to a temporary file beside it, which
// Commit renames. Open it before the work, so that a bad path is found early, and after reading the
// inputs, so that it can refuse to replace one. An empty path discards the text; "-", a device or a
// pipe gets it directly.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  ~OutputFile();

  bool wanted() const { return !path_.empty(); }

  void Write(std::string_view text);
  void Commit(std::string_view last_text = "");

 private:
  void OpenTemporary();
  void Flush();

  std::string path_;
  std::string target_;     // The path with links followed.
  std::string temporary_;  // Empty when writing directly, and once committed.
  std::string buffer_;
  int descriptor_ = -1;
};

// Has Ctrl-C, SIGTERM and a closed pipe remove uncommitted files before they end the process.
void RemoveUnfinishedFilesOnSignals();

// While it lives, Ctrl-C and SIGTERM are only noted, for work that has something to save.
class DeferredInterrupt {
 public:
  DeferredInterrupt();
  DeferredInterrupt(const DeferredInterrupt&) = delete;
  // Ends the process by the signal that was noted, if any.
  ~DeferredInterrupt();

  static bool Noted();
};

}  // namespace dealproof
