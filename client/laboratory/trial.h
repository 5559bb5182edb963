// One run of a comparison. The instance must be valid, so that INVALID_ARGUMENT can only mean that
// the method refuses it. Any other failure throws ServiceError, as does a deferred Ctrl-C.
#pragma once

#include "client/laboratory/entrants.h"
#include "client/laboratory/outside_solver.h"
#include "client/reports/comparison.h"
#include "client/service.h"

namespace dealproof {

// The times and their limit are the service's.
Trial RunTrial(Service& service, const v1::SolveRequest& request);

// The times and their limit count this process's CPU time, so other programs do not distort them.
Trial RunTrialByCpuTime(Service& service, v1::SolveRequest request);

// The service writes the CNF that `options` choose, and checks and replays any model. The time and
// `limits` are only the solver's.
Trial RunOutsideTrial(Service& service, const Entrant& entrant, const v1::Options& options,
                      OutsideSolver& solver, const ProcessLimits& limits);

}  // namespace dealproof
