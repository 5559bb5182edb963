#include "games/formats/rule_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "games/formats/lines.h"

namespace dealproof {
namespace {

PileKind ParsePileKind(std::string_view word) {
  const std::string name = PlainName(word);
  if (name == "up" || name == "ascending" || name == "asc") return PileKind::kAscending;
  if (name == "down" || name == "descending" || name == "desc") return PileKind::kDescending;
  throw InputError("", Quoted(word) + " is not a pile; write 'up up down', or a count such as 4");
}

}  // namespace

int ParseCount(std::string_view text) {
  const std::optional<int> count = ParseWhole(text);
  if (!count) throw InputError("", Quoted(text) + " is not a whole number");
  return *count;
}

int ParsePlayer(std::string_view text) {
  if (PlainName(text) == "any") return kAnyPlayer;
  if (const std::optional<int> player = ParseWhole(text); player > 0) return *player;
  throw InputError("", Quoted(text) + " is not a player from 1, or 'any'");
}

CardRange ParseCardRange(std::string_view text) {
  for (const std::string_view mark : {"...", "..", "…", "-", "to"}) {
    const size_t at = text.find(mark);
    if (at == std::string_view::npos) continue;
    const std::optional<int> lowest = ParseWhole(Trimmed(text.substr(0, at)));
    const std::optional<int> highest = ParseWhole(Trimmed(text.substr(at + mark.size())));
    if (!lowest || !highest) break;
    if (*lowest >= 1 && *lowest <= *highest && *highest <= kHighestCardNumber) {
      return {*lowest, *highest};
    }
    throw InputError("", fmt::format("the cards {} must run upwards, from 1 or more to at most {}",
                                     Quoted(text), kHighestCardNumber));
  }
  throw InputError("", Quoted(text) + " is not a range of cards such as 2..99");
}

PlayNumber ParsePlay(std::string_view text) {
  text = Trimmed(text);
  const size_t digits = std::min(text.find_first_of("0123456789"), text.size());
  const std::optional<int> play = ParseWhole(text.substr(digits));
  const std::string_view words = text.substr(0, digits);
  const std::string rule = PlainName(words);
  // Only these marks may be dropped: "<2" and "-2" are not 2.
  const bool plain = words.find_first_of("<>!+.") == std::string_view::npos;
  if (play > 0 && plain) {
    if (words.empty() || rule == "at least" || rule == "atleast")
      return {*play, PlayRule::kAtLeast};
    if (rule == "exactly") return {*play, PlayRule::kExactly};
  }
  throw InputError("",
                   Quoted(text) + " is not a play number such as 2, 'at least 2' or 'exactly 2'");
}

std::vector<PileOptions> ParsePiles(std::string_view text, const InstanceLimits& limits) {
  const auto wrong_count = [&] {
    return InputError("", fmt::format("there must be 1 to {} piles", limits.piles));
  };
  std::vector<PileOptions> piles;
  text = Trimmed(text);
  if (IsDigits(text) || ParseWhole(text)) {
    const int count = ParseWhole(text).value_or(0);
    if (count < 1 || count > limits.piles) throw wrong_count();
    piles.resize(count - count / 2, {PileKind::kAscending});
    piles.resize(count, {PileKind::kDescending});
    return piles;
  }
  for (Words words(text); const auto word = words.Next();) {
    if (std::ssize(piles) >= limits.piles) throw wrong_count();
    piles.push_back({ParsePileKind(*word)});
  }
  if (piles.empty()) throw wrong_count();
  return piles;
}

}  // namespace dealproof
