// What the lines of a typed tableau are, found by counting. Their lengths either fit one known
// shape, which is taken and named in a note, or the text is refused with the flag that settles it.
#pragma once

#include "games/formats/board_lines.h"

namespace dealproof {

// The preset with slots whose rows these are, from the top or from the bottom; or null.
const GolfPreset* PresetOfPeaks(const BoardLines& board);

// For a text without keys: moves the cards that are not of the tableau to the foundation and the
// stock.
void SplitList(BoardLines& board, const GolfPreset& preset, const TextOrder& order);

// Leaves the rows in the order of the slots.
void OrderSlots(BoardLines& board, const GolfPreset& preset, const TextOrder& order);

// Leaves each row a column. Only a preset that is `named`, not assumed, vouches for rows.
void OrderColumns(BoardLines& board, const GolfPreset& preset, bool named, const TextOrder& order);

}  // namespace dealproof
