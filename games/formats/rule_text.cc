#include "games/formats/rule_text.h"

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>

#include "games/formats/lines.h"
#include "games/formats/rule_values.h"

namespace dealproof {
namespace {

constexpr size_t kMostPilesNamed = 12;

std::string_view PileName(PileKind kind) {
  return kind == PileKind::kGraph ? "graph" : kind == PileKind::kAscending ? "up" : "down";
}

std::string PileWords(const std::vector<Pile>& piles) {
  if (piles.size() > kMostPilesNamed) return fmt::format("{} piles", piles.size());
  const int jump = piles[0].jump;
  const bool one_jump = std::ranges::all_of(
      piles, [&](const Pile& pile) { return pile.kind != PileKind::kGraph && pile.jump == jump; });
  std::string words = "piles";
  for (const Pile& pile : piles) {
    words += fmt::format(" {}", PileName(pile.kind));
    if (!one_jump && pile.jump > 0) words += fmt::format("(jump {})", pile.jump);
  }
  if (one_jump) words += jump > 0 ? fmt::format(" with jump {}", jump) : " with no jump";
  return words;
}

std::string Filled(std::string_view pattern, const std::string& value) {
  return absl::StrReplaceAll(std::string(pattern),
                             {{"{}", value}, {"(s)", value == "1" ? "" : "s"}});
}

std::vector<std::string> WordsOf(const GolfInstance& golf) {
  std::vector<std::string> words = {TableauWords(golf.cards())};
  for (const Rule<GolfOptions>& rule : RuleTable<GolfOptions>()) {
    if (rule.words.empty()) continue;
    const int value = rule.number.value(golf.rules());
    if (rule.kind == RuleKind::kExtra && value == 0) continue;
    words.push_back(IsNumber(rule.kind) ? Filled(rule.words, std::to_string(value))
                                        : Alternatives(rule.words)[value]);
  }
  return words;
}

std::vector<std::string> WordsOf(const TheGameInstance& game) {
  const TheGameRules& rules = game.rules();
  std::vector<std::string> words;
  for (const Rule<TheGameOptions>& rule : RuleTable<TheGameOptions>()) {
    if (rule.words.empty() || (rule.kind == RuleKind::kPlayer && rules.first_player == 1)) continue;
    words.push_back(Filled(rule.words, rule.kind == RuleKind::kPiles ? PileWords(rules.piles)
                                                                     : SpellRule(rule, rules)));
  }
  return words;
}

}  // namespace

std::string RuleFlag(std::string_view name) {
  return "--" + absl::StrReplaceAll(std::string(name), {{"_", "-"}});
}

std::vector<std::string> Alternatives(std::string_view form) {
  return absl::StrSplit(std::string(form), '|');
}

void ParseRule(const Rule<TheGameOptions>& rule, std::string_view text, TheGameOptions& options,
               const InstanceLimits& limits) {
  if (rule.kind == RuleKind::kCardRange) {
    options.cards = ParseCardRange(text);
  } else if (rule.kind == RuleKind::kPiles) {
    options.piles = ParsePiles(text, limits);
  } else if (rule.kind == RuleKind::kPlay) {
    const PlayNumber number = ParsePlay(text);
    options.play = number.play;
    options.play_rule = number.rule;
  } else if (rule.kind == RuleKind::kPlayer) {
    options.first_player = ParsePlayer(text);
  } else {
    const bool none = rule.kind == RuleKind::kJump && PlainName(text) == "none";
    rule.number.state(options, none ? 0 : ParseCount(text));
  }
}

std::string SpellRule(const Rule<TheGameOptions>& rule, const TheGameRules& rules) {
  if (rule.kind == RuleKind::kCardRange) {
    return fmt::format("{}..{}", rules.cards.lowest, rules.cards.highest);
  }
  if (rule.kind == RuleKind::kPiles) {
    std::string text;
    for (const Pile& pile : rules.piles) text += fmt::format(" {}", PileName(pile.kind));
    return text.substr(1);
  }
  if (rule.kind == RuleKind::kPlay) {
    const bool exactly = rules.play_rule == PlayRule::kExactly;
    return fmt::format("{} {}", exactly ? "exactly" : "at least", rules.play);
  }
  if (rule.kind == RuleKind::kPlayer && rules.first_player == kAnyPlayer) return "any";
  return std::to_string(rule.kind == RuleKind::kJump ? rules.piles[0].jump
                                                     : rule.number.value(rules));
}

std::vector<std::string> RuleFlags(const GolfRules& rules, const GolfRules& usual) {
  std::vector<std::string> flags;
  for (const Rule<GolfOptions>& rule : RuleTable<GolfOptions>()) {
    if (!rule.number.value || rule.number.value(rules) == rule.number.value(usual)) continue;
    const int value = rule.number.value(rules);
    std::string& flag = flags.emplace_back(RuleFlag(rule.name));
    if (IsNumber(rule.kind)) flag += " " + std::to_string(value);
    if (rule.kind == RuleKind::kChoice) flag += " " + Alternatives(rule.form)[value];
    if (rule.kind == RuleKind::kSwitch && value == 0) flag.insert(2, "no-");
  }
  return flags;
}

std::vector<std::string> RuleWords(const Instance& instance) {
  return std::visit([](const auto& deal) { return WordsOf(deal); }, instance);
}

std::string TableauWords(const GolfCards& cards) {
  if (cards.columns.empty()) return "slots";
  size_t rows = 0;
  for (const std::vector<Card>& column : cards.columns) rows = std::max(rows, column.size());
  return Filled("{} column(s)", std::to_string(cards.columns.size())) +
         fmt::format(" of up to {}", rows);
}

}  // namespace dealproof
