#include "games/rules/card.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <array>
#include <charconv>

namespace dealproof {
namespace {

constexpr std::string_view kRankLetters = "A23456789TJQK";
constexpr std::string_view kEmojiSelector = "\uFE0F";
constexpr std::array<std::array<std::string_view, 4>, kSuits> kSuitSpellings = {{
    {"C", "c", "♣", "♧"},
    {"D", "d", "♦", "♢"},
    {"H", "h", "♥", "♡"},
    {"S", "s", "♠", "♤"},
}};

Suit TakeSuit(std::string_view& text) {
  if (text.ends_with(kEmojiSelector)) text.remove_suffix(kEmojiSelector.size());
  for (int suit = 0; suit < kSuits; ++suit) {
    for (const std::string_view spelling : kSuitSpellings[suit]) {
      if (!text.ends_with(spelling)) continue;
      text.remove_suffix(spelling.size());
      return static_cast<Suit>(suit + 1);
    }
  }
  return Suit::kNone;
}

}  // namespace

std::string ToString(Card card) {
  if (card == kUnseenCard) return "??";
  if (card == kWildCard) return "JK";
  std::string text = card.rank >= 1 && card.rank <= kUsualRanks
                         ? std::string(1, kRankLetters[card.rank - 1])
                         : std::to_string(card.rank);
  if (card.suit != Suit::kNone) text += kSuitSpellings[static_cast<int>(card.suit) - 1][0];
  return text;
}

std::optional<Card> ParseCard(std::string_view text) {
  if (absl::EqualsIgnoreCase({text.data(), text.size()}, "JK")) return kWildCard;
  const Suit suit = TakeSuit(text);
  if (text.size() == 1) {
    const size_t letter = kRankLetters.find(absl::ascii_toupper(text[0]));
    if (letter != std::string_view::npos) return Card{static_cast<int>(letter) + 1, suit};
  }
  int rank = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), rank);
  if (error != std::errc() || end != text.data() + text.size() || rank < 1) return std::nullopt;
  return Card{rank, suit};
}

}  // namespace dealproof
