// Shorthand for the tests of the formats.
#pragma once

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <string_view>

#include "games/formats/deal_text.h"
#include "games/formats/text.h"
#include "games/rules/input_error.h"
#include "tests/support/random_instances.h"

namespace dealproof::testing {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

inline const std::string kGolfOne =
    "Talon: 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H\n"
    "Foundations: TH\n"
    "JD 5H KH AS 4H\n"
    "2D KD 3H AH AC\n"
    "9H KC 2S 3C 4D\n"
    "JC 9S KS 4C 7S\n"
    "5D 5S 9D 5C 3S\n"
    "7H AD QD TS TD\n"
    "7C QC JS QH 4S\n";

inline ReadDeal Read(std::string_view bytes, const Draft& given = {}) {
  return ReadDealText(CleanText(bytes), Format::kAuto, given);
}

inline GolfCards CardsOf(const Instance& instance) {
  return std::get<GolfInstance>(instance).cards();
}

inline GolfCards ReadCards(std::string_view bytes, const Draft& given = {}) {
  return CardsOf(Read(bytes, given).instance);
}

inline std::string TextOfDeal(std::string_view preset, DealNumber number = 1) {
  const Instance instance = PresetDeal(preset, number);
  return WriteDealText(instance, *UsualFormat(instance));
}

inline std::string With(const std::string& text, const std::string& from, const std::string& to) {
  EXPECT_THAT(text, HasSubstr(from));
  return absl::StrReplaceAll(text, {{from, to}});
}

inline std::string Repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

inline std::string ErrorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

inline std::string Refusal(std::string_view bytes, const Draft& given = {}) {
  return ErrorOf([&] { Read(bytes, given); });
}

// A text, and a part of the message that refuses it.
struct Refused {
  std::string text;
  std::string message;
};

inline void ExpectRefusals(std::initializer_list<Refused> cases, const Draft& given = {}) {
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(Refusal(text, given), HasSubstr(message)) << text.substr(0, 400);
  }
}

}  // namespace dealproof::testing
