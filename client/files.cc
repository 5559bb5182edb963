#include "client/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <set>
#include <utility>

#include "client/input.h"

namespace dealproof {
namespace {

namespace fs = std::filesystem;

constexpr size_t kFileBuffer = 1 << 16;

std::set<const OutputFile*>& OpenOutputs() {
  static std::set<const OutputFile*> outputs;
  return outputs;
}

bool standard_output_taken = false;

// Takes the lock with F_OFD_SETLK, or only asks for it with F_OFD_GETLK. These locks hold across
// NFS, end with their process, and leave flock(1) to the user. A file system without locks passes.
void RequireLock(int descriptor, int command, const std::string& path) {
  struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
  const bool held = fcntl(descriptor, command, &lock) == 0
                        ? command == F_OFD_GETLK && lock.l_type != F_UNLCK
                        : errno == EAGAIN || errno == EACCES;
  if (held) throw FileError(path, "is locked: another survey or comparison is writing it");
}

}  // namespace

OutputFile::OutputFile(std::string path, Kind kind) : path_(std::move(path)) {
  if (!wanted()) return;
  destination_ = DestinationOf(path_);
  if (is_regular_file()) {
    OpenTemporary(kind);
  } else if (!descriptor_.Reset(destination_.inherited
                                    ? fcntl(*destination_.inherited, F_DUPFD_CLOEXEC, 0)
                                    : open(path_.c_str(), O_WRONLY | O_CLOEXEC))) {
    throw WriteError(path_);
  }
  standard_output_taken |= destination_.inherited == STDOUT_FILENO;
  OpenOutputs().insert(this);
}

OutputFile::~OutputFile() { OpenOutputs().erase(this); }

void OutputFile::OpenTemporary(Kind kind) {
  RefuseIfInUse();
  if (kind == Kind::kGrowing) LockOldFile();
  // In containers that share a folder, every process has the number 1.
  for (int count = 1; !temporary_; ++count) {
    const fs::path name =
        fs::path(destination_.file)
            .replace_filename(fmt::format(".dealproof-{}-{}.tmp", getpid(), count));
    if (descriptor_.Reset(open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666))) {
      temporary_.emplace(name);
    } else if (errno != EEXIST) {
      throw WriteError(path_);
    }
  }
  if (kind == Kind::kGrowing) RequireLock(descriptor_.get(), F_OFD_SETLK, path_);
  std::error_code ignored;
  const fs::file_status old = fs::status(destination_.file, ignored);
  if (fs::exists(old)) fs::permissions(temporary_->path(), old.permissions(), ignored);
}

void OutputFile::LockOldFile() {
  const std::string& file = destination_.file;
  const bool existed = fs::exists(file);
  // Its last holder may have replaced or removed it between our opening and our locking.
  while (!IsOpenOn(locked_old_file_.get(), file)) {
    if (!locked_old_file_.Reset(open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666))) {
      throw WriteError(path_);
    }
    RequireLock(locked_old_file_.get(), F_OFD_SETLK, path_);
  }
  if (!existed) placeholder_.emplace(file);
}

void OutputFile::RefuseIfInUse() const {
  const std::string& file = destination_.file;
  std::error_code ignored;
  bool is_input = IsOpenOn(STDIN_FILENO, file);
  for (const std::string& input : InputsRead()) is_input |= fs::equivalent(input, file, ignored);
  if (is_input) throw FileError(path_, "is also an input");
  for (const OutputFile* other : OpenOutputs()) {
    if (other != this && other->destination_.file == file) {
      throw FileError(path_, "is given for two outputs");
    }
  }
  if (locked_old_file_.get() >= 0) return;
  Descriptor old;
  if (old.Reset(open(file.c_str(), O_WRONLY | O_CLOEXEC))) {
    RequireLock(old.get(), F_OFD_GETLK, path_);
  } else if (errno != ENOENT) {
    throw WriteError(path_);
  }
}

void OutputFile::Write(std::string_view text) {
  if (!wanted()) return;
  buffer_ += text;
  if (buffer_.size() >= kFileBuffer) Flush();
}

void OutputFile::Flush() { WriteAll(descriptor_.get(), std::exchange(buffer_, ""), path_); }

void OutputFile::Commit(std::string_view last_text) {
  Write(last_text);
  Flush();
  if (!is_regular_file()) return;
  if (fsync(descriptor_.get()) != 0) throw WriteError(path_);
  if (!temporary_) return;
  RefuseIfInUse();
  if (placeholder_) placeholder_->Keep();
  if (std::rename(temporary_->path().c_str(), destination_.file.c_str()) != 0) {
    throw WriteError(path_);
  }
  temporary_->Keep();
  temporary_.reset();
  locked_old_file_.Reset(-1);
}

void PrintSummary(std::string_view text) {
  WriteAll(standard_output_taken ? STDERR_FILENO : STDOUT_FILENO, text, "the summary");
}

}  // namespace dealproof
