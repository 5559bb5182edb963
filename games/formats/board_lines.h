// The lines of a typed Golf deal, sorted into the stock, the foundation and rows of cards. Whether
// the rows are columns or the slots of TriPeaks is for the caller to say.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "games/formats/lines.h"
#include "games/formats/typed_golf.h"

namespace dealproof {

struct BoardRow {
  std::vector<std::optional<TypedCard>> cards;  // "-" stands for none.
  int line = 0;
  int blanks_before = 0;  // Since the row or key above; none if there is neither.
};

struct BoardLines {
  TypedGolf typed;  // Without its tableau.
  std::vector<BoardRow> rows;
  int blanks_after = 0;
  bool has_keys = false;
  bool marks_columns = false;    // With ":" or labels, so that an empty column is no blank line.
  bool names_columns = false;    // With ":", or with the word in a label or a heading.
  bool labels_rows = false;      // As in "Row 1:", which some people call a column.
  bool cut_in_mid_line = false;  // The tableau of a list ends inside a line.
  int cards = 0;
  int64_t whole_deck = 0;

  bool partial() const { return cards < whole_deck; }
};

// Whether the line states the stock or the foundation.
bool IsBoardKey(const KeyedLine& line);

BoardLines ScanBoard(std::string_view text, const Draft& given, const InstanceLimits& limits,
                     UnseenCards unseen);

}  // namespace dealproof
