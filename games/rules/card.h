// A playing card of Golf. The Game's cards are plain numbers.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace dealproof {

// kNone is a card written without its suit. Play orders may hold one; instances never do.
enum class Suit : uint8_t { kNone, kClubs, kDiamonds, kHearts, kSpades, kWild };

inline constexpr int kSuits = 4;
inline constexpr int kUsualRanks = 13;

struct Card {
  int rank = 1;  // The ace is 1.
  Suit suit = Suit::kNone;

  auto operator<=>(const Card&) const = default;
};

// In place of a card that is not known. No instance holds one.
inline constexpr Card kUnseenCard = {0};

// It goes on any card that takes cards, and any card goes on it. Engines know it by the rank that
// GolfRules::RankOf gives it.
inline constexpr Card kWildCard = {-1, Suit::kWild};

// "??", "JK", "7H", "TS", and numbers above the king: "27S".
std::string ToString(Card card);

// Takes any letter case, "10" or "T", a number for any rank, and a suit letter, a suit symbol or
// no suit.
std::optional<Card> ParseCard(std::string_view text);

}  // namespace dealproof
