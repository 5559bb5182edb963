// The functions of dealproof.h, which turn exceptions into codes.

#pragma GCC visibility push(default)
#include "bindings/c/dealproof.h"
#pragma GCC visibility pop

#include <climits>
#include <new>
#include <string>
#include <vector>

#include "api/by_name.h"
#include "bindings/c/thread_host.h"
#include "bindings/c/wire.h"
#include "games/rules/input_error.h"
#include "proto/instance_json.h"

struct dealproof_context {
  dealproof::api::Limits limits = {.max_time_seconds = std::nullopt,
                                   .threads = 1,
                                   .request_bytes = INT_MAX,
                                   .waiting_requests = 0,
                                   .open_streams = 0};
  dealproof::StopSignal stop;
};

namespace dealproof {
namespace {

using google::protobuf::Message;

struct OwnedError : dealproof_error {
  explicit OwnedError(api::Failure given) : dealproof_error(), failure(std::move(given)) {
    reason = failure.reason.c_str();
    field = failure.field.c_str();
    message = failure.message.c_str();
  }

  api::Failure failure;
};

// For when there is no room even for an error.
dealproof_error no_memory = {"MEMORY_FULL", "", "out of memory"};

// That of the exception in hand.
api::Failure CurrentFailure() {
  try {
    throw;
  } catch (const api::Cancelled& cancelled) {
    return {cancelled.code(), cancelled.reason(), "", "the call was cancelled"};
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return api::FailureOf(error);
  } catch (...) {
    return api::FailureOf(std::runtime_error("an exception of an unknown type"));
  }
}

template <typename Work>
dealproof_code CodeOf(dealproof_error** error, const Work& work) {
  if (error) *error = nullptr;
  try {
    try {
      work();
      return DEALPROOF_OK;
    } catch (...) {
      const api::Failure failure = CurrentFailure();
      if (error) *error = new OwnedError(failure);
      return static_cast<dealproof_code>(failure.code);
    }
  } catch (const std::bad_alloc&) {
    if (error) *error = &no_memory;
    return DEALPROOF_RESOURCE_EXHAUSTED;
  }
}

void RequireGiven(const char* argument, bool given) {
  if (!given) throw InputError("", std::string("the argument '") + argument + "' is NULL");
}

void SetLimit(api::Limits& limits, std::string_view name, int64_t value) {
  constexpr int64_t kMostThings = 100'000'000;
  constexpr int64_t kMostBytes = int64_t{1} << 50;
  std::vector<std::string> others;
  const auto set = [&]<typename Number>(const char* field, Number& limit, int low, int64_t high) {
    if (name != field) {
      others.emplace_back(field);
      return false;
    }
    RequireInRange(field, value, low, high);
    limit = static_cast<Number>(value);
    return true;
  };
  if (set("threads", limits.threads, 1, 1024) ||
      set("instance_memory_bytes", limits.instance_memory_bytes, kMebibyte, kMostBytes) ||
      set("proof_bytes", limits.proof_bytes, 1, kMostBytes) ||
      set("cards", limits.instance.cards, 1, kMostThings) ||
      set("piles", limits.instance.piles, 1, kMostThings) ||
      set("edges", limits.instance.edges, 0, kMostThings) ||
      set("players", limits.instance.players, 1, kMostPlayers)) {
    return;
  }
  throw InputError("", UnknownName("limit", name, others));
}

std::string Written(const Message& response, dealproof_format format) {
  if (format == DEALPROOF_WIRE) return response.SerializeAsString();
  std::string line = ToJsonLine(response);
  line.pop_back();
  return line;
}

}  // namespace
}  // namespace dealproof

dealproof_code dealproof_call(const dealproof_context* context, const char* name,
                              dealproof_format format, const void* request, size_t size,
                              dealproof_callback callback, void* user, dealproof_error** error) {
  using namespace dealproof;
  return CodeOf(error, [&] {
    RequireGiven("name", name != nullptr);
    RequireGiven("request", request != nullptr || size == 0);
    RequireGiven("callback", callback != nullptr);
    if (format != DEALPROOF_JSON && format != DEALPROOF_WIRE) {
      throw InputError("", "the format is neither DEALPROOF_JSON nor DEALPROOF_WIRE");
    }
    if (size > INT_MAX) throw InputError("", "the request is past Protobuf's limit of 2 GiB");
    const dealproof_context defaults;
    const auto& [limits, stop] = context ? *context : defaults;
    const api::NamedCall& call = api::CallNamed(name);
    const std::unique_ptr<Message> parsed(call.request->New());
    const auto parse = format == DEALPROOF_JSON ? ParseJson : ParseWire;
    parse({size == 0 ? "" : static_cast<const char*>(request), size}, *parsed);

    api::ThrowIfCancelled(stop);
    ThreadHost host(limits.threads);
    call.run(*parsed, {limits, host, stop}, [&, &stop = stop](const Message& response) {
      api::ThrowIfCancelled(stop);
      const std::string bytes = Written(response, format);
      if (callback(user, bytes.c_str(), bytes.size()) != 0) throw api::Cancelled();
    });
  });
}

void dealproof_error_free(dealproof_error* error) {
  if (error != &dealproof::no_memory) delete static_cast<dealproof::OwnedError*>(error);
}

dealproof_context* dealproof_context_new() { return new (std::nothrow) dealproof_context; }

void dealproof_context_free(dealproof_context* context) { delete context; }

dealproof_code dealproof_set_limit(dealproof_context* context, const char* name, int64_t value,
                                   dealproof_error** error) {
  return dealproof::CodeOf(error, [&] {
    dealproof::RequireGiven("context", context != nullptr);
    dealproof::RequireGiven("name", name != nullptr);
    dealproof::SetLimit(context->limits, name, value);
  });
}

void dealproof_cancel(dealproof_context* context) {
  if (context) context->stop.Raise(dealproof::Limit::kCancelled);
}

// The linker sends here the calls of getenv in this library's own code, CaDiCaL's among them. Its
// variables would change what a seed gives, and one of them aborts the process at the second
// solver. The programs remove them from the environment, which here belongs to the host.
extern "C" char* __wrap_getenv(const char* /*name*/) { return nullptr; }
