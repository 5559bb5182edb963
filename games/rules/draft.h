// An instance as a user states it: a preset, the rules that differ from it, and cards.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "games/rules/instance.h"
#include "games/rules/presets.h"

namespace dealproof {

// In these three, a field left unset takes the preset's value.
struct GolfOptions {
  std::optional<int> ranks;
  std::optional<int> decks;
  std::optional<bool> wrap;
  std::optional<bool> dead_king;
  std::optional<DrawRule> draw;
  std::optional<int> columns;  // The shape of a numbered deal.
  std::optional<int> rows;

  bool operator==(const GolfOptions&) const = default;
};

struct PileOptions {
  PileKind kind = PileKind::kAscending;
  std::optional<int> jump;  // Unset: TheGameOptions::jump.
  std::vector<Edge> edges;

  bool operator==(const PileOptions&) const = default;
};

struct TheGameOptions {
  std::optional<CardRange> cards;
  std::optional<int> hand;
  std::optional<int> play;
  std::optional<PlayRule> play_rule;
  std::optional<int> endgame_minimum;
  std::optional<int> players;
  std::vector<PileOptions> piles;  // Empty is unset.
  std::optional<int> jump;

  bool operator==(const TheGameOptions&) const = default;
};

using TheGameDeck = std::vector<int>;

struct Draft {
  std::string preset;  // Empty: "golf" or "the-game", as the cards require.
  GolfOptions golf;
  TheGameOptions the_game;
  std::variant<std::monostate, GolfCards, TheGameDeck> cards;
};

// The cards of the boxed game, and of a numbered deal that states no others.
inline constexpr CardRange kBoxedCards = {2, 99};

// Fills in what the draft leaves unset and validates the result. Throws InputError.
Instance Complete(Draft draft, const InstanceLimits& limits = {});

}  // namespace dealproof
