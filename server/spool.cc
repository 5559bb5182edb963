#include "server/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

namespace dealproof {
namespace {

constexpr size_t kPieceBytes = 256 << 10;

CallError DiskFailure() {
  return {grpc::RESOURCE_EXHAUSTED, "SPOOL_FULL",
          "cannot use a temporary file: " + std::generic_category().message(errno)};
}

std::FILE* OpenNamelessFile() {
  std::string path = std::filesystem::temp_directory_path() / "dealproof-XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) throw DiskFailure();
  unlink(path.c_str());
  return fdopen(descriptor, "w+b");
}

}  // namespace

Spool::Spool(Allowance& disk) : share_(disk), file_(OpenNamelessFile(), std::fclose) {
  if (!file_) throw DiskFailure();
}

void Spool::Append(std::string_view text) {
  share_.Take(std::ssize(text));
  if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) throw DiskFailure();
  size_ += std::ssize(text);
}

int64_t Spool::Measure() { return size_ = lseek(fileno(file()), 0, SEEK_CUR); }

void Spool::ForEachPiece(const std::function<void(std::string)>& take) {
  if (std::fseek(file_.get(), 0, SEEK_SET) != 0) throw DiskFailure();
  for (size_t left = size_; left > 0;) {
    std::string piece(std::min(left, kPieceBytes), '\0');
    if (std::fread(piece.data(), 1, piece.size(), file_.get()) != piece.size()) throw DiskFailure();
    left -= piece.size();
    take(std::move(piece));
  }
}

}  // namespace dealproof
