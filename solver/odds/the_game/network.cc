#include "solver/odds/the_game/network.h"

#include <algorithm>
#include <cstdint>
#include <memory>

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

// Unrolled, the sums stay in vector registers.
template <size_t kSize>
inline void AddScaled(std::array<float, kSize>& sums, const std::array<float, kSize>& row,
                      float factor) {
#pragma GCC unroll 32
  for (size_t i = 0; i < kSize; ++i) sums[i] += factor * row[i];
}

}  // namespace

const Network& Network::For(int players) {
  static const auto solo = Loaded(kSoloWeights);
  static const auto team = Loaded(kTeamWeights);
  return players == 1 ? *solo : *team;
}

Network::Activity Network::Run(const Features& features) const {
  std::array<float, kFirst> first = {};
  for (int n = 0; n < features.size; ++n) {
    AddScaled(first, to_first[features.entries[n].index], features.entries[n].value);
  }
  for (float& sum : first) sum = std::max(sum, 0.0F);
  std::array<float, kSecond> second = to_second[kFirst];
  for (int i = 0; i < kFirst; ++i) AddScaled(second, to_second[i], first[i]);
  for (float& sum : second) sum = std::max(sum, 0.0F);
  std::array<float, 2> outputs = to_outputs[kSecond];
  for (int i = 0; i < kSecond; ++i) AddScaled(outputs, to_outputs[i], second[i]);
  return {first, second, outputs};
}

}  // namespace dealproof::odds
