// Every rule that a user may state, one row for each. The rows drive the flags, The Game's keyed
// lines, the words of reports and survey files, and the conversions to and from messages. A new
// number, switch or choice needs only its fields and its row.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "games/rules/golf.h"
#include "games/rules/the_game.h"

namespace dealproof {

// In these three, a field left unset takes the preset's value.
struct GolfOptions {
  using Rules = GolfRules;

  std::optional<int> ranks;
  std::optional<int> decks;
  std::optional<bool> wrap;
  std::optional<bool> dead_king;
  std::optional<DrawRule> draw;
  std::optional<int> columns;  // The shape of a numbered deal.
  std::optional<int> rows;
  std::optional<int> wilds;

  bool operator==(const GolfOptions&) const = default;
};

struct PileOptions {
  PileKind kind = PileKind::kAscending;
  std::optional<int> jump;  // Unset: TheGameOptions::jump.
  std::vector<Edge> edges;

  bool operator==(const PileOptions&) const = default;
};

struct TheGameOptions {
  using Rules = TheGameRules;

  std::optional<CardRange> cards;
  std::optional<int> hand;
  std::optional<int> play;
  std::optional<PlayRule> play_rule;
  std::optional<int> endgame_minimum;
  std::optional<int> players;
  std::vector<PileOptions> piles;  // Empty is unset.
  std::optional<int> jump;
  std::optional<int> first_player;

  bool operator==(const TheGameOptions&) const = default;
};

// How a value is written. A kExtra is a number that may be 0, and then goes unsaid. Those after
// kChoice are each of one rule.
enum class RuleKind {
  kNumber,
  kExtra,
  kSwitch,
  kChoice,
  kCardRange,
  kPlay,
  kPiles,
  kJump,
  kPlayer
};

inline bool IsNumber(RuleKind kind) {
  return kind == RuleKind::kNumber || kind == RuleKind::kExtra || kind == RuleKind::kJump;
}

// A rule's value as a number: a switch is 0 or 1, and a choice counts from 0. All are null for a
// rule that is no number, and the last two for one that an instance does not keep.
template <typename Options>
struct RuleNumber {
  std::optional<int> (*stated)(const Options&) = nullptr;
  void (*state)(Options&, int) = nullptr;
  int (*value)(const typename Options::Rules&) = nullptr;
  void (*set)(typename Options::Rules&, int) = nullptr;
};

template <typename Options>
struct Rule {
  std::string_view name;  // Its field in the API. With dashes it is the flag, with spaces the key.
  RuleKind kind = RuleKind::kNumber;
  RuleNumber<Options> number;
  // For reports: a pattern for a number, in which "(s)" is a plural, or "off|on". Survey files
  // store these words, in the order of the rows, so neither may change.
  std::string_view words;
  std::string_view help;        // Empty for a rule that another's flag states.
  std::string_view form = "N";  // For --help. A choice lists its words here: "a|b".
};

template <typename Options>
std::span<const Rule<Options>> RuleTable();
template <>
std::span<const Rule<GolfOptions>> RuleTable();
template <>
std::span<const Rule<TheGameOptions>> RuleTable();

}  // namespace dealproof
