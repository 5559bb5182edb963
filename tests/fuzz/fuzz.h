// The fuzz targets. Each feeds bytes to one parser, and checks that they are either refused by an
// InputError or read as something that can be written and read back. Any other exception is a find.
//
// An input's first line chooses the parser's options, a character for each choice.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

#include "games/formats/deal_text.h"
#include "games/rules/input_error.h"
#include "games/rules/limits.h"

namespace dealproof::testing {

// Low enough for short inputs to reach them.
inline constexpr InstanceLimits kFuzzLimits = {
    .cards = 200, .piles = 12, .edges = 300, .players = 6};

class FuzzInput {
 public:
  explicit FuzzInput(std::string_view input)
      : choices_(input.substr(0, input.find('\n'))),
        body_(input.substr(std::min(choices_.size() + 1, input.size()))) {}

  // From 0 to count - 1. A digit stands for itself, and choices past the line's end are 0.
  int Choose(int count) {
    if (choices_.empty()) return 0;
    const auto choice = static_cast<unsigned char>(choices_[0] - '0');
    choices_.remove_prefix(1);
    return choice % count;
  }

  std::string_view body() const { return body_; }

 private:
  std::string_view choices_;
  std::string_view body_;
};

// Each returns whether the input was accepted.
bool FuzzDeal(FuzzInput input, Format format);
bool FuzzJson(FuzzInput input);
bool FuzzPlayOrder(FuzzInput input);
bool FuzzSurvey(FuzzInput input);
bool FuzzReduction(FuzzInput input, const std::string& problem);
bool FuzzModel(FuzzInput input);
bool FuzzCertificate(FuzzInput input);
bool FuzzRequest(FuzzInput input);

using FuzzTarget = std::function<bool(FuzzInput)>;

// By the name of their folder of seeds.
const std::map<std::string, FuzzTarget>& FuzzTargets();

inline void Require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(std::string("broken promise: ") + promise);
}

// A refusal is one short line that is safe to print and to send.
inline void CheckRefusal(std::string_view message) {
  Require(!message.empty() && message.size() < 1000, "a refusal is short");
  Require(std::ranges::none_of(message, [](unsigned char byte) { return byte < ' '; }),
          "a refusal is one printable line");
}

// Runs a parser that may refuse.
template <typename Parse>
bool Accepts(const Parse& parse) {
  try {
    parse();
    return true;
  } catch (const InputError& error) {
    Require(!error.cause().empty(), "a refusal has a cause");
    CheckRefusal(error.what());
    return false;
  }
}

}  // namespace dealproof::testing
