// What the network is told of the position at the end of a turn, before the hand is refilled.
//
// Distances are counted in unseen cards, not in numbers. A descending pile is looked at in a
// mirror, so that every pile ascends, and the side with more room is named first.
#pragma once

#include <array>
#include <cstdint>

#include "games/rules/the_game_view.h"

namespace dealproof::odds {

inline constexpr int kFeatures = 680;

// The features that are not zero.
struct Features {
  struct Entry {
    int index;
    float value;
  };

  int size = 0;
  int cards_left = 0;
  std::array<Entry, 80> entries;

  void Add(int index, float value = 1) { entries[size++] = {index, value}; }
};

// What changes within a turn. Piles 0 and 1 ascend, and 2 and 3 descend.
struct TurnState {
  std::array<uint8_t, 4> tops = {};  // As heights: see TurnScene.
  uint32_t held = 0;                 // A bit for each card of the view's hand.
};

// What stays the same within a turn. A card's height on a side counts from 1 in the direction of
// that side's piles, and an empty pile has the height 0.
class TurnScene {
 public:
  static constexpr int kMostCards = 126;
  static constexpr int kMostHeld = 12;

  // Two piles up and two down, with one jump, and no more cards than the above.
  static bool Suits(const TheGameRules& rules);

  explicit TurnScene(const TheGameView& view);

  TurnState start() const { return start_; }
  int held() const { return held_; }
  int jump() const { return jump_; }
  int pile(int index) const { return piles_[index]; }  // As the view counts.
  int height(int side, int held) const { return heights_[side][held]; }
  // How many hidden cards are expected above this height.
  float room(int side, int height) const { return room_[side][height]; }
  // The bit of the card at this height, which may be off the scale; 0 if it is not in the hand.
  uint32_t HeldAt(int side, int height) const {
    return height < 1 || height > cards_ ? 0 : held_at_[side][height];
  }

  void Describe(const TurnState& state, Features& features) const;

 private:
  struct Piles;

  bool UnseenAt(int side, int height) const;
  int Whereabouts(const TurnState& state, int side, int height) const;
  void DescribeRoom(const Piles& piles, Features& features) const;
  void DescribeJumps(const TurnState& state, const Piles& piles, Features& features) const;
  void DescribeHand(const TurnState& state, const Piles& piles, Features& features) const;
  void DescribeBlocked(const TurnState& state, const Piles& piles, Features& features) const;

  const TheGameView& view_;
  int cards_;
  int held_;
  int jump_;
  int hidden_;
  float share_ = 1;  // Of the unseen cards that are still in the game.
  float pairs_ = 0;  // How many hidden cards are expected to have another a jump away.
  TurnState start_;
  std::array<int, 4> piles_ = {};
  std::array<std::array<uint8_t, kMostHeld>, 2> heights_ = {};
  std::array<std::array<float, kMostCards + 2>, 2> room_ = {};
  std::array<std::array<uint16_t, kMostCards + 2>, 2> held_at_ = {};
};

}  // namespace dealproof::odds
