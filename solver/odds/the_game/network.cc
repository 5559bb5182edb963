#include "solver/odds/the_game/network.h"

#include <cstdint>
#include <cstring>
#include <memory>
#include <type_traits>

#include "solver/search/instructions.h"

namespace dealproof::odds {
namespace {

constexpr size_t kWeights = sizeof(Network) / sizeof(float);

constexpr std::array<int16_t, kWeights> kSoloWeights = {
#include "solver/odds/the_game/solo.weights"
};
constexpr std::array<int16_t, kWeights> kTeamWeights = {
#include "solver/odds/the_game/team.weights"
};

std::unique_ptr<const Network> Loaded(const std::array<int16_t, kWeights>& stored) {
  auto network = std::make_unique<Network>();
  size_t next = 0;
  network->ForEachWeight(
      [&](float& weight) { weight = static_cast<float>(stored[next++]) * Network::kWeightUnit; });
  return network;
}

using FourFloats [[gnu::vector_size(16)]] = float;
using EightFloats [[gnu::vector_size(32)]] = float;

// The sums of a layer, which stay in vector registers. Each has a lane of its own, so it is rounded
// alike in vectors of any width.
template <typename Floats, size_t kSize>
class Sums {
 public:
  using Row = std::array<float, kSize>;

  void AddScaled(const Row& row, float factor) {
#pragma GCC unroll 8
    for (size_t i = 0; i < kSize / kLanes; ++i) {
      Floats weights;
      std::memcpy(&weights, &row[i * kLanes], sizeof weights);
      sums_[i] += factor * weights;
    }
  }

  void Rectify(Row& row) const {
#pragma GCC unroll 8
    for (size_t i = 0; i < kSize / kLanes; ++i) {
      const Floats rectified = sums_[i] < 0 ? Floats{} : sums_[i];
      std::memcpy(&row[i * kLanes], &rectified, sizeof rectified);
    }
  }

 private:
  static constexpr size_t kLanes = sizeof(Floats) / sizeof(float);

  std::array<Floats, kSize / kLanes> sums_ = {};
};

}  // namespace

const Network& Network::For(int players) {
  static const auto solo = Loaded(kSoloWeights);
  static const auto team = Loaded(kTeamWeights);
  return players == 1 ? *solo : *team;
}

Network::Activity Network::Run(const Features& features) const {
  Activity activity;
  WithBestInstructions([&]<typename Instructions>(Instructions) {
    using Floats = std::conditional_t<std::is_same_v<Instructions, Avx2>, EightFloats, FourFloats>;
    Sums<Floats, kFirst> first;
    for (int n = 0; n < features.size; ++n) {
      first.AddScaled(to_first[features.entries[n].index], features.entries[n].value);
    }
    first.Rectify(activity.first);
    Sums<Floats, kSecond> second;
    second.AddScaled(to_second[kFirst], 1);
    for (int i = 0; i < kFirst; ++i) second.AddScaled(to_second[i], activity.first[i]);
    second.Rectify(activity.second);
  });
  std::array<float, 2> outputs = to_outputs[kSecond];
  for (int i = 0; i < kSecond; ++i) {
    outputs[kWin] += activity.second[i] * to_outputs[i][kWin];
    outputs[kShareLeft] += activity.second[i] * to_outputs[i][kShareLeft];
  }
  activity.outputs = outputs;
  return activity;
}

}  // namespace dealproof::odds
