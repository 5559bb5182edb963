// Every tableau that play can leave of an open one, numbered for sweeps.
//
// A tableau is a row and a lane. The lane says what is left of one or two columns, and the row what
// is left of the rest. The lanes of a row are the bits of a word, so a move is made in all of them
// at once. Play starts at row 0 and lane 0, and every move leads to a higher row or a higher lane.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "games/rules/golf_view.h"
#include "solver/odds/effort.h"

namespace dealproof::odds {

using Lanes = uint64_t;

struct Tableau {
  int row = 0;
  int lane = 0;

  bool operator==(const Tableau&) const = default;
};

class Tableaux {
 public:
  static constexpr int kMostLanes = 40;
  static constexpr int kMostRows = 1 << 24;
  static constexpr int kTops = 16;  // The ranks, and kEmptyFoundation.

  struct Move {
    int to;  // A row or a lane.
    int16_t rank;
    int16_t node;
  };
  // A card of the lanes' columns: where it is exposed, and how far playing it moves the bit.
  struct LaneCard {
    Lanes exposed;
    int shift;
    int rank;
  };

  // No card may lie face down, cards and ranks must be few, and but for wild cards a rank has at
  // most two bases.
  static bool Suits(const GolfView& view);

  // Gives up, as out of work, at more than `most_rows`.
  Tableaux(const GolfView& view, uint64_t most_rows, Effort& effort);

  int rows() const { return static_cast<int>(first_row_move_.size()) - 1; }
  int lanes() const { return static_cast<int>(lane_moves_.size()); }
  Tableau empty() const { return {rows() - 1, lanes() - 1}; }
  size_t bytes() const { return row_moves_.size() * sizeof(Move); }

  std::span<const Move> RowMoves(int row) const {
    return {row_moves_.data() + first_row_move_[row], row_moves_.data() + first_row_move_[row + 1]};
  }
  std::span<const Move> LaneMoves(int lane) const { return lane_moves_[lane]; }
  std::span<const LaneCard> lane_cards() const { return lane_cards_; }  // Upper cards first.

  // Calls visit(move, the tableau after it) for each exposed card.
  template <typename Visit>
  void ForEachMove(Tableau from, const Visit& visit) const {
    for (const Move move : RowMoves(from.row)) visit(move, Tableau{move.to, from.lane});
    for (const Move move : LaneMoves(from.lane)) visit(move, Tableau{from.row, move.to});
  }

 private:
  std::vector<bool> MakeLanes(const GolfView& view);
  void MakeRows(const GolfView& view, const std::vector<bool>& in_lanes, uint64_t most_rows,
                Effort& effort);

  std::vector<LaneCard> lane_cards_;
  std::vector<std::vector<Move>> lane_moves_;
  std::vector<Move> row_moves_;
  std::vector<int> first_row_move_;
};

}  // namespace dealproof::odds
