#include "client/descriptors.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace dealproof {

FileError WriteError(const std::string& path) {
  return {path, "cannot write: " + std::generic_category().message(errno)};
}

void WriteAll(int descriptor, std::string_view text, const std::string& name) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (errno == EAGAIN) {  // Another program that shares the pipe has made it non-blocking.
      pollfd room = {.fd = descriptor, .events = POLLOUT};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      throw WriteError(name);
    }
  }
}

void Print(std::string_view text) { WriteAll(STDOUT_FILENO, text, "standard output"); }

bool Descriptor::Reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
  return number_ >= 0;
}

}  // namespace dealproof
