#include "games/formats/board_lines.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "games/formats/card_words.h"

namespace dealproof {
namespace {

const std::vector<std::string>& BoardKeys() {
  static const std::vector<std::string> keys = {"talon", "stock",  "foundations", "foundation",
                                                "hole",  "founds", "waste"};
  return keys;
}

bool IsStockKey(std::string_view key) { return key == "talon" || key == "stock"; }

// Skipping "Wrap: yes" as a title would answer for another game.
bool StatesRule(const KeyedLine& line) {
  const auto is_key = [&](const Rule<GolfOptions>& rule) {
    return rule.number.value && PlainName(rule.name) == line.key;
  };
  return line.marked && (line.key == "preset" || line.key == "rules" ||
                         std::ranges::any_of(RuleTable<GolfOptions>(), is_key));
}

// The line that only announces the columns.
bool IsTableauHeading(const KeyedLine& line) {
  return (line.key == "tableau" || line.key == "columns" || line.key == "piles") &&
         !HasWords(line.value);
}

// The 3 of "Column 3: ..." and of "3: ...".
std::optional<int> ColumnLabel(const KeyedLine& line) {
  if (!line.marked) return std::nullopt;
  std::string_view label = line.key;
  for (const std::string_view word : {"column", "col", "pile", "stack", "row"}) {
    if (label.starts_with(word)) label.remove_prefix(word.size());
  }
  return ParseWhole(Trimmed(label));
}

bool HoldsRank(std::string_view line) {
  for (Words words(line); const auto word = words.Next();) {
    if (ParseCard(*word).value_or(Card{kUsualRanks + 1}).rank <= kUsualRanks) return true;
  }
  return false;
}

// Whether a text spells its cards as ranks with nothing between them. Only then is "578" three.
bool HasRunsOfRanks(std::string_view text) {
  int words_left = 1000;
  bool runs = false;
  for (Lines lines(text); const auto line = lines.Next();) {
    if (IsTitle(line->text) && !IsBoardKey(SplitKey(line->text))) continue;
    for (Words words(line->text); const auto word = words.Next();) {
      if (--words_left == 0) return runs;
      const Card card = ParseTypedCard(*word).value_or(Card());
      if (card == kWildCard) continue;  // Among runs, these two letters are a jack and a king.
      if (card.suit != Suit::kNone) return false;
      runs = runs || (!IsDigits(*word) && !SplitRanks(*word).empty());
    }
  }
  return runs;
}

// "Draw pile: 16" is no title.
bool MayStateStock(std::string_view line) {
  bool names = false;
  bool counts = false;
  for (Words words(line); const auto word = words.Next();) {
    const std::string name = PlainName(*word);
    names = names || name == "deck" || name == "pile" || name == "reserve" || IsStockKey(name);
    counts = counts || IsDigits(name) || IsUnseenMark(*word);
  }
  return names && counts;
}

bool IsOneCard(const BoardRow& row) { return row.cards.size() == 1 && row.cards[0]; }

class BoardScanner {
 public:
  BoardScanner(const Draft& given, CardReader reader) : given_(given), reader_(reader) {}

  BoardLines Scan(std::string_view text) && {
    runs_of_ranks_ = HasRunsOfRanks(text);
    Lines lines(text);
    while (const auto line = lines.Next()) {
      if (line->text == "[END BOARD]") {
        NoteTheRest(lines, line->number);
        break;
      }
      Take(*line);
    }
    board_.cards = reader_.cards() - static_cast<int>(board_.typed.gone.size());
    board_.whole_deck = reader_.WholeDeck(given_);
    if (board_.partial() && !LeavesOutAce()) lines.RefuseDoubtfulComment();
    if (board_.rows.empty()) {
      throw InputError("", started() ? "the deal has no tableau" : "there are no cards in it");
    }
    board_.blanks_after = blanks_;
    board_.typed.has_our_keys = foundation_.ours && (stock_.ours || stock_.line == 0);
    reader_.Finish(given_, board_.typed);
    CheckCounts();
    CheckTitles();
    TakeFoundationBelowItsKey();
    TakeStockBelowItsKey();
    return std::move(board_);
  }

 private:
  // Where the line of the stock or the foundation is.
  struct Key {
    int line = 0;
    bool bare = false;  // Neither a card nor "-" follows it.
    bool ours = false;  // It is spelled as we write it.
  };

  // A bare number that opens a line, and so could count the cards that follow.
  struct Number {
    TypedCard read;
    bool alone = false;
  };

  // Black Hole's columns alone are a whole deal.
  bool LeavesOutAce() const {
    return !board_.has_keys && board_.cards + 1 == board_.whole_deck &&
           std::cmp_equal(board_.rows.size(), FindGolfPreset("black-hole").columns);
  }

  // Among ranks with nothing between them, JK is these two unless the deck has wild cards.
  void CheckJackAndKing(std::string_view run, int line) {
    if (absl::AsciiStrToUpper(std::string(run)).find("JK") == std::string::npos) return;
    if (given_.golf().wilds.value_or(FindGolfPreset(given_.preset).rules.wilds) > 0) {
      throw LineError(
          line, "JK could be a wild card, or a jack and a king; put spaces between the cards");
    }
    if (ParseCard(run) != kWildCard) return;
    board_.typed.warnings.push_back(fmt::format(
        "read JK in line {} as a jack and a king, since other ranks have no spaces between them",
        line));
  }

  // The cards of a word, which may hold several with nothing between them, or count unseen ones.
  std::vector<TypedCard> CardsOf(std::string_view word, Words& rest, int line) {
    if (const std::optional<int> count = UnseenCount(word, Words(rest).Next().value_or(""))) {
      const std::string_view mark = *rest.Next();
      std::vector<TypedCard> cards;
      while (std::ssize(cards) < *count) cards.push_back(reader_.ReadUnseen(mark, line));
      return cards;
    }
    std::vector<std::string_view> pieces;
    if (runs_of_ranks_) pieces = SplitRanks(word);
    if (!pieces.empty()) CheckJackAndKing(word, line);
    if (pieces.empty() && !ParseTypedCard(word)) pieces = SplitSuitedCards(word);
    if (pieces.empty()) return {reader_.Read(word, line)};
    std::vector<TypedCard> cards(pieces.size());
    std::ranges::transform(pieces, cards.begin(),
                           [&](auto piece) { return reader_.Read(piece, line); });
    return cards;
  }

  void NoteNumber(std::string_view text, int line) {
    Words words(text);
    const std::string_view first = words.Next().value_or("");
    const int number = ParseWhole(first).value_or(0);
    const bool alone = !HasWords(words.rest());
    if (number == 0 || (runs_of_ranks_ && !alone) || UnseenCount(first, words.Next().value_or("")))
      return;
    numbers_.push_back({{{number}, line}, alone});
  }

  // A number is a card only if the deck is whole with it, or if it looks like the other cards.
  void CheckCounts() const {
    if (board_.cards == board_.whole_deck) return;
    const bool suited = 2 * reader_.suitless() < board_.cards;
    for (const bool alone : {true, false}) {
      for (const Number& number : numbers_) {
        const int rank = number.read.card.rank;
        const bool odd = suited || (rank > kUsualRanks && !given_.golf().ranks) ||
                         (alone && number.read.line == stock_.line);
        if (!odd || number.alone != alone) continue;
        throw LineError(
            number.read.line,
            fmt::format("{0} could be a count of cards, but a verdict needs every card; if it is a "
                        "card, give it a suit, and for 'advise' write '{0} unseen'",
                        rank));
      }
    }
  }

  bool started() const { return board_.has_keys || !board_.rows.empty(); }

  void Take(const TextLine& line) {
    if (line.text.starts_with("--- Tableau Piles")) {
      throw LineError(line.number,
                      "this is the board that Solvitaire prints, whose order differs "
                      "from its JSON; give the deal as Solvitaire's JSON");
    }
    if (HasEmptyBrackets(line.text)) {
      // Alone it is an empty column, since a column's only card lies face up.
      if (HasWords(line.text) || std::ranges::count(line.text, '[') > 1) {
        throw UnseenCard(fmt::format("line {}", line.number), "[]");
      }
      return TakeRow("", line.number);
    }
    if (!HasWords(line.text)) {
      if (line.text.find_first_of("[](){}") == std::string_view::npos) ++blanks_;
      return;
    }
    const KeyedLine keyed = SplitKey(line.text);
    if (IsBoardKey(keyed)) return TakeKey(keyed, line.number);
    if (keyed.key == "gone" && (keyed.marked || !IsTitle(keyed.value)))
      return TakeGone(keyed.value, line.number);
    if (const std::optional<int> label = ColumnLabel(keyed);
        label || (keyed.marked && keyed.key.empty())) {
      if (label) CheckLabel(*label, line.number);
      board_.marks_columns = true;
      board_.names_columns |= keyed.key.empty() || keyed.key.starts_with("col");
      board_.labels_rows |= keyed.key.starts_with("row");
      return TakeRow(keyed.value, line.number);
    }
    if (board_.rows.empty() && IsTableauHeading(keyed)) {
      board_.names_columns = keyed.key == "columns";
      blanks_ = 0;
      return;
    }
    if (StatesRule(keyed)) {
      throw LineError(line.number, "this text holds no rules; give them by --preset and flags");
    }
    const bool near_key = keyed.marked && IsNearKey(keyed.key, BoardKeys());
    if (!started() && !near_key && IsTitle(line.text)) {
      titles_.Add(line);
      if (MayStateStock(line.text)) title_with_stock_ = line;
      if (HoldsRank(line.text)) title_with_rank_ = line;
      return;
    }
    if (keyed.marked) {
      const std::vector<std::string> usual = {"Talon", "Foundations", "Gone"};
      throw LineError(line.number, UnknownName("key", keyed.key, usual));
    }
    TakeRow(line.text, line.number);
  }

  void TakeKey(const KeyedLine& keyed, int line) {
    const bool is_stock = IsStockKey(keyed.key);
    const std::string_view name = is_stock ? "stock" : "foundation";
    Key& key = is_stock ? stock_ : foundation_;
    if (key.line != 0) {
      throw LineError(
          line, fmt::format("the {} is given twice, lines {} and {}; a file holds one deal", name,
                            key.line, line));
    }
    key = {line, !HasWords(keyed.value), keyed.key == "talon" || keyed.key == "foundations"};
    if (is_stock) NoteNumber(keyed.value, line);
    board_.has_keys = true;
    blanks_ = 0;
    std::vector<TypedCard> cards;
    int gaps = 0;
    for (Words words(keyed.value); const auto word = words.Next();) {
      if (IsNoCard(*word)) {
        ++gaps;
      } else {
        std::ranges::copy(CardsOf(*word, words, line), std::back_inserter(cards));
      }
    }
    const int64_t entries = std::ssize(cards) + gaps;
    if (entries > 1 && !is_stock) {
      throw LineError(line, "there is one foundation; give only its top card, or '-' for none");
    }
    if (entries > 1 && gaps > 0) throw LineError(line, "the stock has a gap");
    if (is_stock) {
      board_.typed.stock = std::move(cards);
      return;
    }
    board_.typed.foundation_stated = !key.bare;
    if (!cards.empty()) board_.typed.foundation = cards[0];
  }

  void TakeGone(std::string_view text, int line) {
    blanks_ = 0;
    for (Words words(text); const auto word = words.Next();) {
      if (IsNoCard(*word)) continue;
      std::ranges::copy(CardsOf(*word, words, line), std::back_inserter(board_.typed.gone));
    }
  }

  void TakeRow(std::string_view text, int line) {
    BoardRow row = {.line = line, .blanks_before = started() ? blanks_ : 0};
    blanks_ = 0;
    reader_.CountPlace(line);
    NoteNumber(text, line);
    std::vector<size_t> word_ends;
    int runs = 0;
    for (Words words(text); const auto word = words.Next(); word_ends.push_back(row.cards.size())) {
      if (IsNoCard(*word)) {
        if (!row.cards.empty()) reader_.CountPlace(line);
        row.cards.emplace_back();
        continue;
      }
      const std::vector<TypedCard> cards = CardsOf(*word, words, line);
      row.cards.insert(row.cards.end(), cards.begin(), cards.end());
      runs += cards.size() > 1 && cards[0].card != kUnseenCard ? 1 : 0;
    }
    if (runs < 2) return board_.rows.push_back(std::move(row));
    // Where nothing parts the cards, a space does what a line's end does otherwise.
    size_t start = 0;
    for (const size_t end : word_ends) {
      board_.rows.push_back({{row.cards.begin() + start, row.cards.begin() + end},
                             line,
                             std::exchange(row.blanks_before, 0)});
      start = end;
    }
  }

  // Moves name columns by their place, so labels must agree with it. They may count from 0.
  void CheckLabel(int label, int line) {
    if (board_.rows.empty() && label == 0) first_label_ = 0;
    if (std::cmp_not_equal(labels_++, board_.rows.size())) {
      throw LineError(line, "this column has a number as its label, but not all above it do");
    }
    const int expected = first_label_ + static_cast<int>(board_.rows.size());
    if (label == expected) return;
    throw LineError(line, fmt::format("this is column {}, but its label says {}", expected, label));
  }

  void NoteTheRest(Lines lines, int end) {
    while (const auto line = lines.Next()) {
      if (line->text.empty()) continue;
      board_.typed.notes.push_back(fmt::format("read the first board, which ends on line {}", end));
      return;
    }
  }

  // Among cards without suits, and with no whole deck to vouch for them, "Deal 7" could be cards.
  void CheckTitles() {
    if (title_with_rank_ && reader_.suitless() > 0 && board_.partial()) {
      throw LineError(title_with_rank_->number,
                      Quoted(title_with_rank_->text) +
                          " could be a title or mistyped cards; start a title with #");
    }
    if (title_with_stock_ && stock_.line == 0 && board_.partial() && !LeavesOutAce()) {
      throw LineError(title_with_stock_->number,
                      Quoted(title_with_stock_->text) +
                          " could be a title or an unseen stock, and a verdict needs every card; "
                          "start a title with #");
    }
    titles_.Note(board_.typed.notes);
  }

  std::vector<BoardRow>::iterator RowAfter(int line) {
    return std::ranges::upper_bound(board_.rows, line, {}, &BoardRow::line);
  }

  void TakeFoundationBelowItsKey() {
    const auto row = RowAfter(foundation_.line);
    if (!foundation_.bare || row == board_.rows.end() || !IsOneCard(*row)) return;
    if (stock_.line > foundation_.line && stock_.line < row->line) return;
    if (board_.partial() || board_.rows.size() == 1) {
      throw LineError(foundation_.line,
                      "put the foundation's card on this line, or '-' if it is empty");
    }
    board_.typed.foundation = row->cards[0];
    board_.typed.foundation_stated = true;
    board_.rows.erase(row);
  }

  // The rows below the stock's key that can only be more of the stock: those fenced off from the
  // tableau by the other key, those after a tableau, or those above a whole tableau of the preset.
  std::vector<BoardRow>::iterator EndOfStock() {
    std::vector<BoardRow>& rows = board_.rows;
    const auto first = RowAfter(stock_.line);
    const auto fence = foundation_.line > stock_.line ? RowAfter(foundation_.line) : rows.end();
    if (first != rows.begin() || fence != rows.end()) return fence;
    const GolfPreset& preset = FindGolfPreset(given_.preset);
    if (!stock_.bare || board_.partial() || preset.layout != GolfLayout::kColumnsAndStock ||
        std::ssize(rows) <= preset.columns) {
      return first;
    }
    const auto tableau = rows.end() - preset.columns;
    const auto is_whole = [&](const BoardRow& row) { return std::ssize(row.cards) == preset.rows; };
    return std::all_of(tableau, rows.end(), is_whole) && !is_whole(*first) ? tableau : first;
  }

  void TakeStockBelowItsKey() {
    if (stock_.line == 0) return;
    const auto first = RowAfter(stock_.line);
    const auto end = EndOfStock();
    if (first == end) return;
    for (auto row = first; row != end; ++row) {
      for (const std::optional<TypedCard>& card : row->cards) {
        if (!card) throw LineError(row->line, "the stock has a gap");
        board_.typed.stock.push_back(*card);
      }
    }
    if (!stock_.bare) {
      board_.typed.notes.push_back(fmt::format("read on in the stock to line {}", (end - 1)->line));
    }
    board_.rows.erase(first, end);
  }

  const Draft& given_;
  CardReader reader_;
  BoardLines board_;
  Key stock_;
  Key foundation_;
  std::vector<Number> numbers_;
  bool runs_of_ranks_ = false;
  int blanks_ = 0;
  int labels_ = 0;
  int first_label_ = 1;
  SkippedTitles titles_;
  std::optional<TextLine> title_with_rank_;
  std::optional<TextLine> title_with_stock_;
};

}  // namespace

bool IsBoardKey(const KeyedLine& line) {
  return std::ranges::count(BoardKeys(), line.key) > 0 && (line.marked || !IsTitle(line.value));
}

BoardLines ScanBoard(std::string_view text, const Draft& given, const InstanceLimits& limits,
                     UnseenCards unseen) {
  return BoardScanner(given, CardReader(limits, unseen)).Scan(text);
}

}  // namespace dealproof
