// The part of the argument that both games share.
//
// A layer is a list of positions that have had the same number of cards played. The first holds
// just the start. The certificate lists each further one, and the checker tries every move from
// every position of the layer before. Each must lead to a position that is dead, so that no win
// goes through it, or to one that a listed position dominates, so that if a win goes through it,
// another goes through the listed one. Hence if a win goes through a layer, one goes through the
// next. None goes through an empty layer, so if the layers run out, there was no win from the
// start.
//
// The certificate only chooses which positions to go on with, and a wrong choice can only make the
// check fail. It names each as a move from the layer before, so it cannot state an impossible one.
#pragma once

#include <absl/container/node_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <utility>

#include "games/replay/certificate_reader.h"

namespace dealproof::checker {

// Positions are compared only within a family, whose members differ in their details.
template <typename Family, typename Detail>
class Layer {
 public:
  Layer() = default;
  Layer(Layer&&) = default;  // A copy would point into the original.
  Layer& operator=(Layer&&) = default;
  Layer(Family family, Detail detail) { Add(std::move(family), std::move(detail)); }

  bool empty() const { return members_.empty(); }
  size_t size() const { return members_.size(); }
  const Family& family(size_t index) const { return *members_[index].family; }
  const Detail& detail(size_t index) const { return members_[index].detail; }

  // Whether the test holds for the detail of some member of this family.
  template <typename Test>
  bool Any(const Family& family, const Test& test) const {
    const auto found = newest_.find(family);
    for (size_t at = found == newest_.end() ? kNone : found->second; at != kNone;) {
      if (test(members_[at].detail)) return true;
      at = members_[at].older;
    }
    return false;
  }

  // Reads the next layer, checks that it leaves out no win, and puts it in this one's place.
  // `rules` has the game's moves, and its arguments for dominance and deadness.
  template <typename Rules>
  void Advance(const Rules& rules, Reader& reader) {
    Layer next = ReadNext(rules, reader);
    for (size_t index = 0; index < size(); ++index) {
      rules.ForEachMove(family(index), detail(index), [&](uint64_t move) {
        const auto [to_family, to_detail] = rules.After(family(index), detail(index), move);
        if (next.Any(to_family, rules.Dominating(to_family, to_detail))) return;
        if (rules.IsDead(to_family, to_detail)) return;
        throw Mismatch(fmt::format("layer {} leaves out a move from position {} of the one before",
                                   next.depth_, index + 1));
      });
    }
    reader.Release(bytes_);
    *this = std::move(next);
  }

  int depth() const { return depth_; }

 private:
  static constexpr size_t kNone = SIZE_MAX;

  struct Member {
    const Family* family;
    Detail detail;
    size_t older;  // The member of its family that was added before it.
  };

  static Refusal Mismatch(const std::string& fault) {
    return Refusal(fault + "; it is altered, or for another deal or other rules");
  }

  // Returns about how many bytes that took.
  size_t Add(Family family, Detail detail) {
    constexpr size_t kBytesOfMapEntry = 48;
    const auto [entry, is_new] = newest_.try_emplace(std::move(family), kNone);
    members_.push_back({&entry->first, std::move(detail), std::exchange(entry->second, size())});
    return sizeof(Member) + members_.back().detail.HeapBytes() +
           (is_new ? kBytesOfMapEntry + sizeof(Family) + entry->first.HeapBytes() : 0);
  }

  template <typename Rules>
  Layer ReadNext(const Rules& rules, Reader& reader) const {
    Layer next;
    next.depth_ = depth_ + 1;
    while (const uint64_t parent = reader.Number()) {
      const uint64_t move = reader.Number();
      bool legal = false;
      if (parent <= size()) {
        rules.ForEachMove(family(parent - 1), detail(parent - 1),
                          [&](uint64_t allowed) { legal |= allowed == move; });
      }
      if (!legal) {
        throw Mismatch(fmt::format("no legal move leads to position {} of layer {}",
                                   next.size() + 1, next.depth_));
      }
      auto [to_family, to_detail] = rules.After(family(parent - 1), detail(parent - 1), move);
      const size_t bytes = next.Add(std::move(to_family), std::move(to_detail));
      next.bytes_ += bytes;
      reader.Hold(bytes);
    }
    return next;
  }

  absl::node_hash_map<Family, size_t> newest_;  // Its keys stay where they are.
  std::deque<Member> members_;
  int depth_ = 0;  // Cards played.
  size_t bytes_ = 0;
};

// What an absl::InlinedVector has allocated.
template <typename Vector>
size_t HeapBytesOf(const Vector& vector) {
  constexpr size_t kBytesOfAllocation = 16;
  if (vector.capacity() == Vector().capacity()) return 0;
  return vector.capacity() * sizeof(vector[0]) + kBytesOfAllocation;
}

}  // namespace dealproof::checker
