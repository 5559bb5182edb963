// Writing to open descriptors, the standard ones among them.
#pragma once

#include <string>
#include <string_view>

#include "client/command.h"

namespace dealproof {

// "PATH: cannot write: " and the words for errno.
FileError WriteError(const std::string& path);

// Writes all of the text. `name` is for the error.
void WriteAll(int descriptor, std::string_view text, const std::string& name);

// Writes to standard output at once.
void Print(std::string_view text);

// Owns a descriptor, or holds -1.
class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  ~Descriptor() { Reset(-1); }

  int get() const { return number_; }
  // Returns whether it now holds one.
  bool Reset(int number);

 private:
  int number_ = -1;
};

}  // namespace dealproof
