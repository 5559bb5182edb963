// Writing the user's files. Every failure is a FileError.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "client/descriptors.h"
#include "client/destination.h"
#include "client/signals.h"

namespace dealproof {

// A file that appears whole or not at all: the text goes to a temporary file beside it, which
// Commit renames. Open it before the work, so that a bad path is found early, and after reading the
// inputs, so that it can refuse to replace one. It also refuses to replace another output, or a
// file that is locked. An empty path discards the text; "-", a device or a pipe gets it directly.
class OutputFile {
 public:
  // A growing file takes more text after its first Commit, and is locked for as long as it lives.
  enum class Kind { kWhole, kGrowing };

  explicit OutputFile(std::string path, Kind kind = Kind::kWhole);
  OutputFile(const OutputFile&) = delete;
  ~OutputFile();

  const std::string& path() const { return path_; }
  bool wanted() const { return !path_.empty(); }
  bool is_regular_file() const { return !destination_.file.empty(); }

  void Write(std::string_view text);
  // Passes on the text so far, in one piece.
  void Flush();
  // Returns once the text is on the disk under the file's name.
  void Commit(std::string_view last_text = "");

 private:
  void OpenTemporary(Kind kind);
  void LockOldFile();
  void RefuseIfInUse() const;

  std::string path_;
  Destination destination_;
  std::string buffer_;
  Descriptor descriptor_;
  Descriptor locked_old_file_;
  std::optional<UnfinishedFile> placeholder_;  // Made to be locked, where there was no file.
  std::optional<UnfinishedFile> temporary_;    // None when writing directly, and once committed.
};

// Prints to standard output, or to standard error if an OutputFile has taken that.
void PrintSummary(std::string_view text);

}  // namespace dealproof
