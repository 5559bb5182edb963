// The tableau of the depth-first search: cards are taken and put back in constant time per cover
// edge, the exposed cards of a rank are found in the order in which to try them, and the cards left
// are packed into an exact key.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "games/rules/golf.h"
#include "games/rules/random.h"

namespace dealproof::golf {

class Tableau {
 public:
  // A stretch of the cards, which are lined up by rank and then by priority.
  struct Range {
    int begin = 0;
    int end = 0;

    bool empty() const { return begin == end; }
  };

  explicit Tableau(const GolfInstance& instance);

  // Gives high priority to the cards with the longest chains beneath them, blurred by up to `noise`
  // cards. Ranges from before are void.
  void Prioritize(Random& random, int noise);

  int cards_left() const { return cards_left_; }
  int priority(int node) const { return priority_[node]; }
  Range OfRank(int rank) const { return {rank_begin_[rank], rank_begin_[rank + 1]}; }
  int First(Range range) const { return lined_up_[range.begin]; }

  // Drops cards from the front of the range until it starts with one that is worth taking.
  Range Advance(Range range) const;

  void Take(int node);
  void PutBack(int node);

  // The cards left, and in the last word a tag of the caller's.
  std::span<const uint64_t> Key(uint64_t tag);

 private:
  struct KeyField {
    int word;
    uint64_t unit;
  };

  void LayOutKey();
  int FirstExposed(Range range) const;
  void Flip(int node) { exposed_[index_[node] / 64] ^= uint64_t{1} << index_[node] % 64; }

  const GolfInstance& instance_;
  int cards_left_;
  std::vector<int> covering_;  // Per node: how many cards still lie on it.
  std::vector<int> height_;    // Per node: the longest chain of cards beneath it.
  std::vector<int> priority_;
  std::vector<int> lined_up_;      // Nodes.
  std::vector<int> index_;         // Per node: where it is in lined_up_.
  std::vector<int> rank_begin_;    // Indices into lined_up_.
  std::vector<int> rival_begin_;   // Per rank: the first card that may be taken for a bottom card.
  std::vector<uint64_t> exposed_;  // A bit for each index.
  std::vector<KeyField> field_;    // Per node.
  std::vector<uint64_t> key_;
};

}  // namespace dealproof::golf
