// The ways of solving that a comparison sets against each other.
#pragma once

#include <string>
#include <vector>

#include "dealproof/v1/dealproof.pb.h"
#include "games/rules/instance.h"

namespace dealproof {

struct Method {
  std::string name;
  v1::Options options;
};

// Each name is an encoding that the service has for the game, or an engine, and then any number of
// settings: "time-indexed:pairwise:no-symmetry". "all" stands for every such encoding. `shared`
// holds the options that a name does not set. Throws InputError.
std::vector<Method> ParseMethods(const std::vector<std::string>& names, Game game,
                                 const v1::DescribeResponse& service, const v1::Options& shared);

}  // namespace dealproof
