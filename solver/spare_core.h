// Cores that an engine may borrow while nothing else wants them.
#pragma once

#include <cstddef>
#include <functional>
#include <future>

namespace dealproof {

// Starts the work on another core if one is free. Otherwise the future is not valid.
using SpareCore = std::function<std::future<void>(std::function<void()>)>;

// Runs `work` on this thread, and at the same time on each spare core, up to `most` threads in all.
// Returns when all have ended, and rethrows what one of them threw.
void OnFreeCores(const SpareCore& spare_core, size_t most, const std::function<void()>& work);

}  // namespace dealproof
