#include "games/rules/overlap.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace dealproof {
namespace {

// Cards that are meant to touch may overlap by a pixel, so it takes a fiftieth of a card both ways.
constexpr double kOverlapWithin = 0.98;

// Calls visit(earlier, later) for the slots that overlap, which lie in neighbouring cells of a
// grid.
template <typename Visit>
void ForEachOverlap(std::span<const ScreenPlace> places, const Visit& visit) {
  std::map<std::pair<int64_t, int64_t>, std::vector<int>> cells;
  for (int later = 0; later < std::ssize(places); ++later) {
    const ScreenPlace& place = places[later];
    const auto x = static_cast<int64_t>(std::floor(place.x));
    const auto y = static_cast<int64_t>(std::floor(place.y));
    for (int near = 0; near < 9; ++near) {
      const auto cell = cells.find({x + near % 3 - 1, y + near / 3 - 1});
      if (cell == cells.end()) continue;
      for (const int earlier : cell->second) {
        const ScreenPlace& other = places[earlier];
        const double apart = std::max(std::abs(other.x - place.x), std::abs(other.y - place.y));
        if (apart < kOverlapWithin) visit(earlier, later);
      }
    }
    cells[{x, y}].push_back(later);
  }
}

bool IsUncovered(const GolfSlot& slot) { return slot.covered_by.empty(); }

std::vector<std::string> CoverByOverlap(GolfCards& cards, const InstanceLimits& limits) {
  int64_t overlaps = 0;
  std::string side_by_side;
  ForEachOverlap(cards.places, [&](int lower, int upper) {
    if (++overlaps > limits.edges) {
      throw InputError("golf.slots",
                       fmt::format("the overlaps are past the limit of {}", limits.edges));
    }
    const std::optional<int> layer = cards.places[lower].layer;
    if (layer > cards.places[upper].layer) std::swap(lower, upper);
    if (!layer || cards.places[lower].layer != cards.places[upper].layer) {
      cards.slots[lower].covered_by.push_back(upper + 1);
    } else if (side_by_side.empty()) {
      side_by_side =
          fmt::format("slots {} and {} overlap in one layer, so neither covers the other",
                      lower + 1, upper + 1);
    }
  });
  for (GolfSlot& slot : cards.slots) std::ranges::sort(slot.covered_by);
  std::vector notes = {fmt::format(
      "took the covers from the places, with {} on top; {} of {} slots are under no other",
      cards.places[0].layer ? "higher layers" : "later slots",
      std::ranges::count_if(cards.slots, IsUncovered), cards.slots.size())};
  if (!side_by_side.empty()) notes.push_back(side_by_side);
  return notes;
}

}  // namespace

void CheckPlaces(std::span<const ScreenPlace> places) {
  constexpr double kFarthest = 1e9;
  for (size_t s = 0; s < places.size(); ++s) {
    if (std::abs(places[s].x) <= kFarthest && std::abs(places[s].y) <= kFarthest) continue;
    throw InputError(fmt::format("golf.slots[{}]", s), "x and y must be within 10^9 cards of 0");
  }
  const auto extent = [&](double ScreenPlace::* side) {
    const auto [least, most] = std::ranges::minmax(places, {}, side);
    return most.*side - least.*side + 1;
  };
  const double width = extent(&ScreenPlace::x);
  const double height = extent(&ScreenPlace::y);
  const auto count = static_cast<double>(places.size());
  if (std::max(width, height) <= 4 * count + 8 && width * height <= 100 * count) return;
  throw InputError(
      "golf.slots",
      fmt::format("{} slots are spread over {:.0f} by {:.0f} cards; give cardWidth and "
                  "cardHeight in the units of x and y, such as pixels",
                  places.size(), width, height));
}

std::vector<std::string> SettleSlots(GolfCards& cards, const Draft& draft,
                                     const InstanceLimits& limits) {
  std::vector<std::string> notes;
  if (!cards.places.empty() && std::ranges::all_of(cards.slots, IsUncovered)) {
    notes = CoverByOverlap(cards, limits);
  }
  if (!cards.slots.empty() && draft.preset.empty()) {
    notes.emplace_back(
        "no preset is named, so the slots got Golf's rules; tripeaks would wrap, and lay covered "
        "cards face down");
  }
  return notes;
}

}  // namespace dealproof
