#include "server/http/routes.h"

#include <fmt/format.h>

#include <vector>

#include "games/rules/input_error.h"
#include "server/http/connect.h"
#include "server/http/connect_call.h"
#include "server/http/page.h"
#include "server/methods.h"

namespace dealproof {
namespace {

constexpr std::string_view kCallsPath = "/dealproof.v1.DealproofService/";
constexpr size_t kLongestLoggedPath = 100;

class ReadyAnswer final : public HttpExchange {
 public:
  explicit ReadyAnswer(HttpAnswer answer) : answer_(std::move(answer)) {}

  bool WantsBody() const override { return false; }
  void Take(std::string_view /*piece_of_body*/) override {}
  HttpAnswer Answer() override { return std::move(answer_); }

 private:
  HttpAnswer answer_;
};

class Router {
 public:
  using Exchange = std::unique_ptr<HttpExchange>;

  Router(Shared& shared, const HttpHead& head) : shared_(shared), head_(head) {}

  Exchange Route(const Gate& gate, HttpConnection& connection) {
    if (const std::string fault = gate.FaultOfHost(head_); !fault.empty()) {
      return Refuse(403, "permission_denied", fault);
    }
    if (!head_.path.starts_with(kCallsPath)) return ToPage();
    if (const std::string fault = gate.FaultOfCaller(head_); !fault.empty()) {
      return Refuse(403, "permission_denied", fault);
    }
    if (head_.method == "OPTIONS") return Ready({204, {{"Allow", "OPTIONS, POST"}}});
    const std::string name = head_.path.substr(kCallsPath.size());
    if (const ApiMethod* method = FindMethod(name)) return ToCall(*method, connection);
    std::vector<std::string> names;
    for (const ApiMethod& method : ApiMethods()) names.emplace_back(method.name);
    return Refuse(404, "unimplemented", UnknownName("call", name, names));
  }

 private:
  static Exchange Ready(HttpAnswer answer) {
    return std::make_unique<ReadyAnswer>(std::move(answer));
  }

  Exchange Refuse(HttpAnswer answer, const std::string& why) {
    shared_.log.Write("refused", {{"status", int64_t{answer.status}},
                                  {"path", Printable(head_.path, kLongestLoggedPath)},
                                  {"error", why}});
    shared_.metrics.CountHttpRefusal(answer.status);
    return Ready(std::move(answer));
  }

  Exchange Refuse(unsigned status, const char* code, const std::string& why,
                  HttpHeaders hints = {}) {
    HttpAnswer answer = ErrorAnswer(status, code, why);
    answer.headers.merge(hints);
    return Refuse(std::move(answer), why);
  }

  Exchange ToPage() {
    const std::optional<PageFile> file = FindPageFile(head_.path);
    if (!file) {
      return Refuse(404, "unimplemented",
                    fmt::format("nothing is at {}; the calls are at {}Solve and so on",
                                Quoted(head_.path), kCallsPath));
    }
    if (head_.method != "GET" && head_.method != "HEAD") {
      return Refuse(405, "unimplemented", "the page takes GET", {{"Allow", "GET, HEAD"}});
    }
    return Ready({.headers = {{"Content-Type", std::string(file->content_type)},
                              {"Cache-Control", "no-cache"},
                              {"Content-Security-Policy", "frame-ancestors 'none'"}},
                  .body = std::string(file->body)});
  }

  Exchange ToCall(const ApiMethod& method, HttpConnection& connection) {
    using Shape = ApiMethod::Shape;
    if (head_.method != "POST") {
      return Refuse(405, "unimplemented", "a call takes POST", {{"Allow", "OPTIONS, POST"}});
    }
    // A form on another site can send none of these types, and a script must ask first.
    const bool streams = method.shape == Shape::kStream || method.shape == Shape::kBatch;
    const std::optional<Codec> codec = CodecOf(head_.Header("content-type"), streams);
    if (!codec) {
      const char* json = ContentType(Codec::kJson, streams);
      const char* binary = ContentType(Codec::kBinary, streams);
      return Refuse(415, "unimplemented",
                    fmt::format("{} {}takes the Content-Type {} or {}, not {}", method.name,
                                streams ? "streams, so it " : "", json, binary,
                                Quoted(head_.Header("content-type"))),
                    {{"Accept-Post", fmt::format("{}, {}", json, binary)}});
    }
    if (const std::string lack = Lacking(method); !lack.empty()) {
      return streams ? Refuse(UnimplementedStream(*codec, lack), lack)
                     : Refuse(501, "unimplemented", lack, {{"Accept-Encoding", "identity"}});
    }
    const std::string_view version = head_.Header("connect-protocol-version");
    if (!version.empty() && version != "1") {
      return Refuse(400, "invalid_argument", "Connect-Protocol-Version must be 1");
    }
    const std::optional<double> seconds = SecondsAllowed(head_);
    if (!seconds) {
      return Refuse(400, "invalid_argument",
                    "Connect-Timeout-Ms must be a whole number of at most 10 digits");
    }
    return NewConnectCall(shared_, connection, head_, method, *codec, *seconds);
  }

  // What the call needs and HTTP here does not have, or nothing.
  std::string Lacking(const ApiMethod& method) const {
    if (method.shape == ApiMethod::Shape::kBatch) {
      return fmt::format("{} streams both ways, so it needs gRPC", method.name);
    }
    for (const char* header : {"content-encoding", "connect-content-encoding"}) {
      const std::string_view encoding = head_.Header(header);
      if (encoding.empty() || encoding == "identity") continue;
      return fmt::format("the encoding {} is not supported, only identity", Quoted(encoding));
    }
    return "";
  }

  Shared& shared_;
  const HttpHead& head_;
};

}  // namespace

std::unique_ptr<HttpExchange> Route(Shared& shared, const Gate& gate, HttpConnection& connection,
                                    const HttpHead& head) {
  return Router(shared, head).Route(gate, connection);
}

}  // namespace dealproof
