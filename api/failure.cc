#include "api/failure.h"

#include <new>

#include "games/rules/input_error.h"
#include "solver/sat/sat_engine.h"

namespace dealproof::api {

Failure FailureOf(const std::exception& error) {
  if (const auto* input = dynamic_cast<const InputError*>(&error)) {
    const char* reason = dynamic_cast<const CnfTooLarge*>(input) ? "CNF_TOO_LARGE" : "BAD_INPUT";
    return {Code::kInvalidArgument, reason, input->where(), error.what()};
  }
  if (const auto* call = dynamic_cast<const CallError*>(&error)) {
    return {call->code(), call->reason(), "", error.what()};
  }
  if (dynamic_cast<const std::bad_alloc*>(&error)) {
    return {Code::kResourceExhausted, "MEMORY_FULL", "", "the server is out of memory"};
  }
  return {Code::kInternal, "FAULT", "", std::string("internal error: ") + error.what()};
}

}  // namespace dealproof::api
