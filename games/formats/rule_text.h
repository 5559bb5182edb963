// The rows of the rule table as text: what flags and keyed lines take, and what reports say.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/rules/instance.h"
#include "games/rules/rule_table.h"

namespace dealproof {

// "dead_king" as "--dead-king".
std::string RuleFlag(std::string_view name);

// The words of "a|b".
std::vector<std::string> Alternatives(std::string_view form);

// States a rule of The Game. Throws an InputError whose where() is empty, for the caller to name
// the flag or the line.
void ParseRule(const Rule<TheGameOptions>& rule, std::string_view text, TheGameOptions& options,
               const InstanceLimits& limits);

// The text that ParseRule reads back.
std::string SpellRule(const Rule<TheGameOptions>& rule, const TheGameRules& rules);

// The flags that turn `usual` into `rules`.
std::vector<std::string> RuleFlags(const GolfRules& rules, const GolfRules& usual);

// The shape and each rule in a few words, without commas. Survey files store them.
std::vector<std::string> RuleWords(const Instance& instance);

// "7 columns of up to 5", or "slots".
std::string TableauWords(const GolfCards& cards);

}  // namespace dealproof
