#include "api/by_name.h"

#include <string>
#include <vector>

#include "games/rules/input_error.h"

namespace dealproof::api {
namespace {

template <typename Request, typename Response>
NamedCall RowOf(const char* name,
                void (*function)(const Request&, const CallBudget&, const Reply<Response>&)) {
  using Message = NamedCall::Message;
  const auto& method = *Request::descriptor()->file()->service(0)->FindMethodByName(name);
  return {
      name,
      &Request::default_instance(),
      &Response::default_instance(),
      method.client_streaming(),
      method.server_streaming(),
      [function](const Message& request, const CallBudget& budget, const Reply<Message>& reply) {
        function(static_cast<const Request&>(request), budget, std::cref(reply));
      }};
}

}  // namespace

std::span<const NamedCall> NamedCalls() {
  static const std::vector<NamedCall> kCalls = [] {
    std::vector<NamedCall> calls;
    ForEachCall([&](const char* name, auto function) { calls.push_back(RowOf(name, function)); });
    return calls;
  }();
  return kCalls;
}

const NamedCall& CallNamed(std::string_view name) {
  for (const NamedCall& call : NamedCalls()) {
    if (call.name == name) return call;
  }
  std::vector<std::string> names;
  for (const NamedCall& call : NamedCalls()) names.emplace_back(call.name);
  throw InputError("", UnknownName("call", name, names));
}

}  // namespace dealproof::api
