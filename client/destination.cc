#include "client/destination.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "client/descriptors.h"

namespace dealproof {
namespace {

// Our own descriptors all close on exec, and so no inherited one does.
Destination Inherited(int descriptor, const std::string& path) {
  if (fcntl(descriptor, F_GETFD) == 0 && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY) {
    return {.inherited = descriptor};
  }
  errno = EBADF;
  throw WriteError(path == "-" ? "standard output" : path);
}

}  // namespace

Destination DestinationOf(const std::string& path) {
  namespace fs = std::filesystem;
  if (path == "-") return Inherited(STDOUT_FILENO, path);
  struct stat found = {};
  const bool exists = stat(path.c_str(), &found) == 0;
  if (!exists && errno != ENOENT) throw WriteError(path);

  // Link by link, since the last may dangle, and one of them may be a descriptor's.
  std::error_code failure;
  const fs::path descriptors = fs::canonical("/proc/self/fd", failure);
  fs::path file = fs::absolute(path, failure);
  while (true) {
    const fs::path folder = fs::canonical(file.parent_path(), failure);
    errno = failure.value();
    if (failure) throw WriteError(path);
    file = folder / file.filename();
    if (!fs::is_symlink(file, failure)) break;
    if (folder == descriptors) return Inherited(std::stoi(file.filename()), path);
    file = folder / fs::read_symlink(file);
  }
  if (exists && !S_ISREG(found.st_mode)) return {};
  for (const int standard : {STDOUT_FILENO, STDERR_FILENO}) {
    if (IsOpenOn(standard, file)) return {.inherited = standard};
  }
  return {.file = file};
}

bool IsOpenOn(int descriptor, const std::string& path) {
  struct stat opened = {};
  struct stat named = {};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         S_ISREG(named.st_mode) && opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

}  // namespace dealproof
