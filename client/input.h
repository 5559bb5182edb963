// Reading the user's files. Every failure is a FileError.
#pragma once

#include <functional>
#include <istream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "client/command.h"

namespace dealproof {

// The bytes of a file, or of standard input for "-".
std::string ReadInput(const std::string& path);

// The same as UTF-8, from whichever encoding ICU finds them to be in.
std::string ReadText(const std::string& path);

// As ReadText, for a file of any size. The file must not shrink while this lives.
class TextStream : public std::istream {
 public:
  explicit TextStream(const std::string& path);

 private:
  std::unique_ptr<std::streambuf> text_;
};

// Gives the bytes of a file of any size a piece at a time, and then an empty piece. A piece is
// valid until the next is asked for.
std::function<std::string_view()> ReadInPieces(const std::string& path);

// What to call an input in a message.
inline std::string InputName(const std::string& path) {
  return path == "-" ? "standard input" : path;
}

// Runs `read`, and puts the file's name before an InputError that it throws.
template <typename Read>
auto InFile(const std::string& path, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw FileError(InputName(path), error);
  }
}

// The paths that no output may replace: those that ReadInput and ReadText have read, and those
// given to ProtectInput.
const std::vector<std::string>& InputsRead();
void ProtectInput(const std::string& path);

}  // namespace dealproof
