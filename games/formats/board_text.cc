// Board text, whose lines make columns, and the TriPeaks list, whose lines fill the slots.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "games/formats/board_lines.h"
#include "games/formats/line_order.h"
#include "games/formats/readers.h"

namespace dealproof {
namespace {

constexpr int kFewestInAList = 51;  // Black Hole, without its ace.

struct BlankLines {
  int leading = 0;
  int between = 0;
  int trailing = 0;
};

BlankLines CountBlanks(const BoardLines& board) {
  if (board.marks_columns) return {};
  BlankLines blanks = {.leading = board.rows[0].blanks_before, .trailing = board.blanks_after};
  for (const BoardRow& row : std::span(board.rows).subspan(1)) blanks.between += row.blanks_before;
  return blanks;
}

bool IsDoubleSpaced(const BoardLines& board) {
  return board.rows.size() > 1 &&
         std::ranges::all_of(std::span(board.rows).subspan(1), &BoardRow::blanks_before);
}

// In mid-game the blank lines count towards the shape, if the result could have come from it.
const GolfPreset* PresetOfBoard(const BoardLines& board) {
  const bool has_stock = !board.typed.stock.empty();
  const GolfPreset* plain = PresetOfShape(board.rows.size(), has_stock);
  if (has_stock || !board.partial() || IsDoubleSpaced(board)) return plain;
  const BlankLines blanks = CountBlanks(board);
  const size_t inner = board.rows.size() + blanks.leading + blanks.between;
  for (const size_t columns : {inner + blanks.trailing, inner}) {
    const GolfPreset* preset = PresetOfShape(columns, false);
    const auto fits = [&](const BoardRow& row) { return std::ssize(row.cards) <= preset->rows; };
    if (preset && std::ranges::all_of(board.rows, fits)) return preset;
  }
  return plain;
}

// The blank lines that are empty columns, when `wanted` more columns would make up the preset's.
// An empty column changes no verdict, only the numbers of the columns after it.
BlankLines EmptyColumns(const BoardLines& board, int wanted) {
  const BlankLines blanks = CountBlanks(board);
  if (!board.partial() || blanks.between > wanted) return {};
  BlankLines empty = {.leading = std::min(blanks.leading, wanted - blanks.between),
                      .between = blanks.between};
  const int rest = wanted - empty.leading - empty.between;
  if (blanks.trailing >= rest) empty.trailing = rest;
  return empty;
}

std::vector<TypedCard> ColumnOf(const BoardRow& row) {
  std::vector<TypedCard> column;
  for (const std::optional<TypedCard>& card : row.cards) {
    if (card) column.push_back(*card);
  }
  if (column.size() < row.cards.size() && row.cards.size() > 1) {
    throw LineError(row.line,
                    "'-' stands alone for an empty column, never among its cards; "
                    "give --tableau rows if the lines are rows");
  }
  return column;
}

// A deck's worth of cards with no keys is a tableau alone only in a game that has no stock.
bool IsBareList(const BoardLines& board, const GolfPreset* preset) {
  if (board.has_keys || board.cards < kFewestInAList) return false;
  const bool has_columns = board.rows.size() > 1 && std::ssize(board.rows) < board.cards;
  return !preset || preset->has_stock() || !has_columns;
}

// The preset, with the shape that the flags give it.
GolfPreset Shaped(GolfPreset preset, const GolfOptions& options, const InstanceLimits& limits) {
  if (preset.has_slots()) return preset;
  preset.columns = std::clamp(options.columns.value_or(preset.columns), 1, limits.cards);
  preset.rows = std::clamp(options.rows.value_or(preset.rows), 1, limits.cards);
  return preset;
}

// The preset whose slots the lines fill; null if they make columns.
const GolfPreset* SlotPreset(const BoardLines& board, Format format, const Draft& given,
                             const TextOrder& order) {
  if (format == Format::kBoard || order.tableau == TableauOrder::kColumns) return nullptr;
  if (!given.preset.empty()) {
    const GolfPreset& preset = FindGolfPreset(given.preset);
    if (preset.has_slots() || format != Format::kTriPeaks)
      return preset.has_slots() ? &preset : nullptr;
    throw InputError("preset", fmt::format("'{}' has no slots; a TriPeaks list needs the preset "
                                           "tripeaks or escalator",
                                           preset.name));
  }
  const GolfPreset* peaks = PresetOfPeaks(board);
  if (format == Format::kTriPeaks) return peaks ? peaks : &FindGolfPreset("tripeaks");
  if (board.names_columns) return nullptr;
  if (!peaks || !board.typed.has_our_keys) return peaks;
  throw InputError("", fmt::format("the lines could be the rows of {0}, or columns; give --preset "
                                   "{0}, or --tableau columns",
                                   peaks->name));
}

// A card that is still covered cannot have been played, so its dash may stand for a card's back.
void CheckPlayedSlots(TypedGolf& typed, const GolfPreset& preset) {
  const std::vector<GolfSlot> slots = EmptySlots(preset.layout);
  for (size_t s = 0; s < slots.size(); ++s) {
    const auto holds_card = [&](int number) { return typed.slots[number - 1].has_value(); };
    if (typed.slots[s] || std::ranges::none_of(slots[s].covered_by, holds_card)) continue;
    const std::string doubt = fmt::format(
        "slot {} is still covered, but '-' says that it was played; a verdict needs every card",
        s + 1);
    if (!typed.has_our_keys) throw InputError("", doubt);
    return typed.warnings.push_back(doubt);
  }
}

void FillSlots(BoardLines& board, const GolfPreset& preset, const TextOrder& order) {
  if (!board.has_keys) SplitList(board, preset, order);
  OrderSlots(board, preset, order);
  board.typed.preset = preset.name;
  for (const BoardRow& row : board.rows) {
    board.typed.slots.insert(board.typed.slots.end(), row.cards.begin(), row.cards.end());
  }
  CheckPlayedSlots(board.typed, preset);
}

void FillColumns(BoardLines& board, const Draft& given, const InstanceLimits& limits,
                 const TextOrder& order) {
  const bool named = !given.preset.empty();
  const GolfPreset* preset = named ? &FindGolfPreset(given.preset) : PresetOfBoard(board);
  const GolfPreset shape = Shaped(preset ? *preset : FindGolfPreset(""), given.golf(), limits);
  if (IsBareList(board, preset) && named && order.tableau && !shape.has_slots()) {
    SplitList(board, shape, order);
  } else if (IsBareList(board, preset) && (named || !order.tableau)) {
    throw InputError("", fmt::format("these {} cards have no 'Talon:' or 'Foundations:' line; add "
                                     "those, with a line for each column, or give --preset, and "
                                     "--tableau unless it is tripeaks or escalator",
                                     board.cards));
  }
  if (!shape.has_slots() && (preset || order.tableau)) OrderColumns(board, shape, named, order);
  if (!named) preset = PresetOfBoard(board);
  const int usual = preset ? Shaped(*preset, given.golf(), limits).columns : 0;
  const BlankLines empty =
      EmptyColumns(board, std::max(0, usual - static_cast<int>(board.rows.size())));

  TypedGolf& typed = board.typed;
  if (preset) typed.preset = preset->name;
  typed.columns.resize(empty.leading);
  for (const BoardRow& row : board.rows) {
    if (empty.between > 0 && &row != board.rows.data()) {
      typed.columns.resize(typed.columns.size() + row.blanks_before);
    }
    typed.columns.push_back(ColumnOf(row));
  }
  typed.columns.resize(typed.columns.size() + empty.trailing);
  if (const size_t added = typed.columns.size() - board.rows.size(); added > 0) {
    typed.notes.push_back(added == 1 ? "read 1 blank line as an empty column"
                                     : fmt::format("read {} blank lines as empty columns", added));
  }
}

std::string Spelled(std::span<const Card> cards) {
  std::string text;
  for (const Card card : cards) text += (text.empty() ? "" : " ") + ToString(card);
  return text;
}

std::string SpelledAt(Spot spot, Card card, const GolfCards& cards) {
  const bool face_down = cards.face_down && cards.face_down->contains(spot);
  return face_down ? fmt::format("<{}>", ToString(card)) : ToString(card);
}

std::string KeyLines(const GolfCards& cards) {
  return fmt::format("{}{}Foundations: {}\n",
                     cards.gone.empty() ? "" : "Gone: " + Spelled(cards.gone) + "\n",
                     cards.stock.empty() ? "" : "Talon: " + Spelled(cards.stock) + "\n",
                     cards.foundation ? ToString(*cards.foundation) : "-");
}

// The slots as they lie on the table: each is midway between the two that cover it.
std::string SlotRows(const GolfCards& cards) {
  const std::vector<GolfSlot>& slots = cards.slots;
  constexpr int kSlotWidth = 4;
  const int count = static_cast<int>(slots.size());
  const auto exposed = std::ranges::count_if(slots, [](auto& s) { return s.covered_by.empty(); });
  std::vector<int> indent(count);
  for (int s = count - 1; s >= 0; --s) {
    indent[s] = slots[s].covered_by.empty()
                    ? (s - (count - exposed)) * kSlotWidth
                    : indent[std::ranges::min(slots[s].covered_by) - 1] + kSlotWidth / 2;
  }
  std::string text;
  std::string row;
  for (int s = 0; s < count; ++s) {
    row.resize(std::max<size_t>(indent[s], row.empty() ? 0 : row.size() + 1), ' ');
    row += slots[s].card ? SpelledAt({s + 1}, *slots[s].card, cards) : "--";
    if (s + 1 == count || indent[s + 1] <= indent[s]) text += std::exchange(row, "") + "\n";
  }
  return text;
}

}  // namespace

TypedGolf ReadBoard(std::string_view text, Format format, const Draft& given,
                    const InstanceLimits& limits, const TextOrder& order, UnseenCards unseen) {
  BoardLines board = ScanBoard(text, given, limits, unseen);
  if (board.has_keys && order.stock_at_start) {
    throw InputError("order.stock_at",
                     "applies only to a list with no 'Talon:' or 'Foundations:' line");
  }
  if (const GolfPreset* preset = SlotPreset(board, format, given, order)) {
    FillSlots(board, *preset, order);
  } else {
    board.names_columns |= format == Format::kBoard && PresetOfPeaks(board);
    FillColumns(board, given, limits, order);
  }
  if (order.stock_top_last.value_or(false)) std::ranges::reverse(board.typed.stock);
  return std::move(board.typed);
}

std::string WriteBoard(const GolfCards& cards) {
  BoardLines lines = {.has_keys = true};
  for (const std::vector<Card>& column : cards.columns)
    lines.rows.emplace_back().cards.resize(column.size());
  const std::string mark = PresetOfPeaks(lines) ? ": " : "";  // These are columns all the same.
  std::string text = KeyLines(cards);
  for (int c = 0; c < std::ssize(cards.columns); ++c) {
    text += cards.columns[c].empty() ? ":" : mark;
    for (int i = 0; i < std::ssize(cards.columns[c]); ++i) {
      text += (i > 0 ? " " : "") + SpelledAt({c + 1, i}, cards.columns[c][i], cards);
    }
    text += '\n';
  }
  return text;
}

std::string WriteTriPeaks(const GolfInstance& instance) {
  const GolfCards& cards = instance.cards();
  const GolfRules& rules = instance.rules();
  const bool is_list = cards.foundation && instance.size() == std::ssize(cards.slots) &&
                       instance.card_count() == rules.deck_size();
  if (!is_list) return KeyLines(cards) + SlotRows(cards);
  return fmt::format("{}{}\n{}\n", SlotRows(cards), ToString(*cards.foundation),
                     Spelled(cards.stock));
}

const GolfPreset* PresetOfSlots(const std::vector<GolfSlot>& slots) {
  const auto same_covers = [](const GolfSlot& a, const GolfSlot& b) {
    return std::ranges::is_permutation(a.covered_by, b.covered_by);
  };
  for (const GolfPreset& preset : GolfPresets()) {
    if (!slots.empty() && std::ranges::equal(EmptySlots(preset.layout), slots, same_covers)) {
      return &preset;
    }
  }
  return nullptr;
}

}  // namespace dealproof
