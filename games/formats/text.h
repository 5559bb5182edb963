// From the bytes of a file, however it was saved, to text that the readers can trust.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace dealproof {

inline constexpr size_t kLargestText = size_t{64} << 20;  // Bytes.
inline constexpr int kDeepestJson = 32;

// Valid UTF-8 with "\n" line ends, plain spaces and no byte order mark. Takes UTF-8 and UTF-16, and
// reads any other byte as Windows-1252. Throws InputError for binary data or past kLargestText.
std::string CleanText(std::string_view bytes);

// Throws InputError if arrays and objects nest deeper than kDeepestJson. JSON parsers recurse, so
// this comes first.
void CheckJsonDepth(std::string_view text);

}  // namespace dealproof
