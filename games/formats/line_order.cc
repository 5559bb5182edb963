#include "games/formats/line_order.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace dealproof {
namespace {

using enum TableauOrder;
using Lengths = std::vector<int>;

// How a preset's tableau looks when it is typed in one order.
struct KnownShape {
  const GolfPreset* preset;
  TableauOrder order;
  Lengths lengths;
};

// The usual order comes first.
std::vector<KnownShape> ShapesOf(const GolfPreset& preset) {
  const GolfPreset* of = &preset;
  if (preset.layout == GolfLayout::kTriPeaks) {
    return {{of, kRows, {3, 6, 9, 10}}, {of, kRowsFromBottom, {10, 9, 6, 3}}};
  }
  if (preset.layout == GolfLayout::kEscalator) {
    return {{of, kRows, {1, 2, 3, 4, 5, 6, 7}}, {of, kRowsFromBottom, {7, 6, 5, 4, 3, 2, 1}}};
  }
  return {{of, kColumns, Lengths(preset.columns, preset.rows)},
          {of, kRows, Lengths(preset.rows, preset.columns)}};
}

const std::vector<KnownShape>& KnownShapes() {
  static const std::vector<KnownShape> table = [] {
    std::vector<KnownShape> shapes;
    for (const GolfPreset& preset : GolfPresets()) {
      std::ranges::move(ShapesOf(preset), std::back_inserter(shapes));
    }
    return shapes;
  }();
  return table;
}

Lengths LengthsOf(const BoardLines& board) {
  Lengths lengths;
  for (const BoardRow& row : board.rows) lengths.push_back(static_cast<int>(row.cards.size()));
  return lengths;
}

int Total(const Lengths& lengths) { return std::reduce(lengths.begin(), lengths.end()); }

bool Opens(const Lengths& lines, const Lengths& with) {
  return std::ranges::mismatch(lines, with).in2 == with.end();
}

bool Closes(const Lengths& lines, const Lengths& with) {
  return Opens({lines.rbegin(), lines.rend()}, {with.rbegin(), with.rend()});
}

// Whether play could have left these lines of the shape.
bool Within(const Lengths& lines, const Lengths& shape) {
  return lines.size() <= shape.size() &&
         std::equal(lines.begin(), lines.end(), shape.begin(), std::less_equal());
}

// A list that is merely broken into lines says nothing of its order.
bool IsWrapped(const Lengths& lines) {
  return lines.back() <= lines[0] && std::all_of(lines.begin(), lines.end() - 1,
                                                 [&](int length) { return length == lines[0]; });
}

// "5 lines of 7", "lines of 3, 6, 9, 10".
std::string LinesWords(const Lengths& lines) {
  constexpr size_t kMostNamed = 10;
  if (std::ranges::count(lines, lines[0]) == std::ssize(lines)) {
    return fmt::format("{} line{} of {}", lines.size(), lines.size() == 1 ? "" : "s", lines[0]);
  }
  if (lines.size() > kMostNamed) return fmt::format("{} lines of several lengths", lines.size());
  return fmt::format("lines of {}", fmt::join(lines, ", "));
}

std::string_view OrderWords(TableauOrder order) {
  if (order == kColumns) return "column by column";
  return order == kRows ? "row by row from the top" : "row by row from the bottom";
}

// The same cards in lines of these lengths.
void Rebreak(BoardLines& board, const Lengths& lengths) {
  std::vector<BoardRow> rows;
  for (const BoardRow& old : board.rows) {
    for (const std::optional<TypedCard>& card : old.cards) {
      if (rows.empty() || std::ssize(rows.back().cards) == lengths[rows.size() - 1]) {
        rows.push_back({.line = old.line});
      }
      rows.back().cards.push_back(card);
    }
  }
  board.rows = std::move(rows);
}

// Whether the list opens, or closes, with a tableau of the preset: in a known shape or on one line.
template <typename End>
bool HasTableauAt(const End& end, const Lengths& lines, const GolfPreset& preset) {
  return end(lines, {static_cast<int>(preset.tableau())}) ||
         std::ranges::any_of(ShapesOf(preset),
                             [&](auto& shape) { return end(lines, shape.lengths); });
}

// With one card to a line, blank lines may do what line ends do otherwise.
void JoinParagraphs(BoardLines& board, const GolfPreset& preset) {
  Lengths paragraphs;
  for (const BoardRow& row : board.rows) {
    if (row.cards.size() != 1) return;
    if (paragraphs.empty() || row.blanks_before > 0) paragraphs.push_back(0);
    ++paragraphs.back();
  }
  if (HasTableauAt(Opens, paragraphs, preset) || HasTableauAt(Closes, paragraphs, preset))
    Rebreak(board, paragraphs);
}

// Takes `count` cards off one end of the rows, and returns them with the lengths of their lines.
std::pair<std::vector<TypedCard>, Lengths> TakeOff(BoardLines& board, int count, bool at_start) {
  std::vector<TypedCard> taken;
  Lengths lengths;
  const int first = at_start ? 0 : board.cards - count;
  int place = 0;
  for (BoardRow& row : board.rows) {
    const size_t before = taken.size();
    std::vector<std::optional<TypedCard>> kept;
    for (const std::optional<TypedCard>& card : row.cards) {
      const int index = place++ - first;
      index >= 0 && index < count ? taken.push_back(*card) : kept.push_back(card);
    }
    if (taken.size() > before) lengths.push_back(static_cast<int>(taken.size() - before));
    board.cut_in_mid_line |= taken.size() > before && !kept.empty();
    row.cards = std::move(kept);
  }
  std::erase_if(board.rows, [](const BoardRow& row) { return row.cards.empty(); });
  return {std::move(taken), std::move(lengths)};
}

void Transpose(BoardLines& board) {
  std::vector<BoardRow> columns(board.rows[0].cards.size(), {.line = board.rows[0].line});
  for (size_t r = 0; r < board.rows.size(); ++r) {
    const BoardRow& row = board.rows[r];
    if (row.cards.size() != columns.size()) {
      throw LineError(row.line, fmt::format("this row has {} places, but the top row has {}; write "
                                            "'-' where a column has no card",
                                            row.cards.size(), columns.size()));
    }
    for (size_t c = 0; c < columns.size(); ++c) {
      if (!row.cards[c]) continue;
      if (columns[c].cards.size() < r) {
        throw LineError(row.line, fmt::format("column {} has a gap above this card", c + 1));
      }
      columns[c].cards.push_back(row.cards[c]);
    }
  }
  board.rows = std::move(columns);
  board.marks_columns = true;
}

// What else than columns the lines could be, with the flag that says so; or nothing.
std::string OtherReading(const BoardLines& board, const Lengths& lines, const GolfPreset& preset) {
  const std::vector<KnownShape> own = ShapesOf(preset);
  const bool labelled_rows = board.labels_rows && lines != own[0].lengths;
  if (!labelled_rows && Within(lines, own[0].lengths)) return "";
  for (const KnownShape& shape : KnownShapes()) {
    const bool peaks = shape.preset->has_slots() && lines.size() == shape.lengths.size() &&
                       Within(lines, shape.lengths) && !IsWrapped(lines);
    if (peaks) return fmt::format("--preset {} if they are its rows", shape.preset->name);
    if (shape.order == kColumns && lines == shape.lengths && !labelled_rows) return "";
  }
  // A whole deal whose tableau has a preset's cards, but not its lines, has lost or gained line
  // ends.
  const auto resembles = [&](const KnownShape& shape) {
    return board.partial() ? lines == shape.lengths : Total(lines) == Total(shape.lengths);
  };
  const bool rows =
      labelled_rows || resembles(own[1]) || std::ranges::any_of(KnownShapes(), resembles) ||
      (Within(lines, own[1].lengths) && (lines.size() > 1 || lines[0] == preset.columns));
  return rows ? "--tableau rows if they are rows" : "";
}

// The order of a tableau of columns whose text and flags state none.
TableauOrder CountedOrder(BoardLines& board, const GolfPreset& preset, bool named) {
  const Lengths lines = LengthsOf(board);
  const std::string other = board.names_columns ? "" : OtherReading(board, lines, preset);
  if (other.empty()) return kColumns;
  if (board.typed.has_our_keys) {
    board.typed.warnings.push_back(
        fmt::format("read {} as columns, as always with 'Talon:' and 'Foundations:'; give {}",
                    LinesWords(lines), other));
    return kColumns;
  }
  const bool full_rows = std::ssize(lines) <= preset.rows &&
                         std::ranges::count(lines, preset.columns) == std::ssize(lines);
  if (named && full_rows) return kRows;
  throw InputError("", fmt::format("the tableau has {}, which are not the columns of {}; give {}, "
                                   "or --tableau columns",
                                   LinesWords(lines), preset.name, other));
}

}  // namespace

const GolfPreset* PresetOfPeaks(const BoardLines& board) {
  const Lengths lines = LengthsOf(board);
  for (const KnownShape& shape : KnownShapes()) {
    const bool in_list = !board.has_keys && !board.partial() &&
                         (Opens(lines, shape.lengths) || Closes(lines, shape.lengths));
    const bool fits = in_list || lines == shape.lengths;
    if (fits && shape.preset->has_slots()) return shape.preset;
  }
  return nullptr;
}

void SplitList(BoardLines& board, const GolfPreset& preset, const TextOrder& order) {
  JoinParagraphs(board, preset);
  const Lengths lines = LengthsOf(board);
  if (board.cards < Total(lines) || board.cards < preset.tableau() + (preset.has_stock() ? 1 : 0)) {
    throw InputError("", fmt::format("a list needs a whole deck: the {} cards of the tableau, the "
                                     "foundation and the stock; in mid-game, write '-' for a "
                                     "played slot, and 'Foundations:' and 'Talon:' lines",
                                     preset.tableau()));
  }
  TypedGolf& typed = board.typed;
  typed.needs_whole_deck = true;
  const int rest = board.cards - static_cast<int>(preset.tableau());
  if (rest == 0) return;
  const bool opens = HasTableauAt(Opens, lines, preset);
  const bool closes = !opens && HasTableauAt(Closes, lines, preset);
  // Programs that print the stock first differ on which end of it is the top.
  if (closes && preset.has_stock() && !order.stock_at_start && !order.stock_top_last) {
    throw InputError("", fmt::format("{} put the stock before the tableau; give --stock-top first "
                                     "if it starts with the foundation, or --stock-top last if it "
                                     "ends with it",
                                     LinesWords(lines)));
  }
  const bool at_start = order.stock_at_start.value_or(closes);
  auto [cards, lengths] = TakeOff(board, rest, at_start);
  const bool stated = order.stock_at_start.has_value();
  if (board.cut_in_mid_line && !stated && !IsWrapped(lines) && board.cards == board.whole_deck) {
    throw InputError("", fmt::format("{} fit no known order; give --stock-at start or end, and "
                                     "--tableau if the tableau's order is not the usual one",
                                     LinesWords(lines)));
  }
  // A card on a line of its own, beside one line of stock, is the foundation wherever it stands.
  const bool apart = lengths.size() == 2 && !board.cut_in_mid_line;
  const bool last = apart && lengths[0] == 1   ? false
                    : apart && lengths[1] == 1 ? true
                                               : order.stock_top_last.value_or(false);
  typed.foundation = last ? cards.back() : cards.front();
  typed.foundation_stated = true;
  typed.stock.assign(cards.begin() + (last ? 0 : 1), cards.end() - (last ? 1 : 0));
  typed.notes.push_back(fmt::format("read the {} cards as the tableau, and {} as the foundation",
                                    at_start ? "last" : "first", ToString(typed.foundation->card)));
}

void OrderSlots(BoardLines& board, const GolfPreset& preset, const TextOrder& order) {
  JoinParagraphs(board, preset);
  const Lengths lines = LengthsOf(board);
  if (Total(lines) != kPresetSlots) {
    throw InputError("",
                     fmt::format("{} has {} slots, not {}; write '-' for a played slot, or give "
                                 "--tableau columns if the lines are columns",
                                 preset.name, kPresetSlots, Total(lines)));
  }
  const std::vector<KnownShape> own = ShapesOf(preset);
  const auto known = std::ranges::find(KnownShapes(), lines, &KnownShape::lengths);
  const bool fits = known != KnownShapes().end();
  if (fits && known->preset->layout != preset.layout) {
    throw InputError(
        "", fmt::format("{} are the rows of {}, not of {}; give --preset {}", LinesWords(lines),
                        known->preset->name, preset.name, known->preset->name));
  }
  if (fits && order.tableau.value_or(known->order) != known->order) {
    throw InputError("", fmt::format("{} run {}, against --tableau", LinesWords(lines),
                                     OrderWords(known->order)));
  }
  // A list with a card too few or too many is refused for that, which says more.
  const bool miscounted = board.typed.needs_whole_deck && board.cards != board.whole_deck;
  if (!fits && !order.tableau && !IsWrapped(lines) && !miscounted) {
    throw InputError("", fmt::format("the slots are in {}, but {} has {}; give --tableau rows or "
                                     "--tableau rows-from-bottom",
                                     LinesWords(lines), preset.name, LinesWords(own[0].lengths)));
  }
  const TableauOrder taken = fits ? known->order : order.tableau.value_or(kRows);
  if (lines != own[0].lengths) {
    board.typed.notes.push_back(fmt::format("read the slots {}", OrderWords(taken)));
  }
  if (taken != kRowsFromBottom) return;
  Rebreak(board, own[1].lengths);
  std::ranges::reverse(board.rows);
}

void OrderColumns(BoardLines& board, const GolfPreset& preset, bool named, const TextOrder& order) {
  const TableauOrder taken = order.tableau ? *order.tableau : CountedOrder(board, preset, named);
  const Lengths lines = LengthsOf(board);
  const bool flat = board.cut_in_mid_line || lines.size() == 1 || std::ranges::max(lines) == 1;
  if (order.tableau && flat && Total(lines) == preset.tableau() && !board.names_columns) {
    Rebreak(board, ShapesOf(preset)[taken == kColumns ? 0 : 1].lengths);
  }
  if (taken == kColumns) return;
  board.typed.notes.push_back(
      fmt::format("read {} {}, with the bottom row exposed", LinesWords(lines), OrderWords(taken)));
  if (taken == kRowsFromBottom) std::ranges::reverse(board.rows);
  Transpose(board);
}

}  // namespace dealproof
