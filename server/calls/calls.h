// The bodies of the service's calls. Each throws InputError or CallError to fail.
#pragma once

#include "dealproof/v1/dealproof.grpc.pb.h"
#include "server/call.h"

namespace dealproof::calls {

using BatchStream = grpc::ServerReaderWriter<v1::SolveBatchResponse, grpc::ByteBuffer>;

void Solve(Call& call, const v1::SolveRequest& request, v1::SolveResponse& response);
void SolveBatch(Call& call, grpc::ServerContext& context, BatchStream& stream);
void Verify(Call& call, const v1::VerifyRequest& request, v1::VerifyResponse& response);
void Encode(Call& call, const v1::EncodeRequest& request,
            grpc::ServerWriter<v1::EncodeResponse>& stream);
void Decode(Call& call, const v1::DecodeRequest& request, v1::DecodeResponse& response);
void Prove(Call& call, const v1::ProveRequest& request,
           grpc::ServerWriter<v1::ProveResponse>& stream);
void Analyze(Call& call, const v1::AnalyzeRequest& request, v1::AnalyzeResponse& response);
void Deal(Call& call, const v1::DealRequest& request, grpc::ServerWriter<v1::DealResponse>& stream);
void Survey(Call& call, const v1::SurveyRequest& request,
            grpc::ServerWriter<v1::SurveyResponse>& stream);
void Describe(Call& call, const v1::DescribeRequest& request, v1::DescribeResponse& response);

// For work that has no "undecided" to answer with when its time ran out.
inline CallError TimeRanOut() {
  return {grpc::DEADLINE_EXCEEDED, "DEADLINE", "the time ran out before the work was done"};
}

}  // namespace dealproof::calls
