// Black Hole as the data of a constraint model: one array of 51 numbers, three to a column, with
// the exposed card first.

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "games/formats/readers.h"

namespace dealproof {
namespace {

constexpr int kDataColumns = 17;
constexpr int kDataRows = 3;
constexpr int kDataCards = kDataColumns * kDataRows;

// How a model names the array and numbers the cards.
struct Dialect {
  std::string_view name;
  int ace_of_spades;
  std::array<Suit, kSuits> suits;
};
constexpr Dialect kMiniZincDialect = {
    "layout", 1, {Suit::kSpades, Suit::kClubs, Suit::kHearts, Suit::kDiamonds}};
constexpr Dialect kCspLibDialect = {
    "initialStacks", 0, {Suit::kSpades, Suit::kHearts, Suit::kClubs, Suit::kDiamonds}};

// Names, numbers and ranges, and single marks. Comments of either language are passed over.
class DataTokens {
 public:
  explicit DataTokens(std::string_view text) : rest_(text) {}

  int line() const { return line_; }

  // Empty at the end.
  std::string_view Next() {
    SkipBlank();
    const auto in_word = [](char byte) {
      return absl::ascii_isalnum(byte) || byte == '_' || byte == '.' || (byte & 0x80) != 0;
    };
    const size_t length = std::ranges::find_if_not(rest_, in_word) - rest_.begin();
    const std::string_view token = rest_.substr(0, std::max<size_t>(length, 1));
    rest_.remove_prefix(token.size());
    return token;
  }

 private:
  void SkipBlank() {
    while (!rest_.empty()) {
      size_t length = 1;
      if (rest_.starts_with("/*")) {
        length = std::min(rest_.find("*/", 2), rest_.size() - 2) + 2;
      } else if (rest_[0] == '%' || rest_[0] == '$' || rest_[0] == '#' || rest_.starts_with("//") ||
                 rest_.starts_with("```")) {
        length = std::min(rest_.find('\n'), rest_.size());
      } else if (!absl::ascii_isspace(rest_[0])) {
        return;
      }
      if (length < rest_.size()) line_ += std::ranges::count(rest_.substr(0, length), '\n');
      rest_.remove_prefix(length);
    }
  }

  std::string_view rest_;
  int line_ = 1;
};

class DataReader {
 public:
  DataReader(std::string_view text, const Dialect& dialect) : tokens_(text), dialect_(dialect) {}

  TypedGolf Read() && {
    FindName();
    CheckDeclaration();
    ReadArray();
    CheckNothingFollows();
    TypedGolf typed = {.preset = "black-hole",
                       .foundation = TypedCard{{1, Suit::kSpades}, cards_[0].line},
                       .foundation_stated = true};
    for (int first = 0; first < kDataCards; first += kDataRows) {
      typed.columns.push_back({cards_[first + 2], cards_[first + 1], cards_[first]});
    }
    return typed;
  }

 private:
  [[noreturn]] void Refuse(std::string cause) const {
    throw LineError(tokens_.line(), std::move(cause));
  }

  std::string_view NextInArray() {
    const std::string_view token = tokens_.Next();
    if (token.empty()) Refuse(fmt::format("the text ends before '{}' does", dialect_.name));
    return token;
  }

  void FindName() {
    bool named = false;
    for (std::string_view token = tokens_.Next(); !token.empty(); token = tokens_.Next()) {
      if (named && (token == "=" || PlainName(token) == "be")) return;
      named = token.size() == dialect_.name.size() && PlainName(token) == PlainName(dialect_.name);
    }
    throw InputError("", fmt::format("there is no '{} = ...' in it", dialect_.name));
  }

  void CheckDeclaration() {
    constexpr size_t kLongest = 40;
    std::string declared;
    for (std::string_view token = NextInArray(); token != "["; token = NextInArray()) {
      if (declared.size() < kLongest) declared += token.substr(0, kLongest);
    }
    absl::AsciiStrToLower(&declared);
    if (declared.empty() || declared == "array2d(1..17,1..3,") return;
    Refuse(fmt::format("'{}' must be 17 columns of 3, not {}", dialect_.name, Quoted(declared)));
  }

  void ReadArray() {
    bool in_domain = false;  // Essence may close an array with its index: "; int(0..50)]".
    for (int depth = 1; depth > 0;) {
      const std::string_view token = NextInArray();
      if (token == "[" || token == "]" || token == "|") {
        depth += token == "[" ? 1 : token == "]" ? -1 : 0;
        in_domain = false;
        EndRow();
      } else if (token == "int") {
        in_domain = true;
      } else if (!in_domain && token != "," && token != ";") {
        TakeCard(token);
      }
    }
    if (cards_.size() != kDataCards) {
      Refuse(fmt::format("'{}' has {} cards, not {}{}", dialect_.name, cards_.size(), kDataCards,
                         Missing()));
    }
  }

  // Brackets and bars may mark off the columns, but nothing else.
  void EndRow() {
    const size_t length = cards_.size() - std::exchange(row_start_, cards_.size());
    if (length == 0 || length == kDataRows || (length == cards_.size() && length > kDataColumns)) {
      return;
    }
    Refuse(fmt::format("a column has {} cards, not {}", length, kDataRows));
  }

  void TakeCard(std::string_view token) {
    const int index = ParseWhole(token).value_or(-1) - dialect_.ace_of_spades;
    if (index == 0) {
      Refuse(fmt::format(
          "{} is the ace of spades, which starts the foundation; the columns hold "
          "{} to {}",
          dialect_.ace_of_spades, dialect_.ace_of_spades + 1, dialect_.ace_of_spades + kDataCards));
    }
    if (index < 0 || index > kDataCards) {
      Refuse(fmt::format("{} is not a card from {} to {}", Quoted(token),
                         dialect_.ace_of_spades + 1, dialect_.ace_of_spades + kDataCards));
    }
    if (cards_.size() > 2 * kDataCards) Refuse(fmt::format("there are over {} cards", kDataCards));
    if (lines_[index] != 0 && !repeat_) repeat_ = {index, {lines_[index], tokens_.line()}};
    lines_[index] = tokens_.line();
    cards_.push_back(
        {{index % kUsualRanks + 1, dialect_.suits[index / kUsualRanks]}, tokens_.line()});
  }

  std::string Missing() const {
    const int index = std::find(lines_.begin() + 1, lines_.end(), 0) - lines_.begin();
    return index > kDataCards ? "" : fmt::format("; {} is missing", index + dialect_.ace_of_spades);
  }

  void CheckNothingFollows() {
    if (repeat_) {
      throw LineError(repeat_->lines[1],
                      fmt::format("{} appears twice, {}{}", repeat_->index + dialect_.ace_of_spades,
                                  ListOfLines(repeat_->lines), Missing()));
    }
    for (std::string_view token = tokens_.Next(); !token.empty(); token = tokens_.Next()) {
      if (token == ")" || token == ";") continue;
      Refuse(Quoted(token) + " follows the deal; a file holds one deal");
    }
  }

  struct Repeat {
    int index;
    std::array<int, 2> lines;
  };

  DataTokens tokens_;
  Dialect dialect_;
  std::vector<TypedCard> cards_;
  std::array<int, kDataCards + 1> lines_ = {};  // Of each card, counted from the ace of spades.
  std::optional<Repeat> repeat_;
  size_t row_start_ = 0;
};

}  // namespace

std::optional<Format> ConstraintFormatOf(std::string_view line) {
  constexpr size_t kStart = 80;
  DataTokens tokens(line.substr(0, kStart));
  const std::string_view first = tokens.Next();
  if (first.empty() || !absl::ascii_isalpha(first[0])) return std::nullopt;
  const std::string name = PlainName(first);
  const std::string_view second = tokens.Next();
  if (name == "layout" && second == "=") return Format::kMiniZinc;
  if (name == "initialstacks" || (name == "letting" && PlainName(second) == "initialstacks")) {
    return Format::kCspLib;
  }
  return std::nullopt;
}

TypedGolf ReadConstraintData(std::string_view text, Format format) {
  return DataReader(text, format == Format::kMiniZinc ? kMiniZincDialect : kCspLibDialect).Read();
}

}  // namespace dealproof
