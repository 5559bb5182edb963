// The fuzz targets. Each feeds bytes to parsers, and checks that they are either refused by an
// InputError or read as something that can be written and read back. Any other exception is a find.
//
// An input's first line chooses the parser and its options, a character for each choice.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>

#include "games/rules/input_error.h"
#include "games/rules/limits.h"

namespace dealproof::testing {

// Each returns whether the input was accepted.
bool FuzzDeals(std::string_view bytes);
bool FuzzCsv(std::string_view bytes);
bool FuzzProblems(std::string_view bytes);
bool FuzzRequests(std::string_view bytes);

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

inline void Require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(std::string("broken promise: ") + promise);
}

// Runs a parser that may refuse, in one short line that is safe to print and to send.
template <typename Parse>
bool Accepts(const Parse& parse) {
  try {
    parse();
    return true;
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    Require(!error.cause().empty() && message.size() < 1000, "a refusal is short");
    Require(std::ranges::none_of(message, [](unsigned char byte) { return byte < ' '; }),
            "a refusal is one printable line");
    return false;
  }
}

}  // namespace dealproof::testing
