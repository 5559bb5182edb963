// The cards of either game to and from their messages, before they are validated.
#pragma once

#include <utility>

#include "dealproof/v1/dealproof.pb.h"
#include "games/rules/partial_deal.h"

namespace dealproof {

// These two throw InputError, naming the field.
GolfCards FromProto(const v1::GolfCards& message, const GolfPreset& preset, UnseenCards unseen);
std::pair<TheGameStart, TheGameDeck> FromProto(const v1::TheGameCards& message, UnseenCards unseen);

v1::GolfCards ToProto(const GolfCards& cards);
v1::TheGameCards CardsToProto(const TheGameInstance& instance, const StandIns& stand_ins);

}  // namespace dealproof
