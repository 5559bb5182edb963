// The figures of docs/levels.md. It calls Generate on one core, and times are CPU time. Each play
// order is then given to Verify, and each level to Simulate, for twice its games with another seed.
//
//   levels-bench LAYOUT STOCK COUNT [FIRST LAST [SEED]]     targets from 0.9 to 0.15 by default
//   levels-bench PRESET - COUNT [FIRST LAST [SEED]]

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "api/calls.h"

namespace dealproof {
namespace {

v1::GenerateRequest RequestOf(const std::vector<std::string>& words) {
  if (words.size() < 3) throw std::invalid_argument("see the top of bench/levels.cc");
  v1::GenerateRequest request;
  v1::Instance& instance = *request.mutable_instance();
  if (words[1] == "-") {
    instance.set_preset(words[0]);
  } else {
    std::ifstream file(words[0]);
    instance.mutable_layout()->set_text(std::string(std::istreambuf_iterator<char>(file), {}));
    instance.mutable_layout()->set_stock(std::stoi(words[1]));
  }
  request.set_count(std::stoi(words[2]));
  request.set_win_rate(words.size() > 4 ? std::stod(words[3]) : 0.9);
  request.set_last_win_rate(words.size() > 4 ? std::stod(words[4]) : 0.15);
  request.mutable_options()->set_seed(words.size() > 5 ? std::stoi(words[5]) : 0);
  return request;
}

void PrintMisses(std::string_view what, std::vector<double> misses) {
  std::ranges::sort(misses);
  fmt::print("{}: {} of {} within 0.05; off by {:.3f} at the median and {:.3f} at most\n", what,
             std::ranges::upper_bound(misses, 0.05) - misses.begin(), misses.size(),
             misses[misses.size() / 2], misses.back());
}

void Run(const v1::GenerateRequest& request) {
  const api::Limits limits = {.threads = 1};
  api::Host host;
  const StopSignal stop;
  const api::CallBudget budget = {limits, host, stop};
  std::vector<v1::GenerateResponse> levels;
  std::vector<std::clock_t> times = {std::clock()};
  std::clock_t longest = 0;
  api::Generate(request, budget, [&](const v1::GenerateResponse& level) {
    levels.push_back(level);
    times.push_back(std::clock());
    longest = std::max(longest, times.back() - times[times.size() - 2]);
  });
  const double seconds = static_cast<double>(times.back() - times[0]) / CLOCKS_PER_SEC;
  fmt::print("{:.3f} s a level in the mean, and {:.3f} s at most\n", seconds / request.count(),
             static_cast<double>(longest) / CLOCKS_PER_SEC);

  int wins = 0;
  std::vector<double> stated;
  std::vector<double> checked;
  for (const v1::GenerateResponse& level : levels) {
    v1::VerifyRequest verify;
    *verify.mutable_instance() = level.instance();
    *verify.mutable_play_order() = level.play_order();
    api::Verify(verify, budget, [&](const v1::VerifyResponse& response) {
      wins += response.outcome() == v1::OUTCOME_WINS ? 1 : 0;
    });
    stated.push_back(std::abs(level.win_rate().win_rate() - level.target()));
    v1::SimulateRequest simulate;
    *simulate.add_instances() = level.instance();
    simulate.set_games(2 * level.win_rate().games());
    simulate.mutable_options()->set_seed(request.options().seed() + 1);
    api::Simulate(simulate, budget, [&](const v1::SimulateResponse& part) {
      if (part.has_total()) checked.push_back(std::abs(part.total().win_rate() - level.target()));
    });
  }
  fmt::print("{} of {} play orders win\n", wins, levels.size());
  PrintMisses("as stated", stated);
  PrintMisses("in other games", checked);
}

}  // namespace
}  // namespace dealproof

int main(int argc, char** argv) try {
  dealproof::Run(dealproof::RequestOf({argv + 1, argv + argc}));
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
