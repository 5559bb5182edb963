// The ways in which people and other programs spell cards, and cards that they have not seen.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "games/rules/card.h"
#include "games/rules/input_error.h"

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
InputError UnseenCard(std::string where, std::string_view mark);

}  // namespace dealproof
