// Requests that tests of the service share.
#pragma once

#include <future>
#include <string>
#include <vector>

#include "tests/support/messages.h"
#include "tests/support/process.h"

namespace dealproof::testing {

using Stub = v1::DealproofService::Stub;

inline v1::SolveRequest DealRequest(const std::string& preset, int deal) {
  v1::SolveRequest request;
  request.mutable_instance()->set_preset(preset);
  request.mutable_instance()->set_deal(std::to_string(deal));
  return request;
}

// Runs to its time limit: a cover by paths does not decide the 98-card game with a small hand.
inline v1::SolveRequest EndlessRequest() {
  return Parsed<v1::SolveRequest>(R"(
      instance { preset: "the-game" deal: "1" the_game_rules { hand: 5 } }
      options { encoding: "successor" time_limit_seconds: 600 })");
}

template <typename Response>
struct Reply {
  grpc::Status status;
  Response response;

  grpc::StatusCode code() const { return status.error_code(); }
};

template <typename Request, typename Response>
Reply<Response> Ask(const ServerProcess& server,
                    grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
                    const Request& request, grpc::ClientContext&& context = {}) {
  Reply<Response> reply;
  reply.status = (server.stub().*method)(&context, request, &reply.response);
  return reply;
}

template <typename Request, typename Response>
Reply<std::vector<Response>> Ask(const ServerProcess& server,
                                 std::unique_ptr<grpc::ClientReader<Response>> (Stub::*method)(
                                     grpc::ClientContext*, const Request&),
                                 const Request& request) {
  grpc::ClientContext context;
  const auto reader = (server.stub().*method)(&context, request);
  Reply<std::vector<Response>> reply;
  for (Response response; reader->Read(&response);) reply.response.push_back(response);
  reply.status = reader->Finish();
  return reply;
}

inline v1::Verdict VerdictOf(const ServerProcess& server, const v1::SolveRequest& request) {
  return Ask(server, &Stub::Solve, request).response.result().verdict();
}

// A Solve call on a thread of its own. Destroying it cancels it.
class OpenSolve {
 public:
  OpenSolve(const ServerProcess& server, const v1::SolveRequest& request)
      : status_(std::async(std::launch::async, [this, &server, request] {
          return server.stub().Solve(&context_, request, &response_);
        })) {}
  ~OpenSolve() { Cancel(); }

  void Cancel() { context_.TryCancel(); }
  Reply<v1::SolveResponse> Wait() { return {status_.get(), response_}; }

 private:
  grpc::ClientContext context_;
  v1::SolveResponse response_;
  std::future<grpc::Status> status_;
};

}  // namespace dealproof::testing
