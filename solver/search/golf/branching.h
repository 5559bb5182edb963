// Which cards the nodes of a layer may take next, and which of those a beam follows.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "solver/search/golf/beam.h"
#include "solver/search/golf/layer.h"

namespace dealproof::golf {

// What a line must keep within.
template <int kWords>
struct Room {
  CardSet<kWords> cards;
  Slack<kWords> least_slack;
  int too_many_draws;
};

// The least that some lines have spent.
template <int kWords>
struct Thrift {
  CardSet<kWords> left_by_some = {};
  Slack<kWords> most_slack = {};
  int fewest_draws = UINT8_MAX;

  void Add(const Thrift& other) {
    left_by_some = left_by_some | other.left_by_some;
    most_slack = Max(most_slack, other.most_slack);
    fewest_draws = std::min(fewest_draws, other.fewest_draws);
  }
};

template <int kWords>
struct Branching {
  const PackedDeal<kWords>& deal;
  const Direction<kWords>& direction;
  const Layer<kWords>& layer;
  const Room<kWords>& room;
  const Beam* beam;  // May be null.

  struct Found {
    size_t branches = 0;
    bool complete = true;   // No branch was dropped for want of width.
    Thrift<kWords> thrift;  // Without a beam.
  };

  // What Find needs for so many nodes.
  size_t MostWritten(size_t nodes) const {
    return nodes * deal.most_open + CardSet<kWords>::kRound;
  }
  size_t ScratchBytes(size_t nodes) const;

  // Writes the branches of so many nodes from `first` on, which get their share of a beam's width.
  Found Find(size_t first, size_t nodes, std::byte* scratch, Branch* out) const;
};

}  // namespace dealproof::golf
