#include "server/reactors.h"

namespace dealproof {
namespace {

class UnaryCall final : public grpc::ServerUnaryReactor {
 public:
  UnaryCall(Shared& shared, grpc::CallbackServerContext& context, const ApiMethod& method)
      : call_(shared, context, method), request_{Allowance::Share(shared.request_memory)} {}

  void Start(const grpc::ByteBuffer& request, grpc::ByteBuffer& response, Runs runs) try {
    request_.Hold(request);
    const Send keep = [&response](grpc::ByteBuffer bytes) { response.Swap(&bytes); };
    if (runs == Runs::kAtOnce) {
      call_.Run(request_, keep);
      Finish(call_.End(nullptr));
      return;
    }
    Task task = call_.TaskFor(request_, keep);
    task.refusable = true;
    task.done = [this](const std::exception_ptr& error) { Finish(call_.End(error)); };
    call_.shared().pool.Submit(std::move(task));
  } catch (const std::exception&) {
    Finish(call_.End(std::current_exception()));
  }

 private:
  void OnCancel() override { call_.Cancel(); }

  void OnDone() override {
    call_.HandOver();
    delete this;
  }

  Call call_;
  Received request_;
};

}  // namespace

grpc::ServerUnaryReactor* ServeUnary(Shared& shared, grpc::CallbackServerContext& context,
                                     const ApiMethod& method, const grpc::ByteBuffer& request,
                                     grpc::ByteBuffer& response, Runs runs) {
  auto* reactor = new UnaryCall(shared, context, method);
  reactor->Start(request, response, runs);
  return reactor;
}

}  // namespace dealproof
