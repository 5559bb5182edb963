// Writes and checks the certificates of the first losses of a preset, and prints a row of the table
// in docs/certificates.md:
//
//   certificate-bench PRESET LOSSES [HAND]
//
// It looks no further than deal 100,000, under the default limits of time and memory. It fails if a
// loss gets no certificate, or one that is refused or proves the last winnable deal lost too.

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <optional>
#include <string>
#include <vector>

#include "games/deals/dealer.h"
#include "games/replay/certificate.h"
#include "solver/certificate/certificate.h"

namespace dealproof {
namespace {

constexpr int kLastDealTried = 100'000;
constexpr double kSecondsForADeal = 60;
// The ratio of two shorter times is mostly noise.
constexpr double kShortestTimed = 0.001;

double CpuSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

struct Tally {
  std::vector<size_t> sizes;
  double writing = 0;
  double checking = 0;
  double worst_ratio = 0;
  int undecided = 0;
  int failed = 0;
};

// Counts what becomes of one deal, and returns its verdict.
Verdict Certify(const Instance& deal, int number, const std::optional<Instance>& winnable,
                Tally& tally) {
  const StopSignal stop(nullptr, SecondsFromNow(kSecondsForADeal));
  std::string bytes;
  const double start = CpuSeconds();
  const Answer answer =
      SolveWithCertificate(deal, {.engine = Engine::kSearch}, {&stop}, [&](std::string_view more) {
        bytes += more;
        return true;
      });
  const double written = CpuSeconds();
  tally.undecided += answer.verdict == Verdict::kUndecided ? 1 : 0;
  if (answer.verdict != Verdict::kUnwinnable) return answer.verdict;

  std::string fault = answer.limit == Limit::kNone
                          ? CheckCertificate(deal, bytes).reason
                          : fmt::format("the {} limit was reached", ToString(answer.limit));
  const double checking = CpuSeconds() - written;
  if (winnable && CheckCertificate(*winnable, bytes).proves_loss) fault = "it refutes a win";
  if (!fault.empty()) {
    fmt::print(stderr, "deal {}: {}\n", number, fault);
    ++tally.failed;
    return answer.verdict;
  }
  tally.sizes.push_back(bytes.size());
  tally.writing += written - start;
  tally.checking += checking;
  if (checking >= kShortestTimed) {
    tally.worst_ratio = std::max(tally.worst_ratio, checking / (written - start));
  }
  return answer.verdict;
}

bool Run(const Draft& draft, const std::string& name, int losses) {
  Tally tally;
  std::optional<Instance> winnable;
  int number = 0;
  while (std::ssize(tally.sizes) + tally.failed < losses && number < kLastDealTried) {
    const Instance deal = DealInstance(draft, ++number);
    if (Certify(deal, number, winnable, tally) == Verdict::kWinnable) winnable = deal;
  }
  if (tally.sizes.empty()) return false;
  std::ranges::sort(tally.sizes);
  const size_t count = tally.sizes.size();
  fmt::print("| `{}` 1..{} | {} of {} | {:.1f} kB | {:.1f} MB | {:.1f} ms | {:.1f} ms | {:.1f} |\n",
             name, number, count, count + tally.failed, tally.sizes[count / 2] / 1e3,
             tally.sizes.back() / 1e6, 1000 * tally.writing / count, 1000 * tally.checking / count,
             tally.worst_ratio);
  if (tally.undecided > 0) fmt::print(stderr, "{} deals were undecided\n", tally.undecided);
  return tally.failed == 0;
}

}  // namespace
}  // namespace dealproof

int main(int argc, char** argv) try {
  if (argc != 3 && argc != 4) {
    fmt::print(stderr, "usage: certificate-bench PRESET LOSSES [HAND]\n");
    return 2;
  }
  dealproof::Draft draft = {.preset = argv[1]};
  std::string name = draft.preset;
  if (argc == 4) {
    draft.options = dealproof::TheGameOptions{.hand = std::stoi(argv[3])};
    name += fmt::format(" --hand {}", argv[3]);
  }
  return dealproof::Run(draft, name, std::stoi(argv[2])) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "certificate-bench: %s\n", error.what());
  return 2;
}
