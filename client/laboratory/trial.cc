#include "client/laboratory/trial.h"

#include <algorithm>
#include <ctime>
#include <future>
#include <limits>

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
    // The method's name already says which encoding it was.
    const std::string refusal = bad->where() == "options.encoding" ? bad->cause() : bad->what();
    return Trial{.seed = seed, .limit = "refused", .refusal = refusal};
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

}  // namespace dealproof
