// The named games.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/rules/instance.h"

namespace dealproof {

struct Preset {
  std::string_view name;
  std::string_view description;
  Game game = Game::kGolf;
};

enum class GolfLayout {
  kColumnsAndStock,
  kBlackHole,  // Every card in the columns, but the ace of spades, which starts the foundation.
  kAllInARow,  // Every card in the columns.
  kTriPeaks,
  kEscalator,
};

inline constexpr int kPresetSlots = 28;

struct GolfPreset : Preset {
  GolfRules rules;
  GolfLayout layout = GolfLayout::kColumnsAndStock;
  int columns = 0;  // Both are 0 for slots.
  int rows = 0;

  bool has_slots() const { return columns == 0; }
  bool has_stock() const { return has_slots() || layout == GolfLayout::kColumnsAndStock; }
  bool face_down() const { return layout == GolfLayout::kTriPeaks; }  // Its covered cards are.
  int64_t tableau() const { return has_slots() ? kPresetSlots : int64_t{columns} * rows; }
};

struct TheGamePreset : Preset {
  int play = 0;
  int solo_hand = 0;
};

// Two players hold one card fewer than one does; more players hold two fewer.
int UsualHand(const TheGamePreset& preset, int players);

std::span<const Preset> Presets();
std::span<const GolfPreset> GolfPresets();

// These throw InputError, for an unknown name suggesting the nearest. For no name, the last two
// give "golf" and "the-game".
const Preset& FindPreset(std::string_view name);
const GolfPreset& FindGolfPreset(std::string_view name);
const TheGamePreset& FindTheGamePreset(std::string_view name);

// The slots of kTriPeaks or kEscalator, without cards; no slots for other layouts.
std::vector<GolfSlot> EmptySlots(GolfLayout layout);

}  // namespace dealproof
