// Our JSON, and the validation of the instance that it holds. Choice: whether cards may be unseen.

#include <optional>

#include "games/formats/text.h"
#include "proto/instance_json.h"
#include "proto/instance_proto.h"
#include "tests/fuzz/fuzz.h"

namespace dealproof::testing {

bool FuzzJson(FuzzInput input) {
  const auto unseen = static_cast<UnseenCards>(input.Choose(2));
  std::optional<Resolved> read;
  if (!Accepts([&] {
        read = ResolveInstance(ParseInstanceJson(CleanText(input.body())), kFuzzLimits, unseen);
      })) {
    return false;
  }
  const v1::Instance message = ToProto(read->instance, read->preset, read->stand_ins);
  const Resolved back = ResolveInstance(ParseInstanceJson(ToJson(message)), kFuzzLimits, unseen);
  Require(ToProto(back.instance, back.preset, back.stand_ins).SerializeAsString() ==
              message.SerializeAsString(),
          "an instance reads back");
  return true;
}

}  // namespace dealproof::testing
