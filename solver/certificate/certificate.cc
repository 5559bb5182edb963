#include "solver/certificate/certificate.h"

#include <algorithm>
#include <new>

#include "solver/certificate/writing.h"
#include "solver/search/search.h"

namespace dealproof {

Answer SolveWithCertificate(const Instance& instance, const SolveOptions& options,
                            const Budget& budget, const CertificateSink& sink) {
  Answer answer = Solve(instance, options, budget);
  if (answer.verdict != Verdict::kUnwinnable) return answer;

  const Clock::time_point start = Clock::now();
  Budget rest = budget;
  rest.work -= std::min(rest.work, answer.statistics.work);
  certificate::EffortMeter meter(rest);
  try {
    bool has_room = true;
    const CertificateSink watched = [&](std::string_view bytes) { return has_room = sink(bytes); };
    Verdict verdict = Verdict::kUndecided;
    if (answer.statistics.method == kByRelaxation) {
      verdict = certificate::WritePrices(std::get<TheGameInstance>(instance), rest.memory, meter,
                                         watched);
    }
    if (verdict == Verdict::kUndecided && has_room && !meter.stopped()) {
      verdict = std::visit(
          [&](const auto& deal) { return certificate::Write(deal, rest.memory, meter, sink); },
          instance);
    }
    Ensure(verdict != Verdict::kWinnable, "a deal that was proved lost has no win");
    if (verdict == Verdict::kUndecided) {
      answer.limit = meter.stopped() ? meter.limit() : Limit::kMemory;
    }
  } catch (const std::bad_alloc&) {
    answer.limit = Limit::kMemory;
  }
  answer.statistics.work += meter.work();
  answer.statistics.solve_seconds += SecondsSince(start);
  return answer;
}

}  // namespace dealproof
