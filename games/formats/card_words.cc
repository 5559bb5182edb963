#include "games/formats/card_words.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "games/formats/lines.h"

namespace dealproof {
namespace {

constexpr size_t kLongestCard = 8;  // Bytes: "10", a suit symbol, and the mark that colours it.

// The word cut into the longest pieces that pass, or none unless that makes two or more.
template <typename Passes>
std::vector<std::string_view> Pieces(std::string_view word, const Passes& passes) {
  constexpr size_t kLongestRun = 4096;
  std::vector<std::string_view> pieces;
  if (word.size() > kLongestRun) return {};
  while (!word.empty()) {
    size_t length = std::min(word.size(), kLongestCard);
    while (length > 0 && !passes(word.substr(0, length))) --length;
    if (length == 0) return {};
    pieces.push_back(word.substr(0, length));
    word.remove_prefix(length);
  }
  if (pieces.size() < 2) pieces.clear();
  return pieces;
}

// With its suit last.
std::optional<Card> ParseWithZeroForTen(std::string_view word) {
  if (word.starts_with('0') && word.size() > 1 && !IsDigits(word.substr(1, 1))) {
    if (const std::optional<Card> ten = ParseCard("1" + std::string(word))) return ten;
  }
  return ParseCard(word);
}

std::optional<Card> ParseSuitFirst(std::string_view word) {
  if (ParseCard(word) == kWildCard) return kWildCard;
  for (const size_t suit : {1, 3, 6}) {
    if (word.size() <= suit || word.size() > kLongestCard || IsDigits(word.substr(0, 1))) break;
    const std::optional<Card> card =
        ParseWithZeroForTen(std::string(word.substr(suit)).append(word.substr(0, suit)));
    if (card && card->suit != Suit::kNone && card != kWildCard) return card;
  }
  return std::nullopt;
}

bool IsUnseenWord(std::string_view word) {
  static constexpr std::array<std::string_view, 3> kWords = {"unseen", "unknown", "hidden"};
  return std::ranges::count(kWords, PlainName(word.substr(0, kLongestCard))) > 0;
}

}  // namespace

std::optional<Card> ParseTypedCard(std::string_view word) {
  if (word.size() > 2 && word.starts_with('<') && word.ends_with('>')) {
    word = word.substr(1, word.size() - 2);
  }
  if (const std::optional<Card> card = ParseWithZeroForTen(word)) return card;
  if (const std::optional<int> rank = ParseWhole(word); rank > 0) return Card{*rank};
  return ParseSuitFirst(word);
}

std::vector<std::string_view> SplitSuitedCards(std::string_view word) {
  for (const auto parse : {ParseWithZeroForTen, ParseSuitFirst}) {
    std::vector<std::string_view> cards = Pieces(word, [&](std::string_view piece) {
      const Card card = parse(piece).value_or(Card());
      return card.suit != Suit::kNone && card.rank <= kUsualRanks + 1;
    });
    if (!cards.empty()) return cards;
  }
  return {};
}

std::vector<std::string_view> SplitRanks(std::string_view word) {
  return Pieces(word, [](std::string_view piece) {
    return piece == "10" || (piece.size() == 1 && piece.find_first_of("023456789ATJQKatjqk") == 0);
  });
}

bool IsUnseenMark(std::string_view word) {
  static constexpr std::array<std::string_view, 11> kMarks = {"🂠", "■", "□", "▒", "░", "▓",
                                                              "█", "•", "…", "0", "00"};
  const auto starts = [&](std::string_view mark) {
    return word == mark || ((mark[0] & 0x80) != 0 && word.starts_with(mark));
  };
  return !word.empty() && word != "#NAME?" &&
         (word.find_first_not_of("#*xX_.<>") == std::string_view::npos ||
          word.find('?') != std::string_view::npos || std::ranges::any_of(kMarks, starts) ||
          IsUnseenWord(word));
}

bool IsOneUnseenCard(std::string_view word) {
  if (word.size() > 2 && word.starts_with('<') && word.ends_with('>')) {
    word = word.substr(1, word.size() - 2);
  }
  const auto letters = std::ranges::count_if(word, [](char byte) { return (byte & 0xC0) != 0x80; });
  return IsUnseenMark(word) && letters <= 2 && !word.starts_with('.') && !word.starts_with("…");
}

std::optional<int> UnseenCount(std::string_view word, std::string_view next) {
  return IsUnseenWord(next) ? ParseWhole(word) : std::nullopt;
}

}  // namespace dealproof
