#include "games/formats/lines.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "games/formats/card_words.h"
#include "games/rules/card.h"

namespace dealproof {
namespace {

constexpr size_t kLongestKey = 24;
constexpr size_t kLongestTitle = 1000;

// The length of the separator that starts the text, or 0.
size_t SeparatorLength(std::string_view text) {
  if (absl::ascii_isalnum(text[0])) return 0;
  if (std::string_view(" \t\n,;|[](){}\"'").find(text[0]) != std::string_view::npos) return 1;
  for (const std::string_view mark : {"‘", "’", "“", "”", "、"}) {
    if (text.starts_with(mark)) return mark.size();
  }
  return 0;
}

bool IsDecoration(std::string_view line) {
  return line.starts_with("```") ||
         (line.size() >= 3 && line.find_first_not_of("-=*_~") == std::string_view::npos);
}

bool IsSuitedCard(std::string_view word) {
  const Suit suit = ParseCard(word).value_or(Card()).suit;
  return suit != Suit::kNone && suit != Suit::kWild;  // A title may hold the initials JK.
}

// Cards must not vanish behind a spreadsheet's broken cell, or behind a 3 typed with the shift key.
bool StartsComment(std::string_view text) {
  if (!text.starts_with('#')) return text.starts_with("//");
  const std::string_view word = *Words(text.substr(0, kLongestKey)).Next();
  const bool broken_cell = word == "#N/A" || (word.find_first_of("!?") == word.size() - 1 &&
                                              std::ranges::none_of(word, absl::ascii_islower));
  return !broken_cell && (word.size() != 2 || !IsSuitedCard(std::string{'3', word[1]}));
}

size_t CommentStart(std::string_view line) {
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] != '#' && line[at] != '/') continue;
    if ((at == 0 || !absl::ascii_isalnum(line[at - 1])) && StartsComment(line.substr(at)))
      return at;
  }
  return std::string_view::npos;
}

bool IsLetter(char byte) { return absl::ascii_isalpha(byte) || (byte & 0x80) != 0; }

// A rank, a number, a card's name, or cards that have run together.
bool IsCardLike(std::string_view word) {
  static constexpr std::array<std::string_view, 9> kNames = {
      "ace", "ten", "jack", "queen", "king", "clubs", "diamonds", "hearts", "spades"};
  if (ParseTypedCard(word) || std::ranges::count(kNames, PlainName(word)) > 0) return true;
  // UTF-8 starts the suit symbols, and the pictures of cards, with these bytes.
  for (const std::string_view start : {"\xE2\x99", "\xF0\x9F\x82", "\xF0\x9F\x83"}) {
    if (word.find(start) != std::string_view::npos) return true;
  }
  return IsSuitedCard(word.substr(0, word.starts_with("10") ? 3 : 2)) &&
         (std::ranges::any_of(word, absl::ascii_isdigit) ||
          std::ranges::none_of(word, absl::ascii_islower));
}

// Has three letters in a row, not all of which spell cards.
bool IsProse(std::string_view word) {
  if (word.find_first_not_of("0123456789ATJQKCDHSatjqkcdhs") == std::string_view::npos)
    return false;
  int run = 0;
  return std::ranges::any_of(word, [&](char byte) {
    run = IsLetter(byte) ? run + 1 : 0;
    return run == 3;
  });
}

// Whether the hashes that open a comment could stand for cards. Those before prose do not, nor does
// a ruled line of them.
bool MayMarkUnseen(std::string_view comment, bool opens_line) {
  const size_t hashes = std::min(comment.find_first_not_of('#'), comment.size());
  const std::string_view rest = comment.substr(hashes);
  if (hashes == 0) return false;
  if (rest.starts_with(']')) return true;
  if (!HasWords(rest)) return !opens_line || hashes == 2;
  if (hashes > 1) return !IsTitle(rest) || IsUnseenMark(*Words(rest).Next());
  bool cards = false;
  for (Words words(rest); const auto word = words.Next();) {
    if (IsProse(*word)) return false;
    cards = cards || (IsCardLike(*word) && !ParseWhole(*word)) || *word == "#";
  }
  return cards;
}

// Whether one letter added, dropped or changed, or two swapped, make `a` into `b`.
bool OneSlipApart(std::string_view a, std::string_view b) {
  const size_t same = std::ranges::mismatch(a, b).in1 - a.begin();
  a.remove_prefix(same);
  b.remove_prefix(same);
  while (!a.empty() && !b.empty() && a.back() == b.back()) {
    a.remove_suffix(1);
    b.remove_suffix(1);
  }
  return (a.size() <= 1 && b.size() <= 1) ||
         (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

}  // namespace

InputError LineError(int64_t line, std::string cause) {
  return {fmt::format("line {}", line), std::move(cause)};
}

std::string ListOfLines(std::span<const int> lines) {
  constexpr size_t kMostListed = 6;
  if (lines.front() == lines.back()) {
    return fmt::format("{} on line {}", lines.size() == 2 ? "both" : "all", lines.front());
  }
  if (lines.size() > kMostListed) return fmt::format("lines {} to {}", lines.front(), lines.back());
  return fmt::format("lines {} and {}", fmt::join(lines.first(lines.size() - 1), ", "),
                     lines.back());
}

bool IsDigits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, absl::ascii_isdigit);
}

std::optional<int> ParseWhole(std::string_view text) {
  // Three zeros could be thousands.
  for (const std::string_view zeros : {".0", ".00", ",0", ",00"}) {
    if (!text.ends_with(zeros)) continue;
    text.remove_suffix(zeros.size());
    break;
  }
  int number = 0;
  if (!IsDigits(text)) return std::nullopt;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
  return parsed.ec == std::errc() ? std::optional(number) : std::nullopt;
}

std::string_view Trimmed(std::string_view text) {
  while (!text.empty() && absl::ascii_isspace(text.front())) text.remove_prefix(1);
  while (!text.empty() && absl::ascii_isspace(text.back())) text.remove_suffix(1);
  return text;
}

std::string PlainName(std::string_view text) {
  std::string name;
  bool gap = false;
  for (const char byte : text) {
    const bool kept = IsLetter(byte) || absl::ascii_isdigit(byte);
    if (kept && gap && !name.empty()) name += ' ';
    if (kept) name += absl::ascii_tolower(byte);
    gap = !kept;
  }
  return name;
}

std::optional<TextLine> Lines::Next() {
  while (!rest_.empty()) {
    const size_t end = std::min(rest_.find('\n'), rest_.size());
    const std::string_view whole = Trimmed(rest_.substr(0, end));
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    ++number_;
    const size_t comment = CommentStart(whole);
    if (comment < whole.size() && doubtful_.number == 0 &&
        MayMarkUnseen(whole.substr(comment), comment == 0)) {
      doubtful_ = {*Words(whole.substr(comment)).Next(), number_};
    }
    if (comment != 0 && !IsDecoration(whole))
      return TextLine{Trimmed(whole.substr(0, comment)), number_};
  }
  return std::nullopt;
}

void Lines::RefuseDoubtfulComment() const {
  if (doubtful_.number == 0) return;
  const InputError error = UnseenCard(fmt::format("line {}", doubtful_.number), doubtful_.text);
  throw InputError(error.where(), error.cause() + "; if this is a comment, start it with //");
}

bool HasEmptyBrackets(std::string_view text) {
  return text.find("[]") != std::string_view::npos || text.find("[ ]") != std::string_view::npos;
}

std::string WithPlainUnseenMarks(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    std::string line(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    for (size_t done = 0, at = 0; done < line.size(); done = at + 1) {
      at = done + std::min(CommentStart(std::string_view(line).substr(done)), line.size() - done);
      const std::string_view comment = std::string_view(line).substr(at, kLongestTitle);
      const bool opens_line = Trimmed(std::string_view(line).substr(0, at)).empty();
      if (!comment.starts_with("##") || !MayMarkUnseen(comment, opens_line)) break;
      while (at < line.size() && line[at] == '#') line[at++] = '?';
    }
    // Alone, "[]" is an empty column, and as the whole of a deck an empty one.
    const std::string_view value = SplitKey(line).marked ? SplitKey(line).value : Trimmed(line);
    if (value != "[]") absl::StrReplaceAll({{"[]", " ?? "}, {"[ ]", " ?? "}}, &line);
    plain.append(line) += '\n';
  }
  return plain;
}

InputError UncountedCards(int line, std::string_view mark) {
  return LineError(line, Quoted(mark) +
                             " does not say how many cards are unseen; write ?? for each, or a "
                             "count such as '16 unseen'");
}

std::optional<std::string_view> Words::Next() {
  while (!rest_.empty()) {
    size_t length = 0;
    while (length < rest_.size() && SeparatorLength(rest_.substr(length)) == 0) ++length;
    const std::string_view word = rest_.substr(0, length);
    rest_.remove_prefix(length > 0 ? length : SeparatorLength(rest_));
    if (length > 0) return word;
  }
  return std::nullopt;
}

KeyedLine SplitKey(std::string_view line) {
  const size_t mark = line.substr(0, kLongestKey).find_first_of(":=");
  if (mark != std::string_view::npos) {
    return {PlainName(line.substr(0, mark)), Trimmed(line.substr(mark + 1)), true};
  }
  Words words(line);
  const std::string_view first = words.Next().value_or("");
  return {PlainName(first.substr(0, kLongestKey)), Trimmed(words.rest()), false};
}

bool IsNearKey(std::string_view key, std::span<const std::string> keys) {
  return std::ranges::any_of(keys,
                             [&](std::string_view known) { return OneSlipApart(key, known); });
}

bool IsTitle(std::string_view line) {
  if (line.size() > kLongestTitle) return false;
  int prose = 0;
  int card_like = 0;
  for (Words words(line); const auto word = words.Next();) {
    if (*word == "as" && prose > 0) continue;  // The English word, not the ace of spades.
    if (IsSuitedCard(*word) || (prose == 0 && word->size() <= 3 && IsDigits(*word))) return false;
    if (IsCardLike(*word) || word->starts_with("??")) {
      ++card_like;
    } else if (IsProse(*word) || (prose > 0 && *word == "of")) {
      ++prose;
    }
  }
  return prose > 0 && prose >= card_like;
}

void SkippedTitles::Add(const TextLine& line) {
  if (count_++ == 0) first_ = line;
  if (count_ > kMostTitles) {
    throw InputError("",
                     fmt::format("there are no cards in its first {} lines of text", kMostTitles));
  }
}

void SkippedTitles::Note(std::vector<std::string>& notes) const {
  if (count_ == 0) return;
  notes.push_back(fmt::format("skipped line {} as a title: {}{}", first_.number,
                              Quoted(first_.text),
                              count_ > 1 ? fmt::format(", and {} more after it", count_ - 1) : ""));
}

}  // namespace dealproof
