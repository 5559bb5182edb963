// The reader and writer of each deal format, for deal_text.cc to choose from.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "games/formats/deal_text.h"
#include "games/formats/lines.h"
#include "games/formats/typed_golf.h"

namespace dealproof {

// `format` is kBoard or kTriPeaks if the user forced one, and otherwise kAuto.
TypedGolf ReadBoard(std::string_view text, Format format, const Draft& given,
                    const InstanceLimits& limits, const TextOrder& order, UnseenCards unseen);
TypedGolf ReadSolvitaire(std::string_view text, const Draft& given, const InstanceLimits& limits,
                         UnseenCards unseen);
TypedGolf ReadConstraintData(std::string_view text, Format format);  // kMiniZinc or kCspLib.
ReadDeal ReadTheGame(std::string_view text, const Draft& given, const InstanceLimits& limits,
                     UnseenCards unseen);

// Each is given only what its format can hold.
std::string WriteBoard(const GolfCards& cards);
std::string WriteTriPeaks(const GolfInstance& instance);
std::string WriteSolvitaire(const GolfCards& cards);
std::string WriteTheGame(const TheGameInstance& instance);

// Signs by which DetectFormat tells the formats apart.
bool IsTheGameKey(const KeyedLine& line);
// The header of a sheet that has The Game's deck in its column "card", and is no play order.
bool IsDeckTableHeader(std::string_view line);
bool IsSolvitaireKey(std::string_view key);
std::optional<Format> ConstraintFormatOf(std::string_view line);

// The preset whose slots these are, whatever their cards; or null.
const GolfPreset* PresetOfSlots(const std::vector<GolfSlot>& slots);

}  // namespace dealproof
