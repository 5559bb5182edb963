// Solves planted deals under `auto`, on one core, and prints how many are won:
//
//   planted-bench FIRST LAST SECONDS [SHAPE...]
//
// A deal follows from its shape and its seed, FIRST to LAST. SECONDS is of processor time, for each
// deal. Every deal has a win, so it exits with 1 if one is called unwinnable.

#include "tests/support/planted.h"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <functional>
#include <future>
#include <map>
#include <string>
#include <vector>

#include "solver/solve.h"

namespace dealproof {
namespace {

struct Shape {
  std::string_view name;
  std::string description;
  std::function<Instance(Random&)> plant;
};

// The width of slots is that of their open cards.
Shape Golf(std::string_view name, testing::GolfShape shape) {
  return {name,
          fmt::format("Golf: {} cards, {} ranks, stock {}, width {}, draws {}", shape.cards,
                      shape.ranks, shape.stock, shape.width,
                      shape.draw == DrawRule::kAnyTime ? "at any time" : "when stuck"),
          [=](Random& random) { return testing::PlantGolf(random, shape).deal; }};
}

Shape LonePile(std::string_view name, TheGameRules rules, int jump) {
  rules.piles = {{PileKind::kAscending, jump}};
  return {name,
          fmt::format("One pile: {} cards, jump {}, players {}, hand {}, play {}",
                      rules.cards.size(), jump, rules.players, rules.hand, rules.play),
          [=](Random& random) {
            return testing::PlantTheGame(random, rules, testing::Jumps::kChained).deal;
          }};
}

// The six hard deals of the shared folder, and then those of Golf under the other draw rule.
std::vector<Shape> Shapes() {
  using enum DrawRule;
  return {Golf("small", {128, 33, 1, 23, kAnyTime}),
          Golf("tall", {672, 13, 10, 6, kWhenStuck}),
          Golf("wide", {398, 200, 100, 68, kAnyTime}),
          Golf("stocked", {877, 26, 303, 5, kAnyTime}),
          LonePile("four-players", {.cards = {2, 90}, .hand = 5, .play = 1, .players = 4}, 5),
          LonePile("long-turns", {.cards = {1, 131}, .hand = 34, .play = 17}, 10),
          Golf("small-stuck", {128, 33, 1, 23, kWhenStuck}),
          Golf("tall-any", {672, 13, 10, 6, kAnyTime}),
          Golf("wide-stuck", {398, 200, 100, 68, kWhenStuck}),
          Golf("stocked-stuck", {877, 26, 303, 5, kWhenStuck})};
}

double ProcessorSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

// A deadline on the wall clock would make the result depend on what else the machine is doing.
Answer SolveUntil(const Instance& deal, double processor_seconds) {
  StopSignal stop;
  auto answer = std::async(std::launch::async, [&] { return Solve(deal, {}, {.stop = &stop}); });
  while (answer.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
    if (ProcessorSeconds() >= processor_seconds) stop.Raise(Limit::kTime);
  }
  return answer.get();
}

// Whether no deal was called unwinnable.
bool PrintRow(const Shape& shape, int first, int last, double seconds) {
  std::map<Verdict, int> counts;
  double total = 0;
  for (int seed = first; seed <= last; ++seed) {
    Random random(seed);
    const Instance deal = shape.plant(random);
    const double start = ProcessorSeconds();
    const Answer answer = SolveUntil(deal, start + seconds);
    const double spent = ProcessorSeconds() - start;
    ++counts[answer.verdict];
    total += spent;
    fmt::print(stderr, "{} {}: {} by {}, work {}, {:.2f} s\n", shape.name, seed,
               ToString(answer.verdict), answer.statistics.method, answer.statistics.work, spent);
  }
  fmt::print("| `{}` | {} | {} | {} | {:.2f} s |\n", shape.name, shape.description,
             counts[Verdict::kWinnable], counts[Verdict::kUndecided], total / (last - first + 1));
  return counts[Verdict::kUnwinnable] == 0;
}

bool PrintTable(int first, int last, double seconds, const std::vector<std::string>& names) {
  fmt::print("| Shape | Deals | Won | Undecided | Mean |\n");
  fmt::print("|---|---|--:|--:|--:|\n");
  bool sound = true;
  for (const Shape& shape : Shapes()) {
    if (names.empty() || std::ranges::count(names, shape.name) > 0) {
      sound &= PrintRow(shape, first, last, seconds);
    }
  }
  return sound;
}

}  // namespace
}  // namespace dealproof

int main(int argc, char** argv) try {
  if (argc < 4) throw std::invalid_argument("usage: planted-bench FIRST LAST SECONDS [SHAPE...]");
  if (dealproof::PrintTable(std::stoi(argv[1]), std::stoi(argv[2]), std::stod(argv[3]),
                            {argv + 4, argv + argc})) {
    return 0;
  }
  fmt::print(stderr, "a deal with a planted win was called unwinnable\n");
  return 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
