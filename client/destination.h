// Where the path of an output leads.
#pragma once

#include <optional>
#include <string>

namespace dealproof {

// With neither field set, it is a device or a pipe, to be opened by its path.
struct Destination {
  // A descriptor that the process was given: for "-", /dev/stderr, /dev/fd/3, or the name of the
  // file that standard output or error is redirected to. Opened afresh, it would lose its position.
  std::optional<int> inherited;
  // A regular file, which need not exist yet, with every link followed.
  std::string file;
};

// Throws FileError if the path leads nowhere.
Destination DestinationOf(const std::string& path);

// Whether the descriptor is open on the regular file that has this path now.
bool IsOpenOn(int descriptor, const std::string& path);

}  // namespace dealproof
