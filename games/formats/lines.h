// What typed deals have in common: lines, comments, words, keys and titles. Nothing here copies the
// text or holds more than one word of it, so a reader can stop at its limits.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/rules/input_error.h"

namespace dealproof {

InputError LineError(int64_t line, std::string cause);

// "lines 3 and 6", "both on line 3", "lines 3, 6 and 9". The lines are in order.
std::string ListOfLines(std::span<const int> lines);

// Digits, with a spreadsheet's ".0" or without, that fit an int.
std::optional<int> ParseWhole(std::string_view text);

bool IsDigits(std::string_view text);
std::string_view Trimmed(std::string_view text);

// Lower case, with one space for each run of punctuation between words: "Hand_Size " is "hand
// size".
std::string PlainName(std::string_view text);

struct TextLine {
  std::string_view text;  // Trimmed, without its comment.
  int number = 0;
};

// The lines of clean text, blank ones included, but for those that are only a comment (`#`, `//`),
// a code fence, or a rule such as `-----`.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  std::optional<TextLine> Next();

  // For a reader that is short of cards: throws if a comment so far, such as "## 2C 5D", may have
  // been a mark for unseen cards.
  void RefuseDoubtfulComment() const;

 private:
  std::string_view rest_;
  TextLine doubtful_;
  int number_ = 0;
};

// What lies between spaces, commas, semicolons, bars, brackets and quotes.
class Words {
 public:
  explicit Words(std::string_view text) : rest_(text) {}

  std::optional<std::string_view> Next();
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

inline bool HasWords(std::string_view text) { return Words(text).Next().has_value(); }

// "[]", which is no word, but which some programs print for a card's back.
bool HasEmptyBrackets(std::string_view text);

// The text with "??" for each "[]" and "##" that could stand for a card.
std::string WithPlainUnseenMarks(std::string_view text);

// The refusal of a mark that may stand for any number of unseen cards.
InputError UncountedCards(int line, std::string_view mark);

inline bool IsNoCard(std::string_view word) { return word == "-" || word == "--"; }

struct KeyedLine {
  std::string key;  // A PlainName.
  std::string_view value;
  bool marked = false;  // By ":" or "=". Otherwise the key is merely the first word.
};

KeyedLine SplitKey(std::string_view line);

// Whether `key` is a slip of the fingers away from one of `keys`.
bool IsNearKey(std::string_view key, std::span<const std::string> keys);

// Whether a line opens as prose, holds no card with a suit, and has no more numbers and ranks than
// other words: "Golf deal 1", but not "J 5 Kng A 4" or "JD5HKH".
bool IsTitle(std::string_view line);

inline constexpr int kMostTitles = 100;

// Collects the titles that a reader passes over, for one note on them. Throws past kMostTitles.
class SkippedTitles {
 public:
  void Add(const TextLine& line);
  void Note(std::vector<std::string>& notes) const;

 private:
  TextLine first_;
  int count_ = 0;
};

}  // namespace dealproof
