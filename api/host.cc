#include "api/host.h"

#include "api/failure.h"
#include "solver/sat/cadical_solver.h"

namespace dealproof::api {

void Host::Run(const Series& series, const StopSignal& stop) {
  for (uint64_t item = 0; item < series.count; ++item) {
    ThrowIfCancelled(stop);
    series.compute(item, stop);
    if (!series.consume(item, item + 1)) return;
  }
}

std::unique_ptr<SatSolver> Host::NewSolver(const SatSolver::Setup& setup) {
  return NewCadical(setup);
}

}  // namespace dealproof::api
