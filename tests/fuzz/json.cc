// Our JSON, and the validation of the instance that it holds.

#include <optional>

#include "games/formats/text.h"
#include "proto/instance_json.h"
#include "proto/instance_proto.h"
#include "tests/fuzz/fuzz.h"

namespace dealproof::testing {

bool FuzzJson(FuzzInput input) {
  std::optional<Resolved> read;
  if (!Accepts([&] {
        read = ResolveInstance(ParseInstanceJson(CleanText(input.body())), kFuzzLimits);
      })) {
    return false;
  }
  const v1::Instance message = ToProto(read->instance, read->preset);
  const Resolved back = ResolveInstance(ParseInstanceJson(ToJson(message)), kFuzzLimits);
  Require(ToProto(back.instance, back.preset).SerializeAsString() == message.SerializeAsString(),
          "an instance reads back");
  return true;
}

}  // namespace dealproof::testing
