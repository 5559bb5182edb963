// Play orders, win rates and verdicts to and from their messages.
#pragma once

#include <fmt/format.h>

#include <string_view>
#include <utility>

#include "dealproof/v1/dealproof.pb.h"
#include "games/formats/card_words.h"
#include "games/rules/input_error.h"
#include "games/rules/instance.h"
#include "games/rules/interval.h"

namespace dealproof {

// Throws InputError, naming the field that the other arguments spell, if the text is no card.
template <typename... Indices>
Card CardInField(std::string_view text, fmt::format_string<Indices...> field,
                 Indices&&... indices) {
  if (const std::optional<Card> card = ParseCard(text)) return *card;
  std::string where = fmt::format(field, std::forward<Indices>(indices)...);
  if (IsUnseenMark(text)) throw UnseenCard(std::move(where), text);
  throw InputError(std::move(where), Quoted(text) + " is not a card");
}

v1::GolfMove ToProto(const GolfMove& move);
v1::TheGameMove ToProto(const TheGameMove& move);
v1::PlayOrder ToProto(const PlayOrder& moves);

TheGameMove FromProto(const v1::TheGameMove& move);
// Throws InputError, with `field` as the start of its path.
PlayOrder FromProto(const v1::PlayOrder& message, Game game, std::string_view field = "play_order");

v1::WinRate ToProto(const WinTally& games);

v1::Verdict ToProto(Verdict verdict);
Verdict FromProto(v1::Verdict verdict);

}  // namespace dealproof
