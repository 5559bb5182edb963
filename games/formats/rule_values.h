// The values that flags share with The Game's keyed lines. Each parser throws an InputError whose
// where() is empty, for the caller to name the flag or the line.
#pragma once

#include <string_view>
#include <vector>

#include "games/rules/rule_table.h"

namespace dealproof {

int ParseCount(std::string_view text);

// A player from 1, or "any".
int ParsePlayer(std::string_view text);

// "2..99" or "2-99".
CardRange ParseCardRange(std::string_view text);

struct PlayNumber {
  int play = 0;
  PlayRule rule = PlayRule::kAtLeast;

  bool operator==(const PlayNumber&) const = default;
};

// "2", "at least 2" or "exactly 2", with spaces, "-" or ":" between the words.
PlayNumber ParsePlay(std::string_view text);

// "up up down", with spaces or commas, or a count, of which the first half, rounded up, ascend.
std::vector<PileOptions> ParsePiles(std::string_view text, const InstanceLimits& limits = {});

}  // namespace dealproof
