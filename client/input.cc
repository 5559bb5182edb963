#include "client/input.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <sstream>
#include <system_error>
#include <utility>

#include "games/formats/text.h"

namespace dealproof {
namespace {

constexpr size_t kInputPiece = size_t{1} << 16;

std::vector<std::string>& PathsRead() {
  static std::vector<std::string> paths;
  return paths;
}

FileError ReadError(const std::string& path) {
  return {InputName(path), "cannot read: " + std::generic_category().message(errno)};
}

// Bytes, and whatever keeps them in memory.
struct HeldBytes {
  std::shared_ptr<const void> owner;
  std::string_view bytes;
};

HeldBytes Held(std::string bytes) {
  const auto owner = std::make_shared<const std::string>(std::move(bytes));
  return {owner, *owner};
}

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

OpenFile OpenToRead(const std::string& path) {
  if (path == "-") {
    if (std::feof(stdin)) throw InputError("", "only one input can be standard input");
    return {stdin, [](std::FILE*) { return 0; }};
  }
  OpenFile file(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (!file) throw ReadError(path);
  return file;
}

std::string ReadUpTo(const std::string& path, size_t limit) {
  const OpenFile file = OpenToRead(path);
  std::string bytes;
  std::array<char, kInputPiece> piece;
  while (const size_t size = std::fread(piece.data(), 1, piece.size(), file.get())) {
    bytes.append(piece.data(), size);
    if (bytes.size() > limit) {
      throw FileError(InputName(path), fmt::format("is past the limit of {} MiB", limit >> 20));
    }
  }
  if (std::ferror(file.get())) throw ReadError(path);
  return bytes;
}

// A large file is mapped, so that it costs no memory of our own. A pipe has no size, and is read.
HeldBytes WholeFile(const std::string& path) {
  std::error_code no_size;
  const size_t size = std::filesystem::file_size(path, no_size);
  if (no_size || size <= kInputPiece) return Held(ReadUpTo(path, SIZE_MAX));
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(OpenToRead(path).get()), 0);
  if (start == MAP_FAILED) throw ReadError(path);
  return {{start, [size](void* mapped) { munmap(mapped, size); }},
          {static_cast<const char*>(start), size}};
}

// Gives the bytes as UTF-8, a piece at a time.
class Utf8Buffer final : public std::streambuf {
 public:
  Utf8Buffer(HeldBytes held, const std::string& path) : held_(std::move(held)) {
    // ICU is sure of an encoding only after four characters outside ASCII, and a deal may hold just
    // one dash. So it is shown a short file four times over.
    std::string repeated;
    for (int i = 0; i < 4 && held_.bytes.size() <= kInputPiece; ++i) repeated += held_.bytes;
    const std::string_view shown = repeated.empty() ? held_.bytes.substr(0, INT32_MAX) : repeated;
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), shown.data(), static_cast<int32_t>(shown.size()), &status);
    const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
    if (match) converter_.adoptInstead(ucnv_open(ucsdet_getName(match, &status), &status));
    if (converter_.isNull()) throw FileError(InputName(path), "is not text; save it as UTF-8");
  }

 private:
  int_type underflow() override {
    for (text_.clear(); text_.empty() && !held_.bytes.empty();) {
      const std::string_view piece = held_.bytes.substr(0, kInputPiece);
      held_.bytes.remove_prefix(piece.size());
      std::u16string units(2 * piece.size() + 16, 0);
      const char* from = piece.data();
      char16_t* to = units.data();
      UErrorCode status = U_ZERO_ERROR;
      ucnv_toUnicode(converter_.getAlias(), &to, to + units.size(), &from, from + piece.size(),
                     nullptr, static_cast<UBool>(held_.bytes.empty()), &status);
      icu::UnicodeString(units.data(), static_cast<int32_t>(to - units.data())).toUTF8String(text_);
    }
    setg(text_.data(), text_.data(), text_.data() + text_.size());
    return text_.empty() ? traits_type::eof() : traits_type::to_int_type(text_[0]);
  }

  HeldBytes held_;  // What is not yet converted.
  icu::LocalUConverterPointer converter_;
  std::string text_;
};

}  // namespace

std::string ReadInput(const std::string& path) {
  ProtectInput(path);
  return ReadUpTo(path, kLargestText);
}

std::string ReadText(const std::string& path) {
  Utf8Buffer buffer(Held(ReadInput(path)), path);
  std::ostringstream text;
  text << &buffer;
  return std::move(text).str();
}

TextStream::TextStream(const std::string& path)
    : std::istream(nullptr), text_(std::make_unique<Utf8Buffer>(WholeFile(path), path)) {
  rdbuf(text_.get());
}

std::function<std::string_view()> ReadInPieces(const std::string& path) {
  return [path, file = std::shared_ptr(OpenToRead(path)),
          piece = std::string(kInputPiece, '\0')]() mutable {
    const size_t size = std::fread(piece.data(), 1, piece.size(), file.get());
    if (std::ferror(file.get())) throw ReadError(path);
    return std::string_view(piece.data(), size);
  };
}

const std::vector<std::string>& InputsRead() { return PathsRead(); }

void ProtectInput(const std::string& path) {
  if (path != "-") PathsRead().push_back(path);
}

}  // namespace dealproof
