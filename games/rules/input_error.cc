#include "games/rules/input_error.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace dealproof {
namespace {

constexpr size_t kLongestQuote = 40;

// The length of the printable UTF-8 character that starts `text`, or 0.
size_t PrintableLength(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7F ? 1 : 0;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (text.size() < length) return 0;
  char32_t code = lead & (0x7F >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    code = code << 6 | (next & 0x3F);
  }
  const char32_t least = length == 2 ? 0xA0 : length == 3 ? 0x800 : 0x10000;
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code >= least && code <= 0x10FFFF && !surrogate ? length : 0;
}

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const bool same = absl::ascii_tolower(letter) == absl::ascii_tolower(b[j - 1]);
      const size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

}  // namespace

std::string Printable(std::string_view text, size_t longest) {
  std::string shown;
  while (!text.empty() && shown.size() < longest) {
    const size_t length = PrintableLength(text);
    shown += length > 0 ? std::string(text.substr(0, length))
                        : fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return text.empty() ? shown : shown + "...";
}

std::string Quoted(std::string_view text) { return "'" + Printable(text, kLongestQuote) + "'"; }

std::string UnknownName(std::string_view kind, std::string_view name,
                        std::span<const std::string> choices) {
  const auto distance = [&](const std::string& choice) {
    return EditDistance(name.substr(0, kLongestQuote), choice);
  };
  const auto nearest = std::ranges::min_element(choices, {}, distance);
  if (nearest != choices.end() && distance(*nearest) <= std::max<size_t>(2, nearest->size() / 3)) {
    return fmt::format("unknown {} {}; did you mean '{}'?", kind, Quoted(name), *nearest);
  }
  return fmt::format("unknown {} {}; the choices are {}", kind, Quoted(name),
                     fmt::join(choices, ", "));
}

InputError UnseenCard(std::string where, std::string_view mark) {
  return {std::move(where), Quoted(mark) +
                                " stands for an unseen card, but a verdict needs every card; "
                                "'advise' gives the chances without them"};
}

void RequireInRange(std::string_view where, long long value, long long low, long long high) {
  if (value < low || value > high) {
    throw InputError(std::string(where),
                     fmt::format("must be from {} to {}, not {}", low, high, value));
  }
}

}  // namespace dealproof
