#include "solver/odds/golf/tableaux.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <bit>

namespace dealproof::odds {
namespace {

using Column = std::vector<int>;

// The chains of cards that touch no other, the longest first, each from its exposed card.
std::vector<Column> ColumnsOf(const GolfView& view) {
  std::vector<Column> columns;
  for (int node = 0; node < view.size(); ++node) {
    if (view.covering(node) != 0) continue;
    Column column = {node};
    while (view.covers(column.back()).size() == 1 &&
           view.covering(view.covers(column.back())[0]) == 1) {
      column.push_back(view.covers(column.back())[0]);
    }
    if (view.covers(column.back()).empty()) columns.push_back(std::move(column));
  }
  std::ranges::sort(columns, {},
                    [](const Column& one) { return std::pair(-std::ssize(one), one[0]); });
  return columns;
}

Tableaux::Move MoveOf(const GolfView& view, int node, int to) {
  return {to, static_cast<int16_t>(view.rank(node)), static_cast<int16_t>(node)};
}

}  // namespace

bool Tableaux::Suits(const GolfView& view) {
  return view.face_down() == 0 && view.cards_left() <= 64 && view.size() <= INT16_MAX &&
         view.table().ranks() < kTops && view.table().neighbours_but_wild();
}

Tableaux::Tableaux(const GolfView& view, uint64_t most_rows, Effort& effort) {
  MakeRows(view, MakeLanes(view), std::min<uint64_t>(most_rows, kMostRows), effort);
}

// A lane is a number with a digit for each of its columns: the cards that have left it.
std::vector<bool> Tableaux::MakeLanes(const GolfView& view) {
  std::vector<Column> chosen;
  size_t lanes = 1;
  for (Column& column : ColumnsOf(view)) {
    if (lanes * (column.size() + 1) > kMostLanes) continue;
    lanes *= column.size() + 1;
    chosen.push_back(std::move(column));
  }
  lane_moves_.resize(lanes);
  std::vector<bool> in_lanes(view.size());
  int shift = 1;
  for (const Column& column : chosen) {
    const int digits = static_cast<int>(column.size()) + 1;
    for (int gone = 0; gone < digits - 1; ++gone) {
      in_lanes[column[gone]] = true;
      LaneCard& card = lane_cards_.emplace_back(LaneCard{0, shift, view.rank(column[gone])});
      for (int lane = 0; lane < this->lanes(); ++lane) {
        if (lane / shift % digits != gone) continue;
        card.exposed |= Lanes{1} << lane;
        lane_moves_[lane].push_back(MoveOf(view, column[gone], lane + shift));
      }
    }
    shift *= digits;
  }
  return in_lanes;
}

// Breadth first, so that a row comes after all with more cards.
void Tableaux::MakeRows(const GolfView& view, const std::vector<bool>& in_lanes, uint64_t most_rows,
                        Effort& effort) {
  std::vector<int> nodes;
  std::vector<uint64_t> above(view.size());  // The bits of the cards that lie on a node.
  uint64_t all = 0;
  for (int node = 0; node < view.size(); ++node) {
    if (view.played(node) || in_lanes[node]) continue;
    const uint64_t bit = uint64_t{1} << nodes.size();
    for (const int lower : view.covers(node)) above[lower] |= bit;
    all |= bit;
    nodes.push_back(node);
  }
  std::vector<uint64_t> rows = {all};
  absl::flat_hash_map<uint64_t, int> row_of;
  for (size_t row = 0; row < rows.size(); ++row) {
    if (rows.size() > most_rows) throw OutOfEffort(Limit::kWork);
    effort.Spend(4);
    effort.RequireMemory(2 * bytes() + 64 * rows.size());
    first_row_move_.push_back(static_cast<int>(row_moves_.size()));
    const uint64_t cards = rows[row];
    for (uint64_t rest = cards; rest != 0; rest &= rest - 1) {
      const int node = nodes[std::countr_zero(rest)];
      if ((above[node] & cards) != 0) continue;
      const auto [after, is_new] = row_of.try_emplace(cards ^ (rest & -rest), rows.size());
      if (is_new) rows.push_back(after->first);
      row_moves_.push_back(MoveOf(view, node, after->second));
    }
  }
  first_row_move_.push_back(static_cast<int>(row_moves_.size()));
}

}  // namespace dealproof::odds
