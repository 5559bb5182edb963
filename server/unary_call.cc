#include "server/reactors.h"

namespace dealproof {
namespace {

class UnaryCall final : public grpc::ServerUnaryReactor {
 public:
  UnaryCall(Shared& shared, grpc::CallbackServerContext& context, const ApiMethod& method)
      : call_(shared, context, method), request_{Allowance::Share(shared.request_memory)} {}

  void Start(const grpc::ByteBuffer& request, grpc::ByteBuffer& response) try {
    request_.Hold(request);
    call_.Answer(
        request_, [&response](grpc::ByteBuffer bytes) { response.Swap(&bytes); },
        [this](const std::exception_ptr& error) { Finish(call_.End(error)); });
  } catch (const std::exception&) {
    Finish(call_.End(std::current_exception()));
  }

 private:
  void OnCancel() override { call_.Cancel(); }

  void OnDone() override {
    call_.HandOver();
    delete this;
  }

  GrpcCall call_;
  Received request_;
};

}  // namespace

grpc::ServerUnaryReactor* ServeUnary(Shared& shared, grpc::CallbackServerContext& context,
                                     const ApiMethod& method, const grpc::ByteBuffer& request,
                                     grpc::ByteBuffer& response) {
  auto* reactor = new UnaryCall(shared, context, method);
  reactor->Start(request, response);
  return reactor;
}

}  // namespace dealproof
