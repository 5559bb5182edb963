#include "games/reductions/swap_or_not.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <utility>

#include "games/reductions/source_text.h"
#include "games/rules/input_error.h"
#include "games/rules/random.h"

namespace dealproof {
namespace {

constexpr int kMostSwapsOfPlantedNo = 40;
constexpr int kTriesForPlantedNo = 200;

int PlaceAfter(Edge swap, int place) {
  if (place == swap.from) return swap.to;
  return place == swap.to ? swap.from : place;
}

// Turns the element in each place into the place of each element, and back.
std::vector<int> Inverse(const std::vector<int>& permutation) {
  std::vector<int> inverse(permutation.size());
  for (int i = 0; i < std::ssize(permutation); ++i) inverse[permutation[i] - 1] = i + 1;
  return inverse;
}

std::vector<int> TargetReached(const SwapOrNot& problem, const SwapChoices& choices) {
  std::vector<int> held = OneTo(problem.elements());
  for (size_t j = 0; j < choices.size(); ++j) {
    if (choices[j]) std::swap(held[problem.swaps[j].from - 1], held[problem.swaps[j].to - 1]);
  }
  return Inverse(held);
}

uint64_t PlaceHash(int place, int element) {
  return Random(static_cast<uint64_t>(place) << 32 | static_cast<uint32_t>(element)).Next();
}

// Lists a hash of every arrangement that the swaps make of `held`, whose own hash is `hash`.
void CollectArrangements(std::span<const Edge> swaps, std::vector<int>& held, uint64_t hash,
                         std::vector<uint64_t>& hashes) {
  if (swaps.empty()) {
    hashes.push_back(hash);
    return;
  }
  CollectArrangements(swaps.subspan(1), held, hash, hashes);
  const int a = swaps[0].from - 1;
  const int b = swaps[0].to - 1;
  hash ^= PlaceHash(a, held[a]) ^ PlaceHash(b, held[b]);
  std::swap(held[a], held[b]);
  hash ^= PlaceHash(a, held[a]) ^ PlaceHash(b, held[b]);
  CollectArrangements(swaps.subspan(1), held, hash, hashes);
  std::swap(held[a], held[b]);
}

std::vector<uint64_t> Arrangements(std::span<const Edge> swaps, std::vector<int> held) {
  uint64_t hash = 0;
  for (int place = 0; place < std::ssize(held); ++place) hash ^= PlaceHash(place, held[place]);
  std::vector<uint64_t> hashes;
  CollectArrangements(swaps, held, hash, hashes);
  std::ranges::sort(hashes);
  return hashes;
}

// Meets in the middle. A collision of hashes can only make it answer false.
bool OutOfReach(const SwapOrNot& problem) {
  const size_t half = problem.swaps.size() / 2;
  const std::vector<Edge> undone(problem.swaps.rbegin(), problem.swaps.rend() - half);
  const auto forward =
      Arrangements(std::span(problem.swaps).first(half), OneTo(problem.elements()));
  return std::ranges::none_of(Arrangements(undone, Inverse(problem.target)), [&](uint64_t hash) {
    return std::ranges::binary_search(forward, hash);
  });
}

Edge RandomSwap(int elements, Random& random) {
  const int first = random.Below(elements);
  const int second = (first + random.Between(1, elements - 1)) % elements;
  return {std::min(first, second) + 1, std::max(first, second) + 1};
}

Generated<SwapOrNot, SwapChoices> ReachableTarget(int elements, int swaps, Random& random) {
  SwapOrNot problem = {.target = OneTo(elements)};
  SwapChoices choices;
  for (int j = 0; j < swaps; ++j) {
    problem.swaps.push_back(RandomSwap(elements, random));
    choices.push_back(random.OneIn(2));
  }
  problem.target = TargetReached(problem, choices);
  return {std::move(problem), std::move(choices)};
}

SwapOrNot UnreachableTarget(int elements, int swaps, Random& random) {
  if (swaps > kMostSwapsOfPlantedNo) {
    throw InputError("swaps", fmt::format("a planted no has at most {} swaps, not {}",
                                          kMostSwapsOfPlantedNo, swaps));
  }
  for (int tries = 0; tries < kTriesForPlantedNo; ++tries) {
    SwapOrNot problem = ReachableTarget(elements, swaps, random).problem;
    const Edge exchange = RandomSwap(elements, random);
    std::swap(problem.target[exchange.from - 1], problem.target[exchange.to - 1]);
    if (OutOfReach(problem)) return problem;
  }
  throw InputError("swaps", fmt::format("{} swaps of {} elements reached every target tried; ask "
                                        "for fewer swaps",
                                        swaps, elements));
}

void RequireDagFits(int elements, int64_t swaps, const InstanceLimits& limits) {
  RequireReducedSize("piles", elements, limits.piles);
  RequireReducedSize("cards", elements * (swaps + 2), limits.cards);
}

}  // namespace

SwapOrNot ReadSwapOrNot(std::string_view utf8, const InstanceLimits& limits) {
  SourceText text(utf8);
  text.RequireProblemLine("swap", "p swap ELEMENTS SWAPS");
  const int elements = text.Number("a number of elements", 1, limits.piles);
  const int swaps = text.Number("a number of swaps", 0, limits.cards);
  text.RequireLineEnd();
  SwapOrNot problem;
  while (text.NextLine()) {
    if (text.Take("s")) {
      if (std::ssize(problem.swaps) == swaps) text.Fail("more swaps than the 'p' line promises");
      const int first = text.Number("a place", 1, elements);
      const int second = text.Number("a place", 1, elements);
      if (first == second) text.Fail("a swap needs two different places");
      problem.swaps.push_back({first, second});
    } else if (text.Take("t")) {
      if (!problem.target.empty()) text.Fail("there is a target already");
      problem.target.resize(elements);
      for (int& place : problem.target) place = text.Number("a place", 1, elements);
      if (!HoldsEachOnce(problem.target, elements)) text.Fail("the target names a place twice");
    } else {
      text.FailExpecting("'s A B' or 't PLACE...'");
    }
    text.RequireLineEnd();
  }
  text.RequireCount("swaps", problem.swaps.size(), swaps);
  if (problem.target.empty()) text.Fail("there is no target line, 't PLACE...'");
  return problem;
}

std::string WriteSwapOrNot(const SwapOrNot& problem) {
  std::string text = fmt::format("p swap {} {}\n", problem.elements(), problem.swaps.size());
  for (const auto [first, second] : problem.swaps) text += fmt::format("s {} {}\n", first, second);
  return text + fmt::format("t {}\n", fmt::join(problem.target, " "));
}

SwapChoices ReadSwapChoices(std::string_view utf8, const SwapOrNot& problem) {
  SourceText text(utf8);
  SwapChoices choices;
  while (text.NextWordOnAnyLine()) {
    if (text.Peek().find_first_not_of("01") != std::string_view::npos) text.FailExpecting("0 or 1");
    if (choices.size() + text.Peek().size() > problem.swaps.size()) {
      text.Fail(fmt::format("there are only {} swaps", problem.swaps.size()));
    }
    for (const char digit : text.Word()) choices.push_back(digit == '1');
  }
  return choices;
}

Generated<SwapOrNot, SwapChoices> RandomSwapOrNot(int elements, int swaps, Plant plant,
                                                  uint64_t seed, const InstanceLimits& limits) {
  RequireInRange("size", elements, 2, limits.piles);
  RequireInRange("swaps", swaps, 0, limits.cards);
  RequireDagFits(elements, swaps, limits);
  Random random(seed);
  if (plant == Plant::kNo) return {UnreachableTarget(elements, swaps, random)};
  Generated<SwapOrNot, SwapChoices> generated = ReachableTarget(elements, swaps, random);
  if (plant == Plant::kNothing) {
    random.Shuffle(generated.problem.target);
    generated.solution.reset();
  }
  return generated;
}

DagPathCover ToDagPathCover(const SwapOrNot& problem, const InstanceLimits& limits) {
  const int elements = problem.elements();
  RequireDagFits(elements, std::ssize(problem.swaps), limits);
  if (!HoldsEachOnce(problem.target, elements)) throw InputError("target", "not a permutation");
  DagPathCover dag;
  int level = 0;  // The number of the vertex before the level's first.
  for (const Edge swap : problem.swaps) {
    RequireInRange("swaps", swap.from, 1, elements);
    RequireInRange("swaps", swap.to, 1, elements);
    for (int place = 1; place <= elements; ++place) {
      dag.edges.push_back({level + place, level + elements + place});
      const int across = PlaceAfter(swap, place);
      if (across != place) dag.edges.push_back({level + place, level + elements + across});
    }
    level += elements;
  }
  dag.vertices = level + elements;
  for (int i = 0; i < elements; ++i) dag.ends.push_back({i + 1, level + problem.target[i]});
  return dag;
}

SwapOrNotReduction::SwapOrNotReduction(SwapOrNot problem, HandAndPlay turn,
                                       const InstanceLimits& limits)
    : problem_(std::move(problem)), paths_(ToDagPathCover(problem_, limits), turn, limits) {}

TheGamePlayOrder SwapOrNotReduction::Forward(const SwapChoices& choices) const {
  if (choices.size() != problem_.swaps.size()) {
    throw InputError("solution", fmt::format("there must be {} choices, one for each swap, not {}",
                                             problem_.swaps.size(), choices.size()));
  }
  PathCover paths;
  for (int element = 1; element <= problem_.elements(); ++element) {
    std::vector<int>& path = paths.emplace_back(1, element);
    int place = element;
    for (int j = 0; j < std::ssize(choices); ++j) {
      if (choices[j]) place = PlaceAfter(problem_.swaps[j], place);
      path.push_back((j + 1) * problem_.elements() + place);
    }
    if (place == problem_.target[element - 1]) continue;
    throw InputError("solution", fmt::format("these swaps bring element {} to place {}, not {}",
                                             element, place, problem_.target[element - 1]));
  }
  return paths_.Forward(paths);
}

SwapChoices SwapOrNotReduction::Backward(const TheGamePlayOrder& moves) const {
  SwapChoices choices(problem_.swaps.size());
  for (const std::vector<int>& path : paths_.Backward(moves)) {
    for (size_t j = 0; j < choices.size(); ++j) {
      if (path[j + 1] != path[j] + problem_.elements()) choices[j] = true;
    }
  }
  return choices;
}

}  // namespace dealproof
