#include "games/rules/presets.h"

#include <array>

#include "games/rules/input_error.h"

namespace dealproof {
namespace {

using enum GolfLayout;

constexpr GolfRules kWrap = {.wrap = true};
constexpr int kSlots = 28;

constexpr Preset Golf(std::string_view name, std::string_view description, GolfRules rules,
                      GolfLayout layout, int columns = 0, int rows = 0) {
  return {name, description, Game::kGolf, rules, layout, columns, rows};
}

constexpr Preset TheGame(std::string_view name, std::string_view description, int play, int hand) {
  return {name, description, Game::kTheGame, {}, kColumnsAndStock, 0, 0, play, hand};
}

constexpr std::array kPresets = {
    Golf("golf", "7 columns of 5, stock 16; queen on king, no wrap, draw any time", {},
         kColumnsAndStock, 7, 5),
    Golf("golf-dead-king", "as golf, with nothing on a king", {.dead_king = true}, kColumnsAndStock,
         7, 5),
    Golf("golf-wrap", "as golf, with ace and king touching", kWrap, kColumnsAndStock, 7, 5),
    Golf("golf-iwamoto", "8 columns of 5, stock 11; draw only when stuck",
         {.draw = DrawRule::kWhenStuck}, kColumnsAndStock, 8, 5),
    Golf("double-golf", "two decks, 9 columns of 7, stock 40; the rules of golf", {.decks = 2},
         kColumnsAndStock, 9, 7),
    Golf("black-hole", "17 columns of 3 around the ace of spades; wrap, no stock", kWrap,
         kBlackHole, 17, 3),
    Golf("all-in-a-row", "13 columns of 4, empty foundation; wrap, no stock", kWrap, kAllInARow, 13,
         4),
    Golf("tripeaks", "three peaks of 28 slots, stock 23; wrap, draw any time", kWrap, kTriPeaks),
    Golf("escalator", "one pyramid of 28 slots, stock 23; wrap, draw any time", kWrap, kEscalator),
    TheGame("the-game", "cards 2..99, two piles up and two down, jump 10; play at least 2", 2, 8),
    TheGame("the-game-expert", "as the-game; play at least 3 from hands one smaller", 3, 7),
};

}  // namespace

std::span<const Preset> Presets() { return kPresets; }

const Preset& FindPreset(std::string_view name) {
  for (const Preset& preset : kPresets) {
    if (preset.name == name) return preset;
  }
  std::vector<std::string> names;
  names.reserve(kPresets.size());
  for (const Preset& preset : kPresets) names.emplace_back(preset.name);
  throw InputError("preset", UnknownName("preset", name, names));
}

std::vector<GolfSlot> EmptySlots(GolfLayout layout) {
  // Every covered slot lies under two neighbours. These are the numbers of the left ones.
  std::vector<int> left_cover;
  if (layout == kTriPeaks) {
    left_cover = {4, 6, 8, 10, 11, 13, 14, 16, 17, 19, 20, 21, 22, 23, 24, 25, 26, 27};
  } else if (layout == kEscalator) {
    left_cover = {2, 4, 5, 7, 8, 9, 11, 12, 13, 14, 16, 17, 18, 19, 20, 22, 23, 24, 25, 26, 27};
  } else {
    return {};
  }
  std::vector<GolfSlot> slots(kSlots);
  for (size_t s = 0; s < left_cover.size(); ++s) {
    slots[s].covered_by = {left_cover[s], left_cover[s] + 1};
  }
  return slots;
}

}  // namespace dealproof
