// The validation of instances and play orders in requests. Choices: our JSON, or the wire form of a
// VerifyRequest.

#include <optional>

#include "games/formats/text.h"
#include "games/replay/replay.h"
#include "proto/instance_json.h"
#include "proto/instance_proto.h"
#include "proto/play_order_proto.h"
#include "tests/fuzz/fuzz.h"

namespace dealproof::testing {
namespace {

void CheckMessageReadsBack(const Resolved& resolved) {
  const v1::Instance message = ToProto(resolved.instance, resolved.preset);
  const Resolved back = ResolveInstance(ParseInstanceJson(ToJson(message)), kFuzzLimits);
  Require(ToProto(back.instance, back.preset).SerializeAsString() == message.SerializeAsString(),
          "an instance reads back");
}

}  // namespace

bool FuzzRequests(std::string_view bytes) {
  const google::protobuf::LogSilencer silencer;  // Protobuf logs each string that is not UTF-8.
  FuzzInput input(bytes);
  const bool is_json = input.Choose(2) == 0;
  v1::VerifyRequest request;
  if (!is_json && !request.ParseFromString(std::string(input.body()))) return false;
  std::optional<Resolved> resolved;
  Accepts([&] {
    if (is_json) *request.mutable_instance() = ParseInstanceJson(CleanText(input.body()));
    resolved = ResolveInstance(request.instance(), kFuzzLimits);
  });
  if (!resolved) return false;
  CheckMessageReadsBack(*resolved);
  return is_json || Accepts([&] {
           Replay(resolved->instance, FromProto(request.play_order(), GameOf(resolved->instance)));
         });
}

}  // namespace dealproof::testing
