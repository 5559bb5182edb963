// The ways in which people and other programs spell cards, and cards that they have not seen.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "games/rules/card.h"

namespace dealproof {

// As ParseCard, and also with the suit first, 0H for the ten, <7H> for a card that lies face down,
// and a spreadsheet's 7.0.
std::optional<Card> ParseTypedCard(std::string_view word);

// Two or more cards with nothing between them, such as "5DTS8S"; otherwise none.
std::vector<std::string_view> SplitSuitedCards(std::string_view word);
// The same for ranks, such as "5T8". A 1 must be of a 10, since "12" could be the queen.
std::vector<std::string_view> SplitRanks(std::string_view word);

// "??", "##", "XX", "unseen" and their like. "0" is one too, unless it proves to be the ten.
bool IsUnseenMark(std::string_view word);
// Such a mark, if it is certain to be one card, as "..." and "????" are not.
bool IsOneUnseenCard(std::string_view word);

// The 16 of "16 unseen": a count, if `next` is a word for unseen cards.
std::optional<int> UnseenCount(std::string_view word, std::string_view next);

}  // namespace dealproof
