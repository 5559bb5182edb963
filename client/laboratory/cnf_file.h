// Fetching a CNF from the service, under a header with the command that makes it again.
#pragma once

#include <functional>
#include <string_view>

#include "client/laboratory/entrants.h"
#include "client/service.h"

namespace dealproof {

// Only those options that choose the CNF, with all the time that the service allows. They are for
// Encode and Decode where the user's limits are meant for solving.
v1::Options CnfOptions(const v1::Options& options, const v1::Limits& limits);

// Gives the text to `write` in pieces. Throws EncodingRefused, or as Service::Stream does.
v1::CnfSummary FetchCnf(Service& service, const Entrant& entrant, const v1::Options& options,
                        const std::function<void(std::string_view)>& write);

// The encoding cannot express the instance, or its CNF is too large.
class EncodingRefused : public InputError {
 public:
  explicit EncodingRefused(const InputError& error) : InputError(error) {}
};

// The service's words, for a place that already names the encoding.
std::string RefusalWords(const InputError& refusal);

}  // namespace dealproof
