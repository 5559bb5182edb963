#include "games/formats/board_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

namespace dealproof {
namespace {

const std::vector<std::string>& BoardKeys() {
  static const std::vector<std::string> keys = {"talon", "stock",  "foundations", "foundation",
                                                "hole",  "founds", "waste"};
  return keys;
}

bool IsStockKey(std::string_view key) { return key == "talon" || key == "stock"; }
bool IsNoCard(std::string_view word) { return word == "-" || word == "--"; }

// Skipping "Wrap: yes" as a title would answer for another game.
bool StatesRule(const KeyedLine& line) {
  static constexpr std::array<std::string_view, 7> kRules = {
      "preset", "rules", "ranks", "decks", "wrap", "dead king", "draw"};
  return line.marked && std::ranges::count(kRules, line.key) > 0;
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

bool IsOneCard(const BoardRow& row) { return row.cards.size() == 1 && row.cards[0]; }

class BoardScanner {
 public:
  BoardScanner(const Draft& given, const InstanceLimits& limits) : given_(given), reader_(limits) {}

  BoardLines Scan(std::string_view text) && {
    for (Lines lines(text); const auto line = lines.Next();) {
      if (line->text == "[END BOARD]") {
        NoteTheRest(lines, line->number);
        break;
      }
      Take(*line);
    }
    if (board_.rows.empty()) {
      throw InputError("", started() ? "the deal has no tableau" : "there are no cards in it");
    }
    board_.blanks_after = blanks_;
    board_.cards = reader_.cards();
    board_.whole_deck = reader_.WholeDeck(given_);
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
  };

  bool started() const { return board_.has_keys || !board_.rows.empty(); }

  void Take(const TextLine& line) {
    if (!HasWords(line.text)) {
      if (line.text.starts_with("[]")) return TakeRow("", line.number);
      if (line.text.find_first_of("[](){}") == std::string_view::npos) ++blanks_;
      return;
    }
    const KeyedLine keyed = SplitKey(line.text);
    if (IsBoardKey(keyed)) return TakeKey(keyed, line.number);
    if (const std::optional<int> label = ColumnLabel(keyed);
        label || (keyed.marked && keyed.key.empty())) {
      if (label) CheckLabel(*label, line.number);
      board_.marks_columns = true;
      return TakeRow(keyed.value, line.number);
    }
    if (board_.rows.empty() && IsTableauHeading(keyed)) {
      blanks_ = 0;
      return;
    }
    if (StatesRule(keyed)) {
      throw LineError(line.number, "this text holds no rules; give them by --preset and flags");
    }
    const bool near_key = keyed.marked && IsNearKey(keyed.key, BoardKeys());
    if (!started() && !near_key && IsTitle(line.text)) {
      titles_.Add(line);
      if (HoldsRank(line.text)) title_with_rank_ = line;
      return;
    }
    if (keyed.marked) {
      const std::vector<std::string> usual = {"Talon", "Foundations"};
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
    key = {line, !HasWords(keyed.value)};
    board_.has_keys = true;
    blanks_ = 0;
    std::vector<TypedCard> cards;
    int entries = 0;
    for (Words words(keyed.value); const auto word = words.Next(); ++entries) {
      if (!IsNoCard(*word)) cards.push_back(reader_.Read(*word, line));
    }
    if (entries > 1 && !is_stock) {
      throw LineError(line, "there is one foundation; give only its top card, or '-' for none");
    }
    if (entries > 1 && std::ssize(cards) < entries) throw LineError(line, "the stock has a gap");
    if (is_stock) {
      board_.typed.stock = std::move(cards);
      return;
    }
    board_.typed.foundation_stated = !key.bare;
    if (!cards.empty()) board_.typed.foundation = cards[0];
  }

  void TakeRow(std::string_view text, int line) {
    BoardRow row = {.line = line, .blanks_before = started() ? blanks_ : 0};
    blanks_ = 0;
    reader_.CountPlace(line);
    for (Words words(text); const auto word = words.Next();) {
      if (!IsNoCard(*word)) {
        row.cards.emplace_back(reader_.Read(*word, line));
        continue;
      }
      if (!row.cards.empty()) reader_.CountPlace(line);
      row.cards.emplace_back();
    }
    board_.rows.push_back(std::move(row));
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
    if (title_with_rank_ && reader_.some_lack_suits() && board_.partial()) {
      throw LineError(title_with_rank_->number,
                      Quoted(title_with_rank_->text) +
                          " could be a title or mistyped cards; start a title with #");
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
    const Preset& preset = FindPreset(given_.preset.empty() ? "golf" : given_.preset);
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
  int blanks_ = 0;
  int labels_ = 0;
  int first_label_ = 1;
  SkippedTitles titles_;
  std::optional<TextLine> title_with_rank_;
};

}  // namespace

bool IsBoardKey(const KeyedLine& line) {
  return std::ranges::count(BoardKeys(), line.key) > 0 && (line.marked || !IsTitle(line.value));
}

BoardLines ScanBoard(std::string_view text, const Draft& given, const InstanceLimits& limits) {
  return BoardScanner(given, limits).Scan(text);
}

}  // namespace dealproof
