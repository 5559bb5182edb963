// The reductions by name, with problems and solutions as text.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "games/reductions/reduction.h"

namespace dealproof {

// Each is named as its flag, and a problem refuses those that are not its own.
struct ProblemOptions {
  std::optional<int> from;
  std::optional<int> to;
  bool directed = false;
  bool cycle = false;
  std::optional<int> deck_size;
  std::optional<int> hand;
  std::optional<int> play;
  // These three shape a random problem.
  std::optional<int> degree;
  std::optional<int> swaps;
  std::optional<int> paths;
};

// Its size counts variables, vertices or elements.
struct RandomSource {
  int size = 0;
  Plant plant = Plant::kYes;
  uint64_t seed = 0;
};

struct Reduced {
  Instance instance;
  std::string source;                  // The problem, as a file that gives the same instance.
  std::optional<std::string> planted;  // The solution of a random problem with Plant::kYes.
  std::function<PlayOrder(std::string_view solution)> forward;
  std::function<std::string(const PlayOrder& moves)> backward;
  std::vector<std::string> notes;  // What was assumed.
};

std::span<const std::string> ProblemNames();
// What the size of a random problem counts, such as "vertices".
std::string_view SizeUnit(std::string_view problem);
// Whether a random problem takes an option, named as its flag: "--degree".
bool RandomProblemTakes(std::string_view problem, std::string_view flag);

// These throw InputError.
Reduced Reduce(std::string_view problem, std::string_view utf8, const ProblemOptions& options = {});
Reduced Reduce(std::string_view problem, RandomSource source, const ProblemOptions& options = {});

}  // namespace dealproof
