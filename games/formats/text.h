// From the bytes of a file, however it was saved, to text that the readers can trust.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace dealproof {

inline constexpr size_t kLargestText = size_t{64} << 20;  // Bytes.
inline constexpr int kDeepestJson = 32;

// Valid UTF-8 with "\n" line ends, plain spaces and no byte order mark. Takes UTF-8 and UTF-16, and
// reads any other byte as Windows-1252. Throws InputError for binary data or past kLargestText.
std::string CleanText(std::string_view bytes);

// CleanText piece by piece, for a stream of any length.
class TextCleaner {
 public:
  // Appends to `text` as much as the bytes so far settle; with `last`, all of it.
  void Clean(std::string_view bytes, bool last, std::string& text);

 private:
  enum class Encoding { kUnknown, kUtf8, kUtf16Little, kUtf16Big };

  static Encoding EncodingOf(std::string_view start);
  void Append(char32_t code, std::string& text);

  Encoding encoding_ = Encoding::kUnknown;
  std::string pending_;  // Bytes that may be the start of a character.
  bool after_return_ = false;
  int64_t line_ = 1;
};

// The keys of a JSON text's outermost object, as spelled, up to the first few. Any text will do.
std::vector<std::string_view> OuterJsonKeys(std::string_view text);

// Throws InputError if arrays and objects nest deeper than kDeepestJson. JSON parsers recurse, so
// this comes first.
void CheckJsonDepth(std::string_view text);

}  // namespace dealproof
