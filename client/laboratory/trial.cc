#include "client/laboratory/trial.h"

#include <algorithm>
#include <ctime>
#include <future>
#include <limits>

#include "client/laboratory/cnf_file.h"
#include "client/printing.h"
#include "client/signals.h"
#include "proto/play_order_proto.h"

namespace dealproof {
namespace {

constexpr std::chrono::milliseconds kTrialPolling(20);
// The elapsed time that a run may take for each second of CPU time.
constexpr double kLongestWaitForCpu = 1000;

double ProcessCpuSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

Trial TrialOfResult(const v1::Result& result, uint64_t seed) {
  const v1::Statistics& statistics = result.statistics();
  return {.seed = seed,
          .verdict = FromProto(result.verdict()),
          .limit = LimitName(result.limit()),
          .variables = statistics.variables(),
          .clauses = statistics.clauses(),
          .work = statistics.work(),
          .encode_seconds = statistics.encode_seconds(),
          .solve_seconds = statistics.solve_seconds()};
}

Trial RefusedTrial(const InputError& refusal, uint64_t seed) {
  return {.seed = seed, .limit = std::string(kRefused), .reason = RefusalWords(refusal)};
}

// Nothing if the call was cancelled for spending `cpu_limit`.
std::optional<Trial> CallWithinCpuLimit(Service& service, const v1::SolveRequest& request,
                                        double cpu_limit) {
  const double start = ProcessCpuSeconds();
  grpc::ClientContext context;
  v1::SolveResponse response;
  auto call = std::async(std::launch::async,
                         [&] { return service.stub().Solve(&context, request, &response); });
  bool spent = false;
  while (call.wait_for(kTrialPolling) != std::future_status::ready) {
    spent = ProcessCpuSeconds() - start > cpu_limit;
    if (spent || DeferredInterrupt::Noted()) context.TryCancel();
  }
  const grpc::Status status = call.get();
  if (spent && status.error_code() == grpc::CANCELLED) return std::nullopt;
  const uint64_t seed = request.options().seed();
  if (const std::optional<InputError> bad = BadInputOf(status)) {
    return RefusedTrial(*bad, seed);
  }
  service.Check(status, request);
  return TrialOfResult(response.result(), seed);
}

// The service's time holds waits for a core, and the call's CPU time holds gRPC's work. Neither is
// below the engine's CPU time, so the smaller is the nearer.
std::optional<Trial> CallInCpuTime(Service& service, const v1::SolveRequest& request,
                                   double limit) {
  const double start = ProcessCpuSeconds();
  std::optional<Trial> trial = CallWithinCpuLimit(service, request, limit);
  const double spent = ProcessCpuSeconds() - start;
  if (trial && trial->seconds() > spent) {
    const double share = spent / trial->seconds();
    trial->encode_seconds *= share;
    trial->solve_seconds *= share;
  }
  return trial;
}

void ReplayModel(Service& service, const v1::DecodeRequest& request, Trial& trial) {
  try {
    const v1::Result result = service.Call(&Service::Stub::Decode, request).result();
    trial.verdict = FromProto(result.verdict());
    trial.limit = LimitName(result.limit());
  } catch (const InputError& error) {
    if (error.where() != "model") throw;
    trial.limit = kSolverFault;
    trial.reason = "its model is bad: " + error.cause();
  }
}

}  // namespace

Trial RunTrial(Service& service, const v1::SolveRequest& request) {
  return *CallWithinCpuLimit(service, request, std::numeric_limits<double>::infinity());
}

Trial RunTrialByCpuTime(Service& service, v1::SolveRequest request) {
  v1::Options& options = *request.mutable_options();
  const double limit = options.time_limit_seconds();
  options.set_time_limit_seconds(limit * kLongestWaitForCpu);
  if (std::optional<Trial> trial = CallInCpuTime(service, request, limit)) return *std::move(trial);

  // A cancelled call has no statistics, so the CNF is built once more for its size.
  Trial cut = {.seed = options.seed(), .limit = LimitName(v1::LIMIT_TIME)};
  options.set_work_limit(1);
  if (!options.encoding().empty()) {
    const Trial built = CallInCpuTime(service, request, limit).value_or(cut);
    cut.variables = built.variables;
    cut.clauses = built.clauses;
    cut.encode_seconds = std::min(built.encode_seconds, limit);
  }
  cut.solve_seconds = limit - cut.encode_seconds;
  return cut;
}

Trial RunOutsideTrial(Service& service, const Entrant& entrant, const v1::Options& options,
                      OutsideSolver& solver, const ProcessLimits& limits) {
  const ScratchFile file(".cnf");
  v1::CnfSummary cnf;
  try {
    cnf = FetchCnf(service, entrant, options,
                   [&](std::string_view text) { WriteAll(file.descriptor(), text, file.path()); });
  } catch (const EncodingRefused& refusal) {
    return RefusedTrial(refusal, options.seed());
  }
  SolverReply reply = solver.Solve(file.path(), options.seed(), limits);
  Trial trial = {.seed = options.seed(),
                 .variables = cnf.variables(),
                 .clauses = cnf.clauses(),
                 .solve_seconds = reply.seconds};
  switch (reply.kind) {
    case SolverReply::Kind::kModel: {
      v1::DecodeRequest request;
      *request.mutable_instance() = entrant.deal.message;
      *request.mutable_options() = options;
      request.set_model(std::move(reply.text));
      request.set_fingerprint(cnf.fingerprint());
      ReplayModel(service, request, trial);
      break;
    }
    case SolverReply::Kind::kUnsatisfiable:
      trial.claims_loss = cnf.complete();
      trial.limit = LimitName(cnf.complete() ? v1::LIMIT_NO_MODEL : v1::LIMIT_RESTRICTED_ENCODING);
      break;
    case SolverReply::Kind::kGaveUp:
      trial.limit = LimitName(v1::LIMIT_NO_MODEL);
      break;
    case SolverReply::Kind::kTime:
      trial.limit = LimitName(v1::LIMIT_TIME);
      break;
    case SolverReply::Kind::kMemory:
      trial.limit = LimitName(v1::LIMIT_MEMORY);
      break;
    case SolverReply::Kind::kFault:
      trial.limit = kSolverFault;
      trial.reason = std::move(reply.text);
      break;
  }
  return trial;
}

}  // namespace dealproof
