#include "client/laboratory/methods.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>

#include "client/laboratory/outside_solver.h"
#include "games/rules/input_error.h"
#include "proto/instance_proto.h"

namespace dealproof {
namespace {

constexpr std::string_view kAtMostOnePrefix = "AT_MOST_ONE_";

bool IsSatOption(const std::string& setting) { return setting.find('=') != std::string::npos; }

void ApplySatOption(const std::string& word, v1::Options& options) {
  if (options.engine() == v1::ENGINE_SEARCH) {
    throw InputError("--encodings", "search has no SAT solver to take " + Quoted(word));
  }
  const size_t equals = word.find('=');
  try {
    (*options.mutable_sat_options())[word.substr(0, equals)] =
        Flags::ParseNumber(word.substr(equals + 1), INT_MIN);
  } catch (const InputError& error) {
    throw InputError("--encodings", fmt::format("in {}, {}", Quoted(word), error.cause()));
  }
}

void ApplyMethodSetting(const std::string& word, v1::Options& options) {
  if (IsSatOption(word)) return ApplySatOption(word, options);
  const std::vector<std::string> settings = {"pairwise", "sequential",  "commander",    "product",
                                             "symmetry", "no-symmetry", "OPTION=NUMBER"};
  if (std::ranges::count(settings, word) == 0) {
    throw InputError("", UnknownName("setting", word, settings));
  }
  v1::AtMostOne way = v1::AT_MOST_ONE_UNSPECIFIED;
  if (v1::AtMostOne_Parse(std::string(kAtMostOnePrefix) + absl::AsciiStrToUpper(word), &way)) {
    options.set_at_most_one(way);
  } else {
    options.set_symmetry_breaking(word == "symmetry");
  }
}

// `games` is for an error.
Method ParseMethod(const std::string& name, std::string_view games,
                   std::vector<std::string> encodings, const v1::Options& shared) {
  const std::vector<std::string> words = absl::StrSplit(name, ':');
  Method method = {name, shared};
  if (std::ranges::count(encodings, words[0]) > 0) {
    method.options.set_encoding(words[0]);
  } else if (words[0] == "search") {
    method.options.set_engine(v1::ENGINE_SEARCH);
    method.options.clear_at_most_one();
    method.options.clear_symmetry_breaking();
  } else if (words[0] == "sat" || words[0] == "auto") {
    method.options.set_engine(words[0] == "sat" ? v1::ENGINE_SAT : v1::ENGINE_AUTO);
  } else {
    encodings.insert(encodings.end(), {"search", "sat", "auto", "all"});
    throw InputError("", UnknownName(fmt::format("{}encoding", games), words[0], encodings));
  }
  for (size_t i = 1; i < words.size(); ++i) ApplyMethodSetting(words[i], method.options);
  return method;
}

std::vector<std::string> EncodingsOfGame(const v1::DescribeResponse& service, Game game) {
  std::vector<std::string> names;
  for (const v1::Encoding& encoding : service.encodings()) {
    if (encoding.game() == ToProto(game)) names.push_back(encoding.name());
  }
  return names;
}

std::optional<InputError> FaultOfSatOptions(Service& service, const v1::SolveRequest& request) {
  try {
    service.Call(&Service::Stub::Solve, request);
  } catch (const InputError& error) {
    if (error.where().starts_with("options.sat_options")) return error;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::vector<Method>> ParseMethods(const std::vector<std::string>& names,
                                              const std::vector<Entrants>& families,
                                              const v1::DescribeResponse& service,
                                              const v1::Options& shared) {
  std::vector<std::string> known;
  bool one_game = true;
  for (const Entrants& family : families) {
    one_game &= family.game == families[0].game;
    for (const std::string& name : EncodingsOfGame(service, family.game)) {
      if (std::ranges::count(known, name) == 0) known.push_back(name);
    }
  }
  const std::string games = one_game ? fmt::format("{} ", ToString(families[0].game)) : "";
  std::vector<std::vector<Method>> all;
  for (const Entrants& family : families) {
    const std::vector<std::string> own = EncodingsOfGame(service, family.game);
    std::vector<Method>& methods = all.emplace_back();
    for (const std::string& given : names) {
      for (const std::string& name : given == "all" ? own : std::vector{given}) {
        if (std::ranges::count(methods, name, &Method::name) > 0) continue;
        Method method = ParseMethod(name, games, known, shared);
        const std::string& encoding = method.options.encoding();
        if (!encoding.empty() && std::ranges::count(own, encoding) == 0) continue;
        methods.push_back(std::move(method));
      }
    }
    if (!methods.empty()) continue;
    throw InputError("--encodings", fmt::format("{} is {}, and none of them is for that game",
                                                family.subject, ToString(family.game)));
  }
  return all;
}

void AddOutsideMethods(OutsideSolver& solver, std::vector<Method>& methods) {
  const size_t before = methods.size();
  for (size_t i = 0; i < before; ++i) {
    if (methods[i].solver || methods[i].options.encoding().empty()) continue;
    std::vector<std::string> words = absl::StrSplit(methods[i].name, ':');
    std::erase_if(words, IsSatOption);
    Method method = {fmt::format("{}@{}", fmt::join(words, ":"), solver.name()), methods[i].options,
                     &solver};
    method.options.clear_sat_options();
    if (std::ranges::count(methods, method.name, &Method::name) == 0) methods.push_back(method);
  }
  if (methods.size() == before) {
    throw InputError("--solver", "runs on encodings, and --encodings names only engines");
  }
}

void CheckSatOptions(Service& service, const Method& method, const v1::Instance& instance) {
  if (method.options.sat_options().empty()) return;
  constexpr double kNoTime = 1e-3;
  v1::SolveRequest request;
  *request.mutable_instance() = instance;
  v1::Options& options = *request.mutable_options() = method.options;
  options.set_time_limit_seconds(kNoTime);
  if (const std::optional<InputError> fault = FaultOfSatOptions(service, request)) {
    throw InputError("--encodings", method.name + ": " + fault->cause());
  }
  // A server that does not know the field accepts anything in it.
  (*options.mutable_sat_options())["no such option"] = 0;
  if (FaultOfSatOptions(service, request)) return;
  throw ServiceError("the server does not take options for its SAT solver, as in " + method.name);
}

std::string AtMostOneName(v1::AtMostOne way) {
  return absl::AsciiStrToLower(v1::AtMostOne_Name(way).substr(kAtMostOnePrefix.size()));
}

}  // namespace dealproof
