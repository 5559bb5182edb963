// What hint and advise share: the moves so far, and the words and rows for the next one.
#pragma once

#include <string>

#include "client/instance_flags.h"
#include "games/formats/play_order_csv.h"

namespace dealproof {

void DeclarePlayedFlag(Flags& flags, std::string& path);

// No moves for an empty path. The service would refuse an illegal move too, but could not name its
// line; only where stand-ins are in the way is that left to it.
ReadMoves ReadPlayed(const std::string& path, const LoadedDeal& deal);

// The position after legal moves.
class PlayedPosition {
 public:
  PlayedPosition(const LoadedDeal& deal, const ReadMoves& played);

  const std::string& words() const { return words_; }
  // "7H from column 3", "end the turn".
  std::string MoveWords(const v1::Move& move) const;
  // Under CsvHeader, without a newline.
  std::string MoveRow(const v1::Move& move) const;

 private:
  std::string words_;
  std::string_view place_;  // Golf: "column" or "slot".
  std::string end_row_;     // The Game: the row that ends the turn.
};

}  // namespace dealproof
