#include "api/spool.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "api/failure.h"

namespace dealproof::api {
namespace {

constexpr size_t kPieceBytes = 256 << 10;

CallError DiskFailure() {
  return {Code::kResourceExhausted, "SPOOL_FULL",
          "cannot use a temporary file: " + std::generic_category().message(errno)};
}

}  // namespace

Spool::Spool(std::FILE* file, std::function<void(int64_t)> grow)
    : file_(file, std::fclose), grow_(std::move(grow)) {
  if (!file_) throw DiskFailure();
}

void Spool::Append(std::string_view text) {
  GrowTo(size_ + std::ssize(text));
  if (std::fwrite(text.data(), 1, text.size(), file()) != text.size()) throw DiskFailure();
}

void Spool::Measure() {
  struct stat status = {};
  if (fstat(fileno(file()), &status) != 0) throw DiskFailure();
  GrowTo(status.st_size);
}

void Spool::GrowTo(int64_t size) {
  if (grow_) grow_(size - size_);
  size_ = size;
}

void Spool::ForEachPiece(const std::function<void(std::string)>& take) {
  if (std::fseek(file(), 0, SEEK_SET) != 0) throw DiskFailure();
  for (size_t left = size_; left > 0;) {
    std::string piece(std::min(left, kPieceBytes), '\0');
    if (std::fread(piece.data(), 1, piece.size(), file()) != piece.size()) throw DiskFailure();
    left -= piece.size();
    take(std::move(piece));
  }
}

}  // namespace dealproof::api
