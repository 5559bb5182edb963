#include "games/rules/presets.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "games/rules/input_error.h"

namespace dealproof {
namespace {

using enum GolfLayout;

constexpr GolfRules kWrap = {.wrap = true};

constexpr GolfPreset Golf(std::string_view name, std::string_view description, GolfRules rules,
                          GolfLayout layout, int columns = 0, int rows = 0) {
  return {{name, description, Game::kGolf}, rules, layout, columns, rows};
}

constexpr TheGamePreset TheGame(std::string_view name, std::string_view description, int play,
                                int hand) {
  return {{name, description, Game::kTheGame}, play, hand};
}

constexpr std::array kGolfPresets = {
    Golf("golf", "7 columns of 5, stock 16; queen on king, no wrap, draw any time", {},
         kColumnsAndStock, 7, 5),
    Golf("golf-dead-king", "as golf, with nothing on a king", {.dead_king = true}, kColumnsAndStock,
         7, 5),
    Golf("golf-wrap", "as golf, with ace and king touching", kWrap, kColumnsAndStock, 7, 5),
    Golf("golf-iwamoto", "8 columns of 5, stock 11; draw only when stuck",
         {.draw = DrawRule::kWhenStuck}, kColumnsAndStock, 8, 5),
    Golf("double-golf", "two decks, 9 columns of 7, stock 40; the rules of golf", {.decks = 2},
         kColumnsAndStock, 9, 7),
    Golf("thieves", "as golf, with two wild cards in the deck; stock 18", {.wilds = 2},
         kColumnsAndStock, 7, 5),
    Golf("black-hole", "17 columns of 3 around the ace of spades; wrap, no stock", kWrap,
         kBlackHole, 17, 3),
    Golf("all-in-a-row", "13 columns of 4, empty foundation; wrap, no stock", kWrap, kAllInARow, 13,
         4),
    Golf("tripeaks", "three peaks of 28 slots, stock 23; wrap, draw any time", kWrap, kTriPeaks),
    Golf("escalator", "one pyramid of 28 slots, stock 23; wrap, draw any time", kWrap, kEscalator),
};

constexpr std::array kTheGamePresets = {
    TheGame("the-game", "cards 2..99, two piles up and two down, jump 10; play at least 2", 2, 8),
    TheGame("the-game-expert", "as the-game; play at least 3 from hands one smaller", 3, 7),
};

template <typename OfGame, size_t kCount>
const OfGame& FindAmong(const std::array<OfGame, kCount>& presets, std::string_view name) {
  const auto found =
      name.empty() ? presets.begin() : std::ranges::find(presets, name, &Preset::name);
  if (found != presets.end()) return *found;
  throw InputError("preset",
                   fmt::format("'{}' is a preset of {}, but the cards are of {}", name,
                               ToString(FindPreset(name).game), ToString(presets[0].game)));
}

}  // namespace

std::span<const Preset> Presets() {
  static const std::vector<Preset> all = [] {
    std::vector<Preset> presets(kGolfPresets.begin(), kGolfPresets.end());
    presets.insert(presets.end(), kTheGamePresets.begin(), kTheGamePresets.end());
    return presets;
  }();
  return all;
}

std::span<const GolfPreset> GolfPresets() { return kGolfPresets; }

const Preset& FindPreset(std::string_view name) {
  const auto found = std::ranges::find(Presets(), name, &Preset::name);
  if (found != Presets().end()) return *found;
  std::vector<std::string> names;
  for (const Preset& preset : Presets()) names.emplace_back(preset.name);
  throw InputError("preset", UnknownName("preset", name, names));
}

const GolfPreset& FindGolfPreset(std::string_view name) { return FindAmong(kGolfPresets, name); }

const TheGamePreset& FindTheGamePreset(std::string_view name) {
  return FindAmong(kTheGamePresets, name);
}

int UsualHand(const TheGamePreset& preset, int players) {
  return preset.solo_hand + 1 - std::clamp(players, 1, 3);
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
  std::vector<GolfSlot> slots(kPresetSlots);
  for (size_t s = 0; s < left_cover.size(); ++s) {
    slots[s].covered_by = {left_cover[s], left_cover[s] + 1};
  }
  return slots;
}

}  // namespace dealproof
