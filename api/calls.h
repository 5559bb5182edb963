// The calls of dealproof.proto as plain functions, which every front uses:
//
//   const Limits limits;
//   Host host;
//   const StopSignal stop;
//   Solve(request, {limits, host, stop}, [](const v1::SolveResponse& response) { ... });
//
// Responses go to `reply` on the calling thread, and an exception from it ends the call. A call
// fails by throwing what FailureOf explains. Once its signal is raised as Limit::kCancelled, it
// gives either a whole response or Cancelled, never a response that was cut short.
#pragma once

#include <functional>
#include <string>

#include "api/failure.h"
#include "api/host.h"
#include "dealproof/v1/dealproof.pb.h"

namespace dealproof::api {

template <typename Response>
using Reply = std::function<void(const Response&)>;

// These reply once, and do all their work on the calling thread and a spare core.
void Solve(const v1::SolveRequest& request, const CallBudget& budget,
           const Reply<v1::SolveResponse>& reply);
// One request of the stream. Any failure but Cancelled goes into the response.
void SolveBatch(const v1::SolveBatchRequest& request, const CallBudget& budget,
                const Reply<v1::SolveBatchResponse>& reply);
void Verify(const v1::VerifyRequest& request, const CallBudget& budget,
            const Reply<v1::VerifyResponse>& reply);
void Decode(const v1::DecodeRequest& request, const CallBudget& budget,
            const Reply<v1::DecodeResponse>& reply);
void Analyze(const v1::AnalyzeRequest& request, const CallBudget& budget,
             const Reply<v1::AnalyzeResponse>& reply);
void Advise(const v1::AdviseRequest& request, const CallBudget& budget,
            const Reply<v1::AdviseResponse>& reply);
void Describe(const v1::DescribeRequest& request, const CallBudget& budget,
              const Reply<v1::DescribeResponse>& reply);

// These stream, and give their heavy work to Host::Run, so `reply` may take its time.
void Encode(const v1::EncodeRequest& request, const CallBudget& budget,
            const Reply<v1::EncodeResponse>& reply);
void Prove(const v1::ProveRequest& request, const CallBudget& budget,
           const Reply<v1::ProveResponse>& reply);
void Certify(const v1::CertifyRequest& request, const CallBudget& budget,
             const Reply<v1::CertifyResponse>& reply);
void Deal(const v1::DealRequest& request, const CallBudget& budget,
          const Reply<v1::DealResponse>& reply);
void Survey(const v1::SurveyRequest& request, const CallBudget& budget,
            const Reply<v1::SurveyResponse>& reply);
void Simulate(const v1::SimulateRequest& request, const CallBudget& budget,
              const Reply<v1::SimulateResponse>& reply);
void Generate(const v1::GenerateRequest& request, const CallBudget& budget,
              const Reply<v1::GenerateResponse>& reply);

// The response to a request of a batch that failed.
v1::SolveBatchResponse BatchFailure(const std::string& id, const std::exception& error);

// "1.0.0 (CaDiCaL 1.5.3)", for example.
std::string VersionText();

}  // namespace dealproof::api
