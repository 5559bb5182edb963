// Deals as people and other programs write them. docs/formats.md is the reference.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/rules/partial_deal.h"

namespace dealproof {

// kJson is the protobuf JSON of the Instance message. It is only detected here.
enum class Format { kAuto, kBoard, kSolvitaire, kMiniZinc, kCspLib, kTriPeaks, kTheGame, kJson };

// The names of all but kAuto, in order.
std::span<const std::string> FormatNames();
std::string_view ToString(Format format);
// Also takes "auto". Throws InputError, suggesting the nearest name.
Format ParseFormat(std::string_view name);

// Never kAuto: a text that is nothing else is board text, whose reader says what is wrong with it.
// `clean_text` comes from CleanText; `given` holds the user's preset and flags.
Format DetectFormat(std::string_view clean_text, const Draft& given);

enum class TableauOrder { kColumns, kRows, kRowsFromBottom };

// What the user says of the order of Golf's cards in a text. What is left unset is counted out.
struct TextOrder {
  std::optional<TableauOrder> tableau;
  std::optional<bool> stock_top_last;
  std::optional<bool> stock_at_start;  // In a list without keys.

  bool operator==(const TextOrder&) const = default;
};

struct ReadDeal {
  Instance instance;
  std::string preset;  // Given or assumed.
  Format format;
  std::vector<std::string> notes;     // What was assumed or skipped.
  std::vector<std::string> warnings;  // Readings that may well not be the one meant.
  StandIns stand_ins;
};

// Reads any format but kJson. `given` overrides the text, and the text overrides the preset. Throws
// InputError, with where() "line N" if the fault has a line.
ReadDeal ReadDealText(std::string_view clean_text, Format forced, const Draft& given,
                      const InstanceLimits& limits = {}, const TextOrder& order = {},
                      UnseenCards unseen = UnseenCards::kRefused);

// Writes kBoard, kSolvitaire, kTriPeaks or kTheGame. Throws InputError, saying why, when the format
// cannot hold the cards.
std::string WriteDealText(const Instance& instance, Format format);

// The text format that people use for such an instance; none when only JSON can hold it.
std::optional<Format> UsualFormat(const Instance& instance);

// A sentence on what reading WriteDealText's text would not give back without flags, or nothing
// when it gives back all.
std::string RulesNotHeld(const Instance& instance, Format format);

}  // namespace dealproof
