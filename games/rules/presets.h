// The named games.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/rules/instance.h"

namespace dealproof {

enum class GolfLayout {
  kColumnsAndStock,
  kBlackHole,  // Every card in the columns, but the ace of spades, which starts the foundation.
  kAllInARow,  // Every card in the columns.
  kTriPeaks,
  kEscalator,
};

struct Preset {
  std::string_view name;
  std::string_view description;
  Game game = Game::kGolf;

  GolfRules golf;
  GolfLayout layout = GolfLayout::kColumnsAndStock;
  int columns = 0;
  int rows = 0;

  int play = 0;
  int solo_hand = 0;  // Two players hold one card fewer; more players hold two fewer.
};

std::span<const Preset> Presets();

// Throws InputError, suggesting the nearest name.
const Preset& FindPreset(std::string_view name);

// The 28 slots of kTriPeaks or kEscalator, without cards; no slots for other layouts.
std::vector<GolfSlot> EmptySlots(GolfLayout layout);

}  // namespace dealproof
