#include "server/service.h"

#include "api/calls.h"
#include "server/parsing.h"
#include "server/pool_host.h"
#include "server/reactors.h"

namespace dealproof {
namespace {

template <typename Request, typename Response>
ApiMethod MethodOf(const char* name, void (*function)(const Request&, const api::CallBudget&,
                                                      const api::Reply<Response>&)) {
  return {
      name,
      [function](Call& call, const Received& received, const StopSignal& stop, const Send& send) {
        PoolHost host(call);
        google::protobuf::Arena arena;
        const auto& request = ParseRequest<Request>(received.bytes, arena, host.memory());
        function(request,
                 {call.shared().settings.limits, host, stop, call.answer_by(), received.arrived},
                 [&](const Response& response) {
                   api::ThrowIfCancelled(call.stop());
                   send(Serialized(response));
                   call.record().Sent(request, response);
                 });
      }};
}

using Generated = v1::DealproofService;

template <template <typename> typename... Methods>
struct WithMethods {
  using Service = Generated::Service;
};

template <template <typename> typename First, template <typename> typename... Rest>
struct WithMethods<First, Rest...> {
  using Service = First<typename WithMethods<Rest...>::Service>;
};

// Raw methods take bytes: see parsing.h.
using RawService =
    WithMethods<Generated::WithRawCallbackMethod_Solve, Generated::WithRawCallbackMethod_SolveBatch,
                Generated::WithRawCallbackMethod_Verify, Generated::WithRawCallbackMethod_Encode,
                Generated::WithRawCallbackMethod_Decode, Generated::WithRawCallbackMethod_Prove,
                Generated::WithRawCallbackMethod_Analyze, Generated::WithRawCallbackMethod_Deal,
                Generated::WithRawCallbackMethod_Survey, Generated::WithRawCallbackMethod_Advise,
                Generated::WithRawCallbackMethod_Simulate, Generated::WithRawCallbackMethod_Certify,
                Generated::WithRawCallbackMethod_Describe>::Service;

class CallbackService final : public RawService {
 public:
  explicit CallbackService(Shared& shared) : shared_(shared) {}

 private:
  using Bytes = grpc::ByteBuffer;
  using Context = grpc::CallbackServerContext;
  using Unary = grpc::ServerUnaryReactor;
  using Stream = grpc::ServerWriteReactor<Bytes>;

  Unary* Solve(Context* context, const Bytes* request, Bytes* response) override {
    return ServeUnary(shared_, *context, solve_, *request, *response);
  }
  grpc::ServerBidiReactor<Bytes, Bytes>* SolveBatch(Context* context) override {
    return ServeBatch(shared_, *context, solve_batch_);
  }
  Unary* Verify(Context* context, const Bytes* request, Bytes* response) override {
    return ServeUnary(shared_, *context, verify_, *request, *response);
  }
  Stream* Encode(Context* context, const Bytes* request) override {
    return ServeStream(shared_, *context, encode_, *request);
  }
  Unary* Decode(Context* context, const Bytes* request, Bytes* response) override {
    return ServeUnary(shared_, *context, decode_, *request, *response);
  }
  Stream* Prove(Context* context, const Bytes* request) override {
    return ServeStream(shared_, *context, prove_, *request);
  }
  Stream* Certify(Context* context, const Bytes* request) override {
    return ServeStream(shared_, *context, certify_, *request);
  }
  Unary* Analyze(Context* context, const Bytes* request, Bytes* response) override {
    return ServeUnary(shared_, *context, analyze_, *request, *response);
  }
  Unary* Advise(Context* context, const Bytes* request, Bytes* response) override {
    return ServeUnary(shared_, *context, advise_, *request, *response);
  }
  Stream* Simulate(Context* context, const Bytes* request) override {
    return ServeStream(shared_, *context, simulate_, *request);
  }
  Stream* Deal(Context* context, const Bytes* request) override {
    return ServeStream(shared_, *context, deal_, *request);
  }
  Stream* Survey(Context* context, const Bytes* request) override {
    return ServeStream(shared_, *context, survey_, *request);
  }
  Unary* Describe(Context* context, const Bytes* request, Bytes* response) override {
    return ServeUnary(shared_, *context, describe_, *request, *response, Runs::kAtOnce);
  }

  Shared& shared_;
  const ApiMethod solve_ = MethodOf("Solve", api::Solve);
  const ApiMethod solve_batch_ = MethodOf("SolveBatch", api::SolveBatch);
  const ApiMethod verify_ = MethodOf("Verify", api::Verify);
  const ApiMethod encode_ = MethodOf("Encode", api::Encode);
  const ApiMethod decode_ = MethodOf("Decode", api::Decode);
  const ApiMethod prove_ = MethodOf("Prove", api::Prove);
  const ApiMethod certify_ = MethodOf("Certify", api::Certify);
  const ApiMethod analyze_ = MethodOf("Analyze", api::Analyze);
  const ApiMethod advise_ = MethodOf("Advise", api::Advise);
  const ApiMethod simulate_ = MethodOf("Simulate", api::Simulate);
  const ApiMethod deal_ = MethodOf("Deal", api::Deal);
  const ApiMethod survey_ = MethodOf("Survey", api::Survey);
  const ApiMethod describe_ = MethodOf("Describe", api::Describe);
};

}  // namespace

std::unique_ptr<grpc::Service> NewService(Shared& shared) {
  return std::make_unique<CallbackService>(shared);
}

}  // namespace dealproof
