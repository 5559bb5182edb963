// A small network that says how The Game will end. bench/train_the_game.cc makes its weights.
//
// It uses only addition, multiplication and division, in a fixed order, so that it gives the same
// on every machine.
#pragma once

#include <array>

#include "solver/odds/the_game/features.h"

namespace dealproof::odds {

// 1 / (1 + e^-x), nearly.
inline float Squashed(float x) {
  float power = 1 + (x < 0 ? -x : x) / 1024;
  for (int squarings = 0; squarings < 10; ++squarings) power *= power;
  return x < 0 ? 1 / (1 + power) : 1 - 1 / (1 + power);
}

struct Network {
  static constexpr int kFirst = 32;
  static constexpr int kSecond = 16;
  static constexpr float kWeightUnit = 1.0F / 2048;  // Weights are stored as whole numbers of it.

  // Of the two outputs, squashed: the chance of a win, and the share of the cards that will be
  // left.
  enum Output { kWin, kShareLeft };

  struct Activity {
    std::array<float, kFirst> first;
    std::array<float, kSecond> second;
    std::array<float, 2> outputs;
  };

  static const Network& For(int players);

  Activity Run(const Features& features) const;

  // In the order in which they are stored.
  template <typename Visit>
  void ForEachWeight(const Visit& visit) {
    const auto in_layer = [&](auto& layer) {
      for (auto& row : layer) {
        for (float& weight : row) visit(weight);
      }
    };
    in_layer(to_first);
    in_layer(to_second);
    in_layer(to_outputs);
  }

  // The last row of the later two holds the biases.
  std::array<std::array<float, kFirst>, kFeatures> to_first;
  std::array<std::array<float, kSecond>, kFirst + 1> to_second;
  std::array<std::array<float, 2>, kSecond + 1> to_outputs;
};

}  // namespace dealproof::odds
