// Every call of the service, made to a server in this process, so that what passes validation goes
// on to the engines. Choices: the call, in the proto's order, and whether the request is in
// protobuf's text format or its wire form.

#include <fmt/format.h>
#include <google/protobuf/text_format.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include <memory>
#include <optional>
#include <vector>

#include "dealproof/v1/dealproof.grpc.pb.h"
#include "server/library_messages.h"
#include "server/server.h"
#include "tests/fuzz/fuzz.h"

namespace dealproof::testing {
namespace {

using google::protobuf::MethodDescriptor;

grpc::GenericStub& StubOfSmallServer() {
  // Never destroyed, since libFuzzer exits while the server's threads run.
  static auto* const server = [] {
    SendLibraryMessagesToLog(LogFormat::kNone);
    return new Server({.limits = {.instance = kFuzzLimits,
                                  .default_time_seconds = 0.02,
                                  .max_time_seconds = 0.02,
                                  .instance_memory_bytes = 8 * kMebibyte,
                                  .proof_bytes = kMebibyte,
                                  .deals_per_call = 4,
                                  .threads = 1}});
  }();
  static auto* const stub = new grpc::GenericStub(server->InProcessChannel({}));
  return *stub;
}

std::optional<std::string> WireFormOf(const MethodDescriptor& method, std::string_view text) {
  const std::unique_ptr<google::protobuf::Message> request(
      google::protobuf::MessageFactory::generated_factory()
          ->GetPrototype(method.input_type())
          ->New());
  if (!google::protobuf::TextFormat::ParseFromString(std::string(text), request.get())) return {};
  return request->SerializeAsString();
}

// On the wire, every kind of call is a stream in both directions.
grpc::Status Send(const MethodDescriptor& method, const std::string& request,
                  grpc::ByteBuffer& last_response) {
  grpc::ClientContext context;
  grpc::CompletionQueue queue;
  const auto succeeded = [&] {
    void* tag = nullptr;
    bool ok = false;
    return queue.Next(&tag, &ok) && ok;
  };
  const auto call = StubOfSmallServer().PrepareCall(
      &context, fmt::format("/{}/{}", method.service()->full_name(), method.name()), &queue);
  call->StartCall(&queue);
  succeeded();
  const grpc::Slice slice(request);
  call->WriteLast(grpc::ByteBuffer(&slice, 1), {}, &queue);
  succeeded();
  for (grpc::ByteBuffer response; call->Read(&response, &queue), succeeded();) {
    last_response = response;
  }
  grpc::Status status;
  call->Finish(&status, &queue);
  succeeded();
  return status;
}

}  // namespace

bool FuzzRequest(FuzzInput input) {
  const auto& service = *v1::SolveRequest::descriptor()->file()->service(0);
  const MethodDescriptor& method = *service.method(input.Choose(service.method_count()));
  const std::optional<std::string> request =
      input.Choose(2) == 0 ? WireFormOf(method, input.body()) : std::string(input.body());
  if (!request) return false;
  grpc::ByteBuffer response;
  grpc::Status status = Send(method, *request, response);
  if (status.ok() && method.name() == "SolveBatch") {
    v1::SolveBatchResponse item;
    Require(grpc::SerializationTraits<v1::SolveBatchResponse>::Deserialize(&response, &item).ok(),
            "a batch answers each request");
    status = {static_cast<grpc::StatusCode>(item.error().code()), item.error().message()};
  }
  if (status.ok() || status.error_code() == grpc::DEADLINE_EXCEEDED) return true;
  if (status.error_code() != grpc::INVALID_ARGUMENT) {
    throw std::logic_error("the call failed: " + status.error_message());
  }
  CheckRefusal(status.error_message());
  return false;
}

}  // namespace dealproof::testing
