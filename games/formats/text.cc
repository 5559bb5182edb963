#include "games/formats/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "games/formats/lines.h"

namespace dealproof {
namespace {

constexpr size_t kLongestCharacter = 4;  // Bytes, in either encoding.
constexpr char32_t kReplacement = 0xFFFD;

// Windows-1252 is Latin-1 but for the bytes 0x80 to 0x9F.
constexpr std::u32string_view kWindows1252 =
    U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
static_assert(kWindows1252.size() == 0x20);

struct Character {
  char32_t code;
  size_t length;
};

bool IsSurrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

Character FirstOfUtf8(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  if (lead < 0x80) return {lead, 1};
  const Character fallback = {lead < 0xA0 ? kWindows1252[lead - 0x80] : lead, 1};
  const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || bytes.size() < length) return fallback;
  char32_t code = lead & (0x7F >> length);
  for (const char next : bytes.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return fallback;
    code = code << 6 | (next & 0x3F);
  }
  const char32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
  return code < least || code > 0x10FFFF || IsSurrogate(code) ? fallback : Character{code, length};
}

Character FirstOfUtf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](size_t at) -> char32_t {
    const auto byte = [&](size_t i) { return static_cast<unsigned char>(bytes[at + i]); };
    return big_endian ? byte(0) << 8 | byte(1) : byte(1) << 8 | byte(0);
  };
  if (bytes.size() < 2) return {bytes[0] == '\n' ? U'\n' : kReplacement, 1};
  const char32_t first = unit(0);
  if (!IsSurrogate(first)) return {first, 2};
  if (first >= 0xDC00 || bytes.size() < 4 || (unit(2) & 0xFC00) != 0xDC00) return {kReplacement, 2};
  return {0x10000 + ((first & 0x3FF) << 10 | (unit(2) & 0x3FF)), 4};
}

void AppendUtf8(char32_t code, std::string& text) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int tail = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xFF80 >> tail | code >> 6 * tail);
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
}

// Byte order marks, the end-of-file mark of DOS, soft hyphens, and marks of no width.
bool IsInvisible(char32_t code) {
  return code == 0xFEFF || code == 0x1A || code == 0xAD || code == 0x2060 ||
         (code >= 0x200B && code <= 0x200F);
}

// The ASCII character that word processors and input methods replace by `code`, or `code` itself.
char32_t Plain(char32_t code) {
  if (code == '\r' || code == 0x85 || code == 0x2028 || code == 0x2029) return '\n';
  if (code == '\v' || code == '\f' || code == 0xA0 || code == 0x202F || code == 0x3000 ||
      (code >= 0x2000 && code <= 0x200A)) {
    return ' ';
  }
  if (code == 0x2212 || (code >= 0x2010 && code <= 0x2015)) return '-';
  if (code >= 0xFF01 && code <= 0xFF5E) return code - 0xFF01 + '!';
  return code;
}

void RefuseArchives(std::string_view start) {
  if (start.starts_with("PK\x03\x04") || start.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError("", "this is a workbook, a document or an archive; save it as text or CSV");
  }
  if (start.starts_with("\x1F\x8B")) throw InputError("", "this is compressed; gunzip it first");
}

// Calls visit(token, depth, position) for each bracket and each string, quotes included, of JSON.
// An opening bracket counts towards its own depth. Stops when visit returns false.
template <typename Visit>
void ScanJson(std::string_view text, const Visit& visit) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const size_t start = at;
    const char first = text[at];
    if (first == '"' || first == '\'') {  // Protobuf's parser takes both quotes.
      for (++at; at < text.size() && text[at] != first; ++at) at += text[at] == '\\' ? 1 : 0;
    } else if (first == '[' || first == '{') {
      ++depth;
    } else {
      if ((first == ']' || first == '}') && depth > 0) --depth;
      continue;
    }
    if (!visit(text.substr(start, at - start + 1), depth, start)) return;
  }
}

}  // namespace

TextCleaner::Encoding TextCleaner::EncodingOf(std::string_view start) {
  if (start.starts_with("\xFF\xFE")) return Encoding::kUtf16Little;
  if (start.starts_with("\xFE\xFF")) return Encoding::kUtf16Big;
  // Without a mark, UTF-16 shows in the zero half of each ASCII character.
  if (start.size() >= 2 && (start[0] == 0) != (start[1] == 0)) {
    return start[0] == 0 ? Encoding::kUtf16Big : Encoding::kUtf16Little;
  }
  return Encoding::kUtf8;
}

void TextCleaner::Append(char32_t code, std::string& text) {
  if (std::exchange(after_return_, code == '\r') && code == '\n') return;
  if (code < ' ' || code > '~') {
    if (IsInvisible(code)) return;
    code = Plain(code);
    if (code == '\n') {
      ++line_;
    } else if (code < ' ' && code != '\t') {
      throw LineError(line_, fmt::format("this is not text: it holds the control character {:#04x}",
                                         static_cast<unsigned>(code)));
    }
  }
  AppendUtf8(code, text);
}

void TextCleaner::Clean(std::string_view bytes, bool last, std::string& text) {
  if (!pending_.empty()) bytes = pending_.append(bytes);
  if (encoding_ == Encoding::kUnknown && (last || bytes.size() >= kLongestCharacter)) {
    RefuseArchives(bytes);
    encoding_ = EncodingOf(bytes);
  }
  while (bytes.size() >= (last ? 1 : kLongestCharacter)) {
    const Character next = encoding_ == Encoding::kUtf8
                               ? FirstOfUtf8(bytes)
                               : FirstOfUtf16(bytes, encoding_ == Encoding::kUtf16Big);
    Append(next.code, text);
    bytes.remove_prefix(next.length);
  }
  pending_ = std::string(bytes);
}

std::string CleanText(std::string_view bytes) {
  if (bytes.size() > kLargestText) {
    throw InputError("", fmt::format("the text is past the limit of {} MiB", kLargestText >> 20));
  }
  std::string text;
  text.reserve(bytes.size());
  TextCleaner().Clean(bytes, true, text);
  return text;
}

std::vector<std::string_view> OuterJsonKeys(std::string_view text) {
  constexpr size_t kMostKeys = 64;
  std::vector<std::string_view> keys;
  ScanJson(text, [&](std::string_view token, int depth, size_t at) {
    if (depth == 1 && token.size() >= 2) {
      const size_t next = text.find_first_not_of(" \t\n", at + token.size());
      if (next < text.size() && text[next] == ':')
        keys.push_back(token.substr(1, token.size() - 2));
    }
    return keys.size() < kMostKeys;
  });
  return keys;
}

void CheckJsonDepth(std::string_view text) {
  ScanJson(text, [&](std::string_view, int depth, size_t at) {
    if (depth <= kDeepestJson) return true;
    throw LineError(1 + std::ranges::count(text.substr(0, at), '\n'),
                    fmt::format("the JSON nests deeper than the limit of {}", kDeepestJson));
  });
}

}  // namespace dealproof
