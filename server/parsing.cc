#include "server/parsing.h"

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <algorithm>
#include <exception>

#include "games/rules/input_error.h"
#include "proto/instance_json.h"

namespace dealproof {
namespace {

constexpr int kParsedAtOnce = 16 << 10;

// Hands out the bytes in small pieces, and before each pays for what the arena has grown by.
class PayingInput final : public google::protobuf::io::ZeroCopyInputStream {
 public:
  PayingInput(const grpc::Slice& bytes, const google::protobuf::Arena& arena,
              Allowance::Share& memory)
      : pieces_(bytes.begin(), static_cast<int>(bytes.size()), kParsedAtOnce),
        arena_(arena),
        memory_(memory) {}

  // The parser is not safe against exceptions, so a refusal ends its input and is thrown later.
  bool Next(const void** data, int* size) override {
    try {
      const auto allocated = static_cast<int64_t>(arena_.SpaceAllocated());
      memory_.Take(allocated - paid_);
      paid_ = allocated;
    } catch (const api::CallError&) {
      refusal_ = std::current_exception();
    }
    return !refusal_ && pieces_.Next(data, size);
  }
  void BackUp(int count) override { pieces_.BackUp(count); }
  bool Skip(int count) override { return pieces_.Skip(count); }
  int64_t ByteCount() const override { return pieces_.ByteCount(); }

  void ThrowIfRefused() const {
    if (refusal_) std::rethrow_exception(refusal_);
  }

 private:
  google::protobuf::io::ArrayInputStream pieces_;
  const google::protobuf::Arena& arena_;
  Allowance::Share& memory_;
  int64_t paid_ = 0;
  std::exception_ptr refusal_;
};

// JSON is parsed in one go, so it pays in advance for the most that its objects, strings and list
// items can become, and for the parser's copies.
int64_t MostMemoryFor(std::string_view json) {
  return 4 * std::ssize(json) + 192 * std::ranges::count(json, '{') +
         32 * std::ranges::count(json, '"') + 16 * std::ranges::count(json, ',');
}

}  // namespace

void ParseInto(google::protobuf::Message& request, const grpc::ByteBuffer& bytes, Codec codec,
               Allowance::Share& memory) {
  // The flat copy, and the text of strings, which lies outside the arena.
  memory.Take(2 * static_cast<int64_t>(bytes.Length()));
  grpc::Slice flat;
  const bool readable = bytes.DumpToSingleSlice(&flat).ok();
  if (codec == Codec::kJson) {
    const std::string_view json(reinterpret_cast<const char*>(flat.begin()), flat.size());
    memory.Take(MostMemoryFor(json));
    ParseJson(json, request);
    return;
  }
  PayingInput input(flat, *request.GetArena(), memory);
  const bool parsed = readable && request.ParseFromZeroCopyStream(&input);
  input.ThrowIfRefused();
  if (parsed) return;
  throw InputError("", "the request is not a valid " + std::string(request.GetTypeName()));
}

grpc::ByteBuffer Serialized(const google::protobuf::Message& response, Codec codec) {
  const grpc::Slice bytes(codec == Codec::kJson ? ToJsonLine(response)
                                                : response.SerializeAsString());
  return {&bytes, 1};
}

}  // namespace dealproof
