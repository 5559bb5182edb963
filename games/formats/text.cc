#include "games/formats/text.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "games/formats/lines.h"

namespace dealproof {
namespace {

// Each spelling, and the ASCII that it stands for.
std::vector<std::pair<std::string, std::string>> PlainSpellings() {
  std::vector<std::pair<std::string, std::string>> table;
  const auto add = [&](const char* plain, std::initializer_list<const char*> spellings) {
    for (const char* spelling : spellings) table.emplace_back(spelling, plain);
  };
  add("\n", {"\r\n", "\r", "\xC2\x85", "\u2028", "\u2029"});
  add(" ", {"\v", "\f", "\u00A0", "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005",
            "\u2006", "\u2007", "\u2008", "\u2009", "\u200A", "\u202F", "\u3000"});
  add("-", {"\u2010", "\u2011", "\u2012", "\u2013", "\u2014", "\u2015", "\u2212"});
  // Byte order marks, the end-of-file mark of DOS, soft hyphens, and marks of no width.
  add("", {"\uFEFF", "\x1A", "\u00AD", "\u200B", "\u200C", "\u200D", "\u200E", "\u200F", "\u2060"});
  constexpr std::string_view kFullWidth =
      "！＂＃＄％＆＇（）＊＋，－．／０１２３４５６７８９：；＜＝＞？＠"
      "ＡＢＣＤＥＦＧＨＩＪＫＬＭＮＯＰＱＲＳＴＵＶＷＸＹＺ［＼］＾＿｀"
      "ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ｛｜｝～";
  static_assert(kFullWidth.size() == 3 * ('~' - ' '));
  for (char plain = '!'; plain <= '~'; ++plain) {
    table.emplace_back(kFullWidth.substr(3 * (plain - '!'), 3), std::string(1, plain));
  }
  return table;
}

}  // namespace

std::string CleanText(std::string_view utf8, int64_t first_line) {
  if (utf8.size() > kLargestText) {
    throw InputError("", fmt::format("the text is past the limit of {} MiB", kLargestText >> 20));
  }
  static const auto spellings = PlainSpellings();
  std::string text = absl::StrReplaceAll({utf8.data(), utf8.size()}, spellings);
  const auto control = std::ranges::find_if(
      text, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; });
  if (control == text.end()) return text;
  throw LineError(first_line + std::count(text.begin(), control, '\n'),
                  fmt::format("this is not text: it holds the control character {:#04x}; unpack an "
                              "archive, and save a workbook or a document as text or CSV",
                              static_cast<unsigned>(*control)));
}

}  // namespace dealproof
