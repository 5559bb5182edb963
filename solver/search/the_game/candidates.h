// The steps out of one layer, from which the next is chosen best first.
//
// Only the first few are usually needed, so they are spread over buckets by merit in linear time,
// and a bucket is sorted when it is reached. Ties stay in the order offered.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solver/search/the_game/meter.h"
#include "solver/search/the_game/trail.h"

namespace dealproof::the_game {

struct Candidate {
  float merit;
  Link link;
};

class Candidates {
 public:
  static constexpr size_t kBytesEach = 2 * sizeof(Candidate) + sizeof(uint32_t);

  // At most `capacity` are held. When it is reached, the worse half is dropped.
  Candidates(size_t capacity, EffortMeter& meter);

  size_t size() const { return size_; }
  bool ever_dropped() const { return ever_dropped_; }

  void Clear();
  void Offer(const Candidate& candidate) {
    if (ever_dropped_ && candidate.merit <= cutoff_) return;
    offered_[size_++] = candidate;
    if (size_ == capacity_) DropWorseHalf();
  }

  // After Rank, NextBest gives the candidates a few at a time, and then none.
  void Rank();
  std::span<const Candidate> NextBest();

 private:
  void DropWorseHalf();

  size_t capacity_;
  EffortMeter& meter_;
  size_t size_ = 0;
  float cutoff_ = 0;
  bool ever_dropped_ = false;
  std::unique_ptr<Candidate[]> offered_;
  std::unique_ptr<Candidate[]> ranked_;
  std::vector<uint32_t> bucket_ends_;
  size_t next_bucket_ = 0;
  size_t given_ = 0;
};

}  // namespace dealproof::the_game
