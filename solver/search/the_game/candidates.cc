#include "solver/search/the_game/candidates.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace dealproof::the_game {
namespace {

constexpr size_t kMostBuckets = 1 << 12;
// A fuller bucket is left as it is: its merits are close, and the order is only a preference.
constexpr size_t kLargestSorted = 64;

void InsertionSort(std::span<Candidate> candidates) {
  for (size_t i = 1; i < candidates.size(); ++i) {
    const Candidate moved = candidates[i];
    size_t at = i;
    for (; at > 0 && candidates[at - 1].merit < moved.merit; --at) {
      candidates[at] = candidates[at - 1];
    }
    candidates[at] = moved;
  }
}

// False if the meter stopped it.
template <typename Action>
bool ForEach(std::span<const Candidate> candidates, EffortMeter& meter, Action action) {
  constexpr size_t kBatch = 4096;
  for (size_t done = 0; done < candidates.size(); done += kBatch) {
    const auto batch = candidates.subspan(done, std::min(kBatch, candidates.size() - done));
    for (const Candidate& candidate : batch) action(candidate);
    if (!meter.Exert(std::ssize(batch))) return false;
  }
  return true;
}

}  // namespace

Candidates::Candidates(size_t capacity, EffortMeter& meter)
    : capacity_(capacity),
      meter_(meter),
      offered_(std::make_unique_for_overwrite<Candidate[]>(capacity)),
      ranked_(std::make_unique_for_overwrite<Candidate[]>(capacity)) {}

void Candidates::Clear() {
  size_ = 0;
  cutoff_ = std::numeric_limits<float>::lowest();
}

void Candidates::Rank() {
  bucket_ends_.clear();
  next_bucket_ = 0;
  given_ = 0;
  if (size_ == 0) return;
  const std::span<const Candidate> offered(offered_.get(), size_);
  float best = offered[0].merit;
  float worst = best;
  const auto widen = [&](const Candidate& candidate) {
    best = std::max(best, candidate.merit);
    worst = std::min(worst, candidate.merit);
  };
  if (!ForEach(offered, meter_, widen)) return;
  const size_t buckets = std::min(size_, kMostBuckets);
  const float scale = static_cast<float>(buckets - 1) / (best - worst + 1);
  const auto bucket_of = [&](const Candidate& candidate) {
    return static_cast<int>((best - candidate.merit) * scale);
  };

  bucket_ends_.resize(buckets);
  const auto count = [&](const Candidate& candidate) { ++bucket_ends_[bucket_of(candidate)]; };
  const auto place = [&](const Candidate& candidate) {
    ranked_[bucket_ends_[bucket_of(candidate)]++] = candidate;
  };
  if (ForEach(offered, meter_, count)) {
    std::exclusive_scan(bucket_ends_.begin(), bucket_ends_.end(), bucket_ends_.begin(),
                        uint32_t{0});
    if (ForEach(offered, meter_, place)) return;
  }
  bucket_ends_.clear();
}

std::span<const Candidate> Candidates::NextBest() {
  while (next_bucket_ < bucket_ends_.size()) {
    const std::span<Candidate> bucket(&ranked_[0] + given_,
                                      &ranked_[0] + bucket_ends_[next_bucket_++]);
    if (bucket.empty()) continue;
    if (bucket.size() <= kLargestSorted) InsertionSort(bucket);
    given_ += bucket.size();
    return bucket;
  }
  return {};
}

void Candidates::DropWorseHalf() {
  ever_dropped_ = true;
  Rank();
  size_ = capacity_ / 2;
  while (given_ < size_) {
    if (NextBest().empty() || !meter_.Exert(kLargestSorted)) return Clear();
  }
  offered_.swap(ranked_);
  cutoff_ = offered_[size_ - 1].merit;
}

}  // namespace dealproof::the_game
