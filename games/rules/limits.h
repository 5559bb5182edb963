#pragma once

namespace dealproof {

// How large an instance may be. Each is checked before memory is spent in proportion to it.
struct InstanceLimits {
  int cards = 50'000;  // Also bounds ranks, decks, columns and the hand size.
  int piles = 1'000;
  int edges = 2'000'000;  // Of all transition graphs together, or of the cover graph.
  int players = 16;
};

// The highest number that a card of The Game may carry, so that card + jump fits an int.
inline constexpr int kHighestCardNumber = 1'000'000'000;

// The highest that InstanceLimits::players may be set.
inline constexpr int kMostPlayers = 1000;

}  // namespace dealproof
