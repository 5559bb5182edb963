// Solves planted deals of Golf under `auto`, on one core, and prints how many are won:
//
//   planted-golf FIRST LAST SECONDS [SHAPE...]
//
// A deal follows from its shape and its seed, FIRST to LAST. SECONDS is of processor time, for each
// deal. Every deal has a win, so it exits with 1 if one is called unwinnable.

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <future>
#include <map>
#include <string>
#include <vector>

#include "solver/solve.h"
#include "tests/support/planted.h"

namespace dealproof {
namespace {

struct Shape {
  std::string_view name;
  testing::GolfShape sizes;
};

// The four hard deals of the shared folder, and then each under the other draw rule. The width of
// slots is that of their open cards.
constexpr Shape kShapes[] = {{"small", {128, 33, 1, 23, DrawRule::kAnyTime}},
                             {"tall", {672, 13, 10, 6, DrawRule::kWhenStuck}},
                             {"wide", {398, 200, 100, 68, DrawRule::kAnyTime}},
                             {"stocked", {877, 26, 303, 5, DrawRule::kAnyTime}},
                             {"small-stuck", {128, 33, 1, 23, DrawRule::kWhenStuck}},
                             {"tall-any", {672, 13, 10, 6, DrawRule::kAnyTime}},
                             {"wide-stuck", {398, 200, 100, 68, DrawRule::kWhenStuck}},
                             {"stocked-stuck", {877, 26, 303, 5, DrawRule::kWhenStuck}}};

double ProcessorSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

// A deadline on the wall clock would make the result depend on what else the machine is doing.
Answer SolveUntil(const GolfInstance& deal, double processor_seconds) {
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
    const GolfInstance deal = testing::PlantGolf(random, shape.sizes).deal;
    const double start = ProcessorSeconds();
    const Answer answer = SolveUntil(deal, start + seconds);
    const double spent = ProcessorSeconds() - start;
    ++counts[answer.verdict];
    total += spent;
    fmt::print(stderr, "{} {}: {} by {}, work {}, {:.2f} s\n", shape.name, seed,
               ToString(answer.verdict), answer.statistics.method, answer.statistics.work, spent);
  }
  const auto& [cards, ranks, stock, width, draw] = shape.sizes;
  fmt::print("| `{}` | {} | {} | {} | {} | {} | {} | {} | {:.2f} s |\n", shape.name, cards, ranks,
             stock, width, draw == DrawRule::kAnyTime ? "any time" : "when stuck",
             counts[Verdict::kWinnable], counts[Verdict::kUndecided], total / (last - first + 1));
  return counts[Verdict::kUnwinnable] == 0;
}

bool PrintTable(int first, int last, double seconds, const std::vector<std::string>& names) {
  fmt::print("| Shape | Cards | Ranks | Stock | Width | Draws | Won | Undecided | Mean |\n");
  fmt::print("|---|---|---|---|---|---|---|---|---|\n");
  bool sound = true;
  for (const Shape& shape : kShapes) {
    if (names.empty() || std::ranges::count(names, shape.name) > 0) {
      sound &= PrintRow(shape, first, last, seconds);
    }
  }
  return sound;
}

}  // namespace
}  // namespace dealproof

int main(int argc, char** argv) try {
  if (argc < 4) throw std::invalid_argument("usage: planted-golf FIRST LAST SECONDS [SHAPE...]");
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
