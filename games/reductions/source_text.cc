#include "games/reductions/source_text.h"

#include <absl/strings/match.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "games/formats/text.h"
#include "games/rules/input_error.h"

namespace dealproof {
namespace {

constexpr std::string_view kWordSeparators = " \t,:";

}  // namespace

SourceText::SourceText(std::string_view utf8) : text_(CleanText(utf8)), unread_(text_) {}

bool SourceText::NextLine() {
  while (!unread_.empty()) {
    line_ = unread_.substr(0, unread_.find('\n'));
    unread_.remove_prefix(std::min(line_.size() + 1, unread_.size()));
    ++line_number_;
    const std::string_view first = Peek();
    const bool comment = first.starts_with('#') || first.starts_with('c') || first == "C";
    if (!first.empty() && !comment) return true;
  }
  line_ = {};
  return false;
}

std::string_view SourceText::Peek() const {
  const size_t start = std::min(line_.find_first_not_of(kWordSeparators), line_.size());
  const std::string_view rest = line_.substr(start);
  return rest.substr(0, rest.find_first_of(kWordSeparators));
}

std::string_view SourceText::Word() {
  const std::string_view word = Peek();
  line_.remove_prefix(word.data() - line_.data() + word.size());
  return word;
}

bool SourceText::Take(std::string_view word) {
  const std::string_view next = Peek();
  if (!absl::EqualsIgnoreCase({next.data(), next.size()}, {word.data(), word.size()})) return false;
  Word();
  return true;
}

int SourceText::Number(std::string_view what, int low, int high) {
  const std::string_view word = Peek();
  int value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc() || end != word.data() + word.size() || value < low || value > high) {
    FailExpecting(fmt::format("{} from {} to {}", what, low, high));
  }
  Word();
  return value;
}

void SourceText::RequireLineEnd() const {
  if (!Peek().empty()) FailExpecting("the end of the line");
}

void SourceText::RequireProblemLine(std::string_view kind, std::string_view form) {
  if (!NextLine() || !Take("p") || !Take(kind)) FailExpecting(fmt::format("'{}'", form));
}

void SourceText::RequireCount(std::string_view what, size_t found, int promised) const {
  if (std::cmp_equal(found, promised)) return;
  Fail(fmt::format("the 'p' line promises {} {}, but the file has {}", promised, what, found));
}

void SourceText::Fail(std::string cause) const {
  throw InputError(fmt::format("line {}", std::max(line_number_, 1)), std::move(cause));
}

void SourceText::FailExpecting(std::string_view what) const {
  Fail(fmt::format("expected {}, but found {}", what, Peek().empty() ? "nothing" : Quoted(Peek())));
}

}  // namespace dealproof
