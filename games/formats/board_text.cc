// Board text, in which each row is a column, and the TriPeaks list, in which rows fill the slots.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "games/formats/board_lines.h"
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
const Preset* PresetOfBoard(const BoardLines& board) {
  const bool has_stock = !board.typed.stock.empty();
  const Preset* plain = PresetOfShape(board.rows.size(), has_stock);
  if (has_stock || !board.partial() || IsDoubleSpaced(board)) return plain;
  const BlankLines blanks = CountBlanks(board);
  const size_t inner = board.rows.size() + blanks.leading + blanks.between;
  for (const size_t columns : {inner + blanks.trailing, inner}) {
    const Preset* preset = PresetOfShape(columns, false);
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
    throw LineError(row.line, "'-' stands alone for an empty column, never among its cards");
  }
  return column;
}

// A deck's worth of cards with no keys is columns only in a game that has no stock.
void RefuseBareList(const BoardLines& board, const Preset* preset) {
  if (board.has_keys || board.cards < kFewestInAList) return;
  const bool has_columns = board.rows.size() > 1 && std::ssize(board.rows) < board.cards;
  if (preset && preset->layout != GolfLayout::kColumnsAndStock && has_columns) return;
  throw InputError(
      "", fmt::format("these {} cards have no 'Talon:' or 'Foundations:' line; add those, with a "
                      "line for each column, or give --preset tripeaks or --preset escalator",
                      board.cards));
}

const Preset& SlotPreset(const Draft& given) {
  const Preset& preset = FindPreset(given.preset.empty() ? "tripeaks" : given.preset);
  if (EmptySlots(preset.layout).empty()) {
    throw InputError("preset", fmt::format("'{}' has no slots; a TriPeaks list needs the preset "
                                           "tripeaks or escalator",
                                           preset.name));
  }
  return preset;
}

// Moves what follows the slots of a plain list to the foundation and the stock.
void SplitList(const BoardLines& board, size_t slots, TypedGolf& typed) {
  if (board.cards < std::ssize(typed.slots) || typed.slots.size() <= slots) {
    throw InputError("", fmt::format("a list needs a whole deck: {} slots, the foundation and the "
                                     "stock; in mid-game, write '-' for a played slot, and "
                                     "'Foundations:' and 'Talon:' lines",
                                     slots));
  }
  typed.foundation = typed.slots[slots];
  typed.foundation_stated = true;
  for (const auto& card : std::span(typed.slots).subspan(slots + 1)) typed.stock.push_back(*card);
  typed.slots.resize(slots);
  typed.needs_whole_deck = true;
}

std::string Spelled(std::span<const Card> cards) {
  std::string text;
  for (const Card card : cards) text += (text.empty() ? "" : " ") + ToString(card);
  return text;
}

std::string KeyLines(const GolfCards& cards) {
  return fmt::format("{}Foundations: {}\n",
                     cards.stock.empty() ? "" : "Talon: " + Spelled(cards.stock) + "\n",
                     cards.foundation ? ToString(*cards.foundation) : "-");
}

// The slots as they lie on the table: each is midway between the two that cover it.
std::string SlotRows(const std::vector<GolfSlot>& slots) {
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
    row += slots[s].card ? ToString(*slots[s].card) : "--";
    if (s + 1 == count || indent[s + 1] <= indent[s]) text += std::exchange(row, "") + "\n";
  }
  return text;
}

}  // namespace

TypedGolf ReadBoard(std::string_view text, const Draft& given, const InstanceLimits& limits) {
  BoardLines board = ScanBoard(text, given, limits);
  const Preset* preset = given.preset.empty() ? PresetOfBoard(board) : &FindPreset(given.preset);
  RefuseBareList(board, preset);
  const int usual =
      std::clamp(given.golf.columns.value_or(preset ? preset->columns : 0), 0, limits.cards);
  const BlankLines empty =
      EmptyColumns(board, std::max(0, usual - static_cast<int>(board.rows.size())));

  TypedGolf typed = std::move(board.typed);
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
  // Someone may have typed the rows as they lie on the table.
  if (preset && usual > 0 && std::ssize(typed.columns) != usual && !board.partial()) {
    typed.notes.push_back(fmt::format("read {} columns, one to a line, where {} has {}",
                                      typed.columns.size(), preset->name, usual));
  }
  return typed;
}

TypedGolf ReadTriPeaks(std::string_view text, const Draft& given, const InstanceLimits& limits) {
  const Preset& preset = SlotPreset(given);
  const size_t slots = EmptySlots(preset.layout).size();
  BoardLines board = ScanBoard(text, given, limits);
  TypedGolf typed = std::move(board.typed);
  typed.preset = preset.name;
  for (const BoardRow& row : board.rows) {
    typed.slots.insert(typed.slots.end(), row.cards.begin(), row.cards.end());
  }
  if (!board.has_keys) SplitList(board, slots, typed);
  if (typed.slots.size() != slots) {
    throw InputError("",
                     fmt::format("{} has {} slots, not {}; write '-' for a played slot, or give "
                                 "--format board if the lines are columns",
                                 preset.name, slots, typed.slots.size()));
  }
  return typed;
}

std::string WriteBoard(const GolfCards& cards) {
  std::string text = KeyLines(cards);
  for (const std::vector<Card>& column : cards.columns) {
    text += (column.empty() ? ":" : Spelled(column)) + "\n";
  }
  return text;
}

std::string WriteTriPeaks(const GolfInstance& instance) {
  const GolfCards& cards = instance.cards();
  const GolfRules& rules = instance.rules();
  const bool is_list = cards.foundation && instance.size() == std::ssize(cards.slots) &&
                       instance.card_count() == int64_t{kSuits} * rules.ranks * rules.decks;
  if (!is_list) return KeyLines(cards) + SlotRows(cards.slots);
  return fmt::format("{}{}\n{}\n", SlotRows(cards.slots), ToString(*cards.foundation),
                     Spelled(cards.stock));
}

const Preset* PresetOfSlots(const std::vector<GolfSlot>& slots) {
  const auto same_covers = [](const GolfSlot& a, const GolfSlot& b) {
    return std::ranges::is_permutation(a.covered_by, b.covered_by);
  };
  for (const Preset& preset : Presets()) {
    if (!slots.empty() && std::ranges::equal(EmptySlots(preset.layout), slots, same_covers)) {
      return &preset;
    }
  }
  return nullptr;
}

}  // namespace dealproof
