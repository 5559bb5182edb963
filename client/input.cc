#include "client/input.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "games/formats/text.h"

namespace dealproof {
namespace {

std::vector<std::string>& PathsRead() {
  static std::vector<std::string> paths;
  return paths;
}

FileError ReadError(const std::string& path) {
  return {InputName(path), "cannot read: " + std::generic_category().message(errno)};
}

}  // namespace

std::string ReadInput(const std::string& path) {
  const bool standard = path == "-";
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(
      standard ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
  std::FILE* file = standard ? stdin : opened.get();
  if (!file) throw ReadError(path);
  if (standard && std::feof(file)) throw InputError("", "only one input can be standard input");
  if (!standard) PathsRead().push_back(path);
  std::string bytes;
  std::array<char, 1 << 16> piece;
  while (const size_t size = std::fread(piece.data(), 1, piece.size(), file)) {
    bytes.append(piece.data(), size);
    if (bytes.size() > kLargestText) {
      throw FileError(InputName(path),
                      fmt::format("is past the limit of {} MiB", kLargestText >> 20));
    }
  }
  if (std::ferror(file)) throw ReadError(path);
  return bytes;
}

const std::vector<std::string>& InputsRead() { return PathsRead(); }

}  // namespace dealproof
