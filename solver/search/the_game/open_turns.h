// The turns of a lone player who may play more than the minimum, decided afterwards.
//
// Such a player's turns only say when cards are drawn. So let a card be drawn after every move, and
// keep the set of counts k for which the moves so far can be cut into turns with k cards in the
// last, unfinished one. Under count k the last k cards drawn are not yet in hand. One state then
// stands for every way of ending the turns.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "games/rules/the_game.h"

namespace dealproof::the_game {

// In these functions, `drawn_since` is the number of cards drawn after the one that is played.
class OpenTurns {
 public:
  using Counts = uint32_t;  // Bit k for count k.

  // Whether the rules are as above, and every count that matters has a bit.
  static bool Suit(const TheGameRules& rules, int played_this_turn) {
    return rules.players == 1 && rules.play_rule == PlayRule::kAtLeast &&
           played_this_turn + 2 * rules.play < kBits;
  }

  OpenTurns(int play, int played_this_turn) : play_(play), played_at_start_(played_this_turn) {}

  Counts AtStart() const { return Completed(Counts{1} << played_at_start_); }
  Counts After(Counts counts, int drawn_since) const {
    return Completed(Allowing(counts, drawn_since) << 1);
  }

  static bool Allow(Counts counts, int drawn_since) { return Allowing(counts, drawn_since) != 0; }
  static bool Include(Counts some, Counts others) { return (others & ~some) == 0; }

  // Cuts moves that the counts allowed into turns: whether a new one begins at each.
  std::vector<bool> Close(std::span<const int> drawn_since) const {
    std::vector<Counts> possible;
    possible.reserve(drawn_since.size());
    for (Counts counts = AtStart(); const int since : drawn_since) {
      possible.push_back(Allowing(counts, since));
      counts = After(counts, since);
    }
    std::vector<bool> begins(possible.size());
    int count = std::countr_zero(possible.back());
    for (size_t move = possible.size() - 1; move > 0; --move) {
      begins[move] = count == 0;
      count = count > 0 ? count - 1 : std::countr_zero(OneShortOrMore(possible[move - 1]));
    }
    begins[0] = count != played_at_start_;
    return begins;
  }

 private:
  static constexpr int kBits = 32;

  static Counts Allowing(Counts counts, int drawn_since) {
    return drawn_since >= kBits ? counts : counts & ((Counts{2} << drawn_since) - 1);
  }

  Counts OneShortOrMore(Counts counts) const { return counts >> (play_ - 1) << (play_ - 1); }

  // Adds the counts that follow from those in the set, and some that can do no harm.
  //
  // A turn of `play` cards or more can end, and then the next has none yet: that is count 0.
  //
  // The harmless ones are all counts above the lowest that is `play` - 1 or more. Say that the play
  // number is 2 and the set has count 1. Count 3 allows only cards that count 1 allows, since it
  // keeps more of the last cards drawn out of the hand. After any card that count 3 allows, the
  // turn can end or go on under both, now as counts 2 and 4, of which the same is true again. So no
  // line is possible under the added count that is not possible under the true one, and Close,
  // which always takes the lowest count that serves, never uses an added one. What is gained is
  // that {1} and {1, 3} become the same set, so that either state can dominate the other.
  //
  // Counts below `play` - 1 have no such right. With a play number of 3, count 0 allows more cards
  // than count 1, but needs one card more before the turn can end, so neither stands for the other.
  //
  // Negating a number keeps its lowest set bit and flips all above it, so `x | -x` sets them all.
  Counts Completed(Counts counts) const {
    if (counts >> play_ != 0) counts |= 1;
    return counts | -OneShortOrMore(counts);
  }

  int play_;
  int played_at_start_;
};

}  // namespace dealproof::the_game
