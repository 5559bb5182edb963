// What the process may use, inside a container too.
#pragma once

#include <cstdint>
#include <filesystem>

namespace dealproof {

// The cores that the process may run on, or its cgroup's CPU quota rounded up if that is less.
// `root` is where /proc and /sys are found.
int UsableCores(const std::filesystem::path& root = "/");

// The least of physical memory, the cgroup's limit and the process's own resource limits.
int64_t UsableMemory(const std::filesystem::path& root = "/");

// With that of the SAT workers.
int64_t ResidentMemory();

}  // namespace dealproof
