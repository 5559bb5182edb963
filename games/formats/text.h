// Text as word processors and other systems leave it, made plain for the readers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace dealproof {

inline constexpr size_t kLargestText = size_t{64} << 20;  // Bytes.

// UTF-8 with "\n" line ends, ASCII in place of its look-alikes, and no invisible marks. Throws
// InputError past kLargestText, or for a control character, whose line counts from `first_line`.
std::string CleanText(std::string_view utf8, int64_t first_line = 1);

}  // namespace dealproof
