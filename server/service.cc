#include "server/service.h"

#include <type_traits>

#include "server/methods.h"
#include "server/reactors.h"

namespace dealproof {
namespace {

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
#define DEALPROOF_RAW(Name, shape) Generated::WithRawCallbackMethod_##Name,
using RawService = WithMethods<DEALPROOF_METHODS(DEALPROOF_RAW) std::type_identity_t>::Service;

#define DEALPROOF_OVERRIDE(Name, shape) DEALPROOF_OVERRIDE_##shape(Name)
#define DEALPROOF_OVERRIDE_kUnary(Name)                                            \
  Unary* Name(Context* context, const Bytes* request, Bytes* response) override {  \
    return ServeUnary(shared_, *context, *FindMethod(#Name), *request, *response); \
  }
#define DEALPROOF_OVERRIDE_kAtOnce DEALPROOF_OVERRIDE_kUnary
#define DEALPROOF_OVERRIDE_kStream(Name)                                 \
  Stream* Name(Context* context, const Bytes* request) override {        \
    return ServeStream(shared_, *context, *FindMethod(#Name), *request); \
  }
#define DEALPROOF_OVERRIDE_kBatch(Name)                       \
  Batch* Name(Context* context) override {                    \
    return ServeBatch(shared_, *context, *FindMethod(#Name)); \
  }

class CallbackService final : public RawService {
 public:
  explicit CallbackService(Shared& shared) : shared_(shared) {}

 private:
  using Bytes = grpc::ByteBuffer;
  using Context = grpc::CallbackServerContext;
  using Unary = grpc::ServerUnaryReactor;
  using Stream = grpc::ServerWriteReactor<Bytes>;
  using Batch = grpc::ServerBidiReactor<Bytes, Bytes>;

  DEALPROOF_METHODS(DEALPROOF_OVERRIDE)

  Shared& shared_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewService(Shared& shared) {
  return std::make_unique<CallbackService>(shared);
}

}  // namespace dealproof
