#include "client/laboratory/methods.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>

#include "games/rules/input_error.h"
#include "proto/instance_proto.h"

namespace dealproof {
namespace {

void ApplyMethodSetting(const std::string& word, v1::Options& options) {
  const std::vector<std::string> settings = {"pairwise", "sequential", "commander",
                                             "product",  "symmetry",   "no-symmetry"};
  if (std::ranges::count(settings, word) == 0) {
    throw InputError("", UnknownName("setting", word, settings));
  }
  v1::AtMostOne way = v1::AT_MOST_ONE_UNSPECIFIED;
  if (v1::AtMostOne_Parse("AT_MOST_ONE_" + absl::AsciiStrToUpper(word), &way)) {
    options.set_at_most_one(way);
  } else {
    options.set_symmetry_breaking(word == "symmetry");
  }
}

Method ParseMethod(const std::string& name, Game game, std::vector<std::string> encodings,
                   const v1::Options& shared) {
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
    throw InputError("",
                     UnknownName(fmt::format("{} encoding", ToString(game)), words[0], encodings));
  }
  for (size_t i = 1; i < words.size(); ++i) ApplyMethodSetting(words[i], method.options);
  return method;
}

}  // namespace

std::vector<Method> ParseMethods(const std::vector<std::string>& names, Game game,
                                 const v1::DescribeResponse& service, const v1::Options& shared) {
  std::vector<std::string> encodings;
  for (const v1::Encoding& encoding : service.encodings()) {
    if (encoding.game() == ToProto(game)) encodings.push_back(encoding.name());
  }
  std::vector<Method> methods;
  for (const std::string& given : names) {
    for (const std::string& name : given == "all" ? encodings : std::vector{given}) {
      if (std::ranges::count(methods, name, &Method::name) > 0) continue;
      methods.push_back(ParseMethod(name, game, encodings, shared));
    }
  }
  if (methods.empty()) throw InputError("", "there is nothing to compare");
  return methods;
}

}  // namespace dealproof
