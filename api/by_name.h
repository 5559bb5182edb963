// The calls of calls.h by their names in dealproof.proto, for a front that is told a name:
//
//   const NamedCall& call = CallNamed("Solve");
//   const std::unique_ptr<Message> request(call.request->New());
//   ParseJson(body, *request);
//   call.run(*request, budget, [](const Message& response) { ... });
#pragma once

#include <span>
#include <string_view>

#include "api/calls.h"

namespace dealproof::api {

// The one table of the calls. `visit` gets each name and function, with the types of its messages.
template <typename Visit>
void ForEachCall(const Visit& visit) {
  visit("Solve", Solve);
  visit("SolveBatch", SolveBatch);
  visit("Verify", Verify);
  visit("Encode", Encode);
  visit("Decode", Decode);
  visit("Prove", Prove);
  visit("Analyze", Analyze);
  visit("Deal", Deal);
  visit("Survey", Survey);
  visit("Describe", Describe);
  visit("Advise", Advise);
  visit("Simulate", Simulate);
  visit("Certify", Certify);
  visit("Generate", Generate);
}

// A row of that table, for code that handles all messages alike.
struct NamedCall {
  using Message = google::protobuf::Message;

  const char* name;
  const Message* request;  // These two are empty messages of the call's types.
  const Message* response;
  // As the proto declares it. `run` takes one request in any case.
  bool streams_requests;
  bool streams_responses;
  // The request must be of the call's type.
  std::function<void(const Message& request, const CallBudget&, const Reply<Message>&)> run;
};

std::span<const NamedCall> NamedCalls();

// Throws InputError, which suggests the nearest name.
const NamedCall& CallNamed(std::string_view name);

}  // namespace dealproof::api
