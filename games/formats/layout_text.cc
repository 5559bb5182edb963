#include "games/formats/layout_text.h"

#include <algorithm>
#include <utility>

#include "games/formats/board_lines.h"
#include "games/formats/card_words.h"
#include "games/formats/line_order.h"
#include "games/formats/readers.h"

namespace dealproof {
namespace {

// Lines that draw a diamond would otherwise be read as columns of 1, 2, 3, 2 and 1.
void RefusePicture(std::string_view text, const BoardLines& board) {
  if (board.marks_columns || PresetOfPeaks(board)) return;
  std::optional<size_t> usual_indent;
  for (Lines lines(text); const auto line = lines.Next();) {
    if (!std::ranges::binary_search(board.rows, line->number, {}, &BoardRow::line)) continue;
    const size_t start = line->text.data() - text.data();
    const size_t indent = start - (text.rfind('\n', start) + 1);
    if (!usual_indent) usual_indent = indent;
    if (std::max(indent, *usual_indent) - std::min(indent, *usual_indent) < 2) continue;
    throw LineError(
        line->number,
        "the lines are indented like a picture, but text holds only columns, TriPeaks "
        "and Escalator; give slots with x and y in JSON, or start each column with ':'");
  }
}

// The flags may give the layout another deck than that of the deal which it is taken from.
Draft WithThePresetsDeck(const Draft& given) {
  GolfOptions options = given.golf();
  options.ranks = options.decks = options.wilds = std::nullopt;
  return {given.preset, options};
}

TypedGolf ReadBoardOfLayout(std::string text, Format forced, const Draft& given,
                            const InstanceLimits& limits, TextOrder order) {
  const Draft plain = WithThePresetsDeck(given);
  const BoardLines board = ScanBoard(text, given, limits, UnseenCards::kAllowed);
  const bool is_plain_deck =
      board.cards == ScanBoard(text, plain, limits, UnseenCards::kAllowed).whole_deck;
  // Without a key, the lines would be taken for a list of the whole deck.
  const bool tableau_alone = !board.has_keys && board.cards != board.whole_deck && !is_plain_deck;
  if (board.names_columns && !order.tableau) order.tableau = TableauOrder::kColumns;
  if (!order.tableau && (board.has_keys || tableau_alone)) RefusePicture(text, board);
  if (tableau_alone) text += "\nFoundation: -\n";
  TypedGolf typed =
      ReadBoard(text, forced, is_plain_deck ? plain : given, limits, order, UnseenCards::kAllowed);
  typed.foundation_stated &= !tableau_alone;
  return typed;
}

ReadShape ShapeOfWholeDeal(std::string_view text, Format forced, const Draft& given,
                           const InstanceLimits& limits, const TextOrder& order) {
  ReadDeal deal = [&] {
    try {
      return ReadDealText(text, forced, WithThePresetsDeck(given), limits, order);
    } catch (const InputError&) {
      return ReadDealText(text, forced, given, limits, order);
    }
  }();
  std::erase_if(deal.notes, [](auto& note) { return !note.starts_with("assumed the preset"); });
  deal.notes.insert(deal.notes.end(), deal.warnings.begin(), deal.warnings.end());
  return {std::get<GolfInstance>(deal.instance).cards(), true, deal.preset, deal.notes};
}

bool HasUnseenMark(std::string_view text) {
  for (Lines lines(text); const auto line = lines.Next();) {
    for (Words words(line->text); const auto word = words.Next();) {
      if (IsUnseenMark(*word)) return true;
    }
  }
  return false;
}

}  // namespace

ReadShape ReadLayoutText(std::string_view clean_text, Format forced, const Draft& given,
                         const InstanceLimits& limits, const TextOrder& order) {
  const Format format = forced == Format::kAuto ? DetectFormat(clean_text, given) : forced;
  if (format == Format::kTheGame) throw InputError("", "this is no deal of Golf, as a layout is");
  const bool is_board = format == Format::kBoard || format == Format::kTriPeaks;
  const std::string text = is_board ? WithPlainUnseenMarks(clean_text) : std::string(clean_text);
  try {
    return ShapeOfWholeDeal(clean_text, forced, given, limits, order);
  } catch (const InputError&) {
    if (is_board ? !HasUnseenMark(text) : format != Format::kSolvitaire) throw;
  }
  TypedGolf typed = is_board ? ReadBoardOfLayout(text, forced, given, limits, order)
                             : ReadSolvitaire(text, given, limits, UnseenCards::kAllowed);
  const GolfPreset& preset = FindGolfPreset(given.preset.empty() ? typed.preset : given.preset);
  ReadShape shape = {WithoutLines(typed, preset), typed.foundation_stated, std::string(preset.name),
                     std::move(typed.notes)};
  if (given.preset.empty()) shape.notes.push_back("assumed the preset " + shape.preset);
  shape.notes.insert(shape.notes.end(), typed.warnings.begin(), typed.warnings.end());
  return shape;
}

}  // namespace dealproof
