#include "solver/search/the_game/family_sweep.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>
#include <utility>

namespace dealproof::the_game {
namespace {

constexpr size_t kMembersPerNode = 8;  // Of about the same cost as a node of a beam.
constexpr size_t kFamiliesPerBatch = 128;
constexpr size_t kLeastMembersPerThread = 2048;

template <typename T>
void AppendTo(std::vector<T>& all, const std::vector<T>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

}  // namespace

size_t FamilySweep::Families::Bytes() const {
  return (rows.size() + ends.size()) * sizeof(int32_t) +
         members.size() * (sizeof(Member) + sizeof(Link));
}

void FamilySweep::Families::Append(const Families& more) {
  for (const uint32_t end : more.ends) ends.push_back(members.size() + end);
  AppendTo(rows, more.rows);
  AppendTo(members, more.members);
  AppendTo(links, more.links);
}

FamilySweep::FamilySweep(const StateGraph& graph, size_t memory, EffortMeter& meter,
                         SpareCore spare_core)
    : graph_(graph),
      memory_(memory / 2),
      meter_(meter),
      spare_core_(std::move(spare_core)),
      trail_(memory / 2 / sizeof(Link)) {
  Families first = {.rows = std::vector<int32_t>(graph.openings().size() * graph.size())};
  for (const Opening opening : graph.openings()) {
    int32_t* const state = &first.rows[first.ends.size() * graph.size()];
    graph.WriteOpening(opening, state);
    first.members.push_back(FamilyMaker::MemberOf(graph, state));
    first.links.push_back({.step = {.ends_turn = opening.ends_turn}});
    first.ends.push_back(first.members.size());
  }
  Take(std::move(first));
}

uint64_t FamilySweep::NextWork() const {
  return layer_.ends.size() + layer_.members.size() / kMembersPerNode;
}

bool FamilySweep::LevelsOff() const {
  return sizes_.size() > 3 &&
         2 * sizes_.back() < 5 * *std::max_element(sizes_.begin(), sizes_.end() - 3);
}

void FamilySweep::Take(Families next) {
  if (next.members.empty()) {
    status_ = Status::kLost;
  } else if (next.members.size() > INT32_MAX || !trail_.Add(next.links, meter_)) {
    status_ = Status::kOutOfMemory;
  } else if (std::ssize(sizes_) == graph_.cards_left()) {
    status_ = Status::kWon;
  }
  sizes_.push_back(next.members.size());
  layer_ = std::move(next);
}

size_t FamilySweep::MostWays() const {
  const size_t choices = graph_.open_turns() ? 1 : 2;
  return layer_.ends.size() * choices * std::min(graph_.rules().hand, graph_.cards());
}

FamilySweep::Ways FamilySweep::FindWays() {
  const size_t size = graph_.size();
  Ways ways;
  std::vector<std::pair<uint32_t, Arrival>> found;  // With the family that each leads to.
  std::vector<uint32_t> index(std::bit_ceil(2 * MostWays() + 1));  // Families, from 1.
  std::vector<int32_t> child(size);
  found.reserve(MostWays());
  const auto family_of_child = [&] {
    for (size_t at = graph_.HashOfKey(child.data());; ++at) {
      uint32_t& number = index[at & (index.size() - 1)];
      if (number == 0) {
        AppendTo(ways.rows, child);
        ways.ends.push_back(0);
        number = ways.ends.size();
      }
      if (graph_.SameKey(child.data(), &ways.rows[(number - 1) * size])) return number - 1;
    }
  };
  for (uint32_t first = 0, parent = 0; parent < layer_.ends.size(); first = layer_.ends[parent++]) {
    const State state = &layer_.rows[parent * size];
    const TurnChoice choice = graph_.ChoiceAfterCard(state);
    for (const int card : graph_.Hand(state)) {
      for (const bool ends_turn : {true, false}) {
        if (!(ends_turn ? choice.end : choice.stay)) continue;
        graph_.WriteAfter(state, {card, 0, ends_turn}, child.data());
        const Arrival arrival = {first, layer_.ends[parent], card, graph_.DrawnSince(state, card),
                                 ends_turn};
        ++ways.ends[found.emplace_back(family_of_child(), arrival).first];
      }
    }
    if (!meter_.Exert(graph_.size() * std::ssize(graph_.Hand(state)))) break;
  }
  std::exclusive_scan(ways.ends.begin(), ways.ends.end(), ways.ends.begin(), uint32_t{0});
  ways.arrivals.resize(found.size());
  for (const auto& [family, arrival] : found) ways.arrivals[ways.ends[family]++] = arrival;
  return ways;
}

FamilySweep::Families FamilySweep::MakeBatch(const Ways& ways, size_t batch,
                                             FamilyMaker& maker) const {
  Families made;
  const size_t end = std::min(ways.ends.size(), (batch + 1) * kFamiliesPerBatch);
  for (size_t family = batch * kFamiliesPerBatch; family < end && meter_.MayGoOn(); ++family) {
    const State state = &ways.rows[family * graph_.size()];
    const size_t before = made.members.size();
    maker.Make(state,
               {ways.arrivals.data() + (family == 0 ? 0 : ways.ends[family - 1]),
                ways.arrivals.data() + ways.ends[family]},
               layer_.members, made.members, made.links);
    if (made.members.size() == before) continue;
    made.rows.insert(made.rows.end(), state, state + graph_.size());
    made.ends.push_back(made.members.size());
  }
  return made;
}

void FamilySweep::Advance() {
  if (status_ != Status::kGoing) return;
  // A way is listed twice and has up to four places in the index, and its row may be in a vector
  // that is half empty.
  const size_t per_way = 2 * sizeof(Arrival) + (7 + 2 * graph_.size()) * sizeof(int32_t);
  const size_t candidates = layer_.members.size() * graph_.piles();
  std::atomic<size_t> held =
      layer_.Bytes() + MostWays() * per_way + candidates * FamilyMaker::kBytesPerCandidate / 8;
  if (held > memory_) status_ = Status::kOutOfMemory;
  if (status_ != Status::kGoing || !meter_.Spend(NextWork())) return;
  const Ways ways = FindWays();
  if (meter_.stopped()) return;

  std::vector<Families> batches((ways.ends.size() + kFamiliesPerBatch - 1) / kFamiliesPerBatch);
  std::atomic<size_t> begun = 0;
  const size_t threads = std::min(batches.size(), layer_.members.size() / kLeastMembersPerThread);
  OnFreeCores(spare_core_, threads, [&] {
    FamilyMaker maker(graph_);
    for (size_t batch = 0; held <= memory_ && (batch = begun++) < batches.size();) {
      batches[batch] = MakeBatch(ways, batch, maker);
      held += 3 * batches[batch].Bytes();  // With its spare room, and its copy in the layer.
    }
  });
  if (!meter_.Poll()) return;
  if (held > memory_) {
    status_ = Status::kOutOfMemory;
    return;
  }
  Families next;
  const auto total = [&](const auto& list) {
    return std::transform_reduce(batches.begin(), batches.end(), size_t{0}, std::plus(),
                                 [&](const Families& batch) { return (batch.*list).size(); });
  };
  next.rows.reserve(total(&Families::rows));
  next.members.reserve(total(&Families::members));
  next.links.reserve(total(&Families::links));
  for (const Families& batch : batches) next.Append(batch);
  Take(std::move(next));
}

}  // namespace dealproof::the_game
