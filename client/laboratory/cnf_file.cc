#include "client/laboratory/cnf_file.h"

#include <fmt/format.h>

#include <optional>

#include "client/laboratory/methods.h"
#include "client/laboratory/shell_words.h"
#include "proto/instance_json.h"

namespace dealproof {
namespace {

constexpr double kSecondsWithoutACap = 3600;

// It names the encoding even if that was the default, which may change.
std::string CommandForCnf(const Entrant& entrant, const std::string& encoding,
                          const v1::Options& options) {
  std::vector<std::string> words = {"dealproof", "encode"};
  words.insert(words.end(), entrant.arguments.begin(), entrant.arguments.end());
  words.insert(words.end(), {"--encoding", encoding});
  if (options.at_most_one() != v1::AT_MOST_ONE_UNSPECIFIED) {
    words.insert(words.end(), {"--at-most-one", AtMostOneName(options.at_most_one())});
  }
  if (options.has_symmetry_breaking()) {
    words.emplace_back(options.symmetry_breaking() ? "--symmetry-breaking"
                                                   : "--no-symmetry-breaking");
  }
  if (entrant.arguments.front() != "-") return JoinCommand(words);
  std::string json = ToJsonLine(entrant.deal.message);
  json.pop_back();
  return JoinCommand({"echo", json}) + " | " + JoinCommand(words);
}

}  // namespace

v1::Options CnfOptions(const v1::Options& options, const v1::Limits& limits) {
  v1::Options chosen = options;
  chosen.clear_work_limit();
  chosen.set_time_limit_seconds(limits.has_max_time_seconds() ? limits.max_time_seconds()
                                                              : kSecondsWithoutACap);
  return chosen;
}

v1::CnfSummary FetchCnf(Service& service, const Entrant& entrant, const v1::Options& options,
                        const std::function<void(std::string_view)>& write) {
  v1::EncodeRequest request;
  *request.mutable_instance() = entrant.deal.message;
  *request.mutable_options() = options;
  std::optional<v1::CnfSummary> summary;
  try {
    service.Stream(&Service::Stub::Encode, request, [&](const v1::EncodeResponse& part) {
      if (!part.has_summary()) return write(part.dimacs());
      summary = part.summary();
      write(fmt::format("c command {}\n", CommandForCnf(entrant, summary->encoding(), options)));
    });
  } catch (const InputError& error) {
    if (summary) throw;  // It is the file's.
    throw EncodingRefused(error);
  }
  return summary.value();
}

std::string RefusalWords(const InputError& refusal) {
  return refusal.where() == "options.encoding" ? refusal.cause() : refusal.what();
}

}  // namespace dealproof
