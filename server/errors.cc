#include "server/errors.h"

#include <array>
#include <new>

#include "games/rules/input_error.h"
#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"
#include "solver/sat/sat_engine.h"

namespace dealproof {

Failure CurrentFailure() {
  try {
    throw;
  } catch (const CnfTooLarge& error) {
    return {grpc::INVALID_ARGUMENT, "CNF_TOO_LARGE", error.where(), error.what()};
  } catch (const InputError& error) {
    return {grpc::INVALID_ARGUMENT, "BAD_INPUT", error.where(), error.what()};
  } catch (const CallError& error) {
    return {error.code(), error.reason(), "", error.what()};
  } catch (const std::bad_alloc&) {
    return {grpc::RESOURCE_EXHAUSTED, "MEMORY_FULL", "", "the server is out of memory"};
  } catch (const std::exception& error) {
    return {grpc::INTERNAL, "FAULT", "", std::string("internal error: ") + error.what()};
  }
}

grpc::Status ToStatus(const Failure& failure) {
  google::rpc::Status status;
  status.set_code(failure.code);
  status.set_message(failure.message);
  google::rpc::ErrorInfo info;
  info.set_domain("dealproof");
  info.set_reason(failure.reason);
  status.add_details()->PackFrom(info);
  if (failure.code == grpc::INVALID_ARGUMENT) {
    google::rpc::BadRequest bad;
    auto* violation = bad.add_field_violations();
    violation->set_field(failure.field);
    violation->set_description(failure.message);
    status.add_details()->PackFrom(bad);
  }
  if (failure.code == grpc::RESOURCE_EXHAUSTED) {
    google::rpc::RetryInfo retry;
    retry.mutable_retry_delay()->set_seconds(1);
    status.add_details()->PackFrom(retry);
  }
  return {failure.code, failure.message, status.SerializeAsString()};
}

const char* CodeName(grpc::StatusCode code) {
  static constexpr std::array kNames = {"OK",
                                        "CANCELLED",
                                        "UNKNOWN",
                                        "INVALID_ARGUMENT",
                                        "DEADLINE_EXCEEDED",
                                        "NOT_FOUND",
                                        "ALREADY_EXISTS",
                                        "PERMISSION_DENIED",
                                        "RESOURCE_EXHAUSTED",
                                        "FAILED_PRECONDITION",
                                        "ABORTED",
                                        "OUT_OF_RANGE",
                                        "UNIMPLEMENTED",
                                        "INTERNAL",
                                        "UNAVAILABLE",
                                        "DATA_LOSS",
                                        "UNAUTHENTICATED"};
  return kNames.at(code);
}

}  // namespace dealproof
