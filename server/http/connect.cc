#include "server/http/connect.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <fmt/format.h>
#include <google/protobuf/wrappers.pb.h>

#include <algorithm>
#include <limits>

#include "games/rules/input_error.h"
#include "proto/instance_json.h"
#include "server/status.h"

namespace dealproof {
namespace {

constexpr char kEndOfStreamFlag = 2;
constexpr size_t kMostTimeoutDigits = 10;

std::string Envelope(char flags, std::string_view message) {
  std::string envelope(1, flags);
  for (int shift = 24; shift >= 0; shift -= 8)
    envelope += static_cast<char>(message.size() >> shift);
  return envelope.append(message);
}

std::string BareJsonOf(const google::protobuf::Message& message) {
  std::string json = ToJsonLine(message);
  json.pop_back();
  return json;
}

std::string JsonString(std::string_view text) {
  google::protobuf::StringValue value;
  value.set_value(std::string(text));
  return BareJsonOf(value);
}

// Clients read `value`, and `debug` says the same to a person or a script.
std::string DetailJson(const google::protobuf::Any& detail) {
  const std::string_view url = detail.type_url();
  std::string value = absl::Base64Escape(std::string(detail.value()));
  std::erase(value, '=');
  return fmt::format(R"({{"type":"{}","value":"{}","debug":{}}})", url.substr(url.rfind('/') + 1),
                     value, BareJsonOf(detail));
}

std::string ErrorJson(std::string_view code, std::string_view message,
                      const std::string& details = "") {
  return fmt::format(R"({{"code":"{}","message":{}{}}})", code, JsonString(message),
                     details.empty() ? "" : R"(,"details":[)" + details + ']');
}

std::string ErrorJson(const api::Failure& failure) {
  const google::rpc::Status status = RichStatus(failure);
  std::string details;
  for (const google::protobuf::Any& detail : status.details()) {
    details += (details.empty() ? "" : ",") + DetailJson(detail);
  }
  // Connect spells this one otherwise than gRPC.
  const char* code = failure.code == api::Code::kCancelled ? "canceled" : CodeName(failure.code);
  return ErrorJson(absl::AsciiStrToLower(code), failure.message, details);
}

unsigned HttpStatusOf(api::Code code) {
  switch (code) {
    case api::Code::kCancelled:
      return 499;
    case api::Code::kInvalidArgument:
      return 400;
    case api::Code::kDeadlineExceeded:
      return 504;
    case api::Code::kResourceExhausted:
      return 429;
    case api::Code::kUnavailable:
      return 503;
    case api::Code::kInternal:
      break;
  }
  return 500;
}

HttpAnswer JsonAnswer(unsigned status, const std::string& json) {
  return {status, {{"Content-Type", ContentType(Codec::kJson, false)}}, json + '\n'};
}

std::string EndInError(const std::string& error_json) {
  return Envelope(kEndOfStreamFlag, R"({"error":)" + error_json + '}');
}

}  // namespace

const char* ContentType(Codec codec, bool streams) {
  if (codec == Codec::kJson) return streams ? "application/connect+json" : "application/json";
  return streams ? "application/connect+proto" : "application/proto";
}

std::optional<Codec> CodecOf(std::string_view content_type, bool streams) {
  std::string given = absl::AsciiStrToLower(std::string(content_type));
  std::erase_if(given, [](char letter) { return letter == ' ' || letter == '"'; });
  for (const Codec codec : {Codec::kJson, Codec::kBinary}) {
    const std::string type = ContentType(codec, streams);
    if (given == type || given == type + ";charset=utf-8") return codec;
  }
  return std::nullopt;
}

std::optional<double> SecondsAllowed(const HttpHead& head) {
  if (!head.headers.contains("connect-timeout-ms")) return std::numeric_limits<double>::infinity();
  const std::string digits(head.Header("connect-timeout-ms"));
  if (digits.empty() || digits.size() > kMostTimeoutDigits ||
      !std::ranges::all_of(digits, absl::ascii_isdigit)) {
    return std::nullopt;
  }
  return std::stod(digits) / 1000;
}

std::string Enveloped(std::string_view message) { return Envelope(0, message); }

std::string_view OnlyMessageOf(std::string_view body) {
  if (body.size() >= kEnvelopeBytes && body[0] == 0) {
    size_t size = 0;
    for (const char byte : body.substr(1, 4)) size = size << 8 | static_cast<uint8_t>(byte);
    if (size == body.size() - kEnvelopeBytes) return body.substr(kEnvelopeBytes);
  }
  throw InputError("",
                   "a call that streams takes one message in an envelope: a zero byte, the "
                   "message's size in four bytes with the highest first, and the message");
}

HttpAnswer ErrorAnswer(const api::Failure& failure) {
  HttpAnswer answer = JsonAnswer(HttpStatusOf(failure.code), ErrorJson(failure));
  if (const auto pause = RetryPause(failure)) {
    answer.headers["Retry-After"] =
        std::to_string(std::chrono::ceil<std::chrono::seconds>(*pause).count());
  }
  return answer;
}

HttpAnswer ErrorAnswer(unsigned status, std::string_view code, std::string_view message) {
  return JsonAnswer(status, ErrorJson(code, message));
}

std::string EndOfStream(const std::optional<api::Failure>& failure) {
  return failure ? EndInError(ErrorJson(*failure)) : Envelope(kEndOfStreamFlag, "{}");
}

HttpAnswer UnimplementedStream(Codec codec, std::string_view message) {
  return {.headers = {{"Content-Type", ContentType(codec, true)}},
          .body = EndInError(ErrorJson("unimplemented", message))};
}

}  // namespace dealproof
