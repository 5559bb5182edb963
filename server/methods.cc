#include "server/methods.h"

#include <vector>

#include "api/calls.h"
#include "server/parsing.h"
#include "server/pool_host.h"

namespace dealproof {
namespace {

template <typename Request, typename Response>
ApiMethod MethodOf(const char* name, ApiMethod::Shape shape,
                   void (*function)(const Request&, const api::CallBudget&,
                                    const api::Reply<Response>&)) {
  return {
      name, shape,
      [function](Call& call, const Received& received, const StopSignal& stop, const Send& send) {
        PoolHost host(call);
        google::protobuf::Arena arena;
        const auto& request =
            ParseRequest<Request>(received.bytes, received.codec, arena, host.memory());
        function(request,
                 {call.shared().settings.limits, host, stop, call.answer_by(), received.arrived},
                 [&](const Response& response) {
                   api::ThrowIfCancelled(call.stop());
                   send(Serialized(response, received.codec));
                   call.record().Sent(request, response);
                 });
      }};
}

}  // namespace

std::span<const ApiMethod> ApiMethods() {
#define DEALPROOF_ROW(Name, shape) MethodOf(#Name, ApiMethod::Shape::shape, api::Name),
  static const std::vector<ApiMethod> kMethods = {DEALPROOF_METHODS(DEALPROOF_ROW)};
  return kMethods;
}

const ApiMethod* FindMethod(std::string_view name) {
  for (const ApiMethod& method : ApiMethods()) {
    if (method.name == name) return &method;
  }
  return nullptr;
}

}  // namespace dealproof
