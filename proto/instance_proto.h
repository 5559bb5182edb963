// Instances to and from their messages.
#pragma once

#include <string>
#include <vector>

#include "dealproof/v1/dealproof.pb.h"
#include "games/rules/draft.h"

namespace dealproof {

// A valid instance, and how it was arrived at.
struct Resolved {
  Instance instance;
  std::string preset;
  std::vector<std::string> notes;
};

// Deals, reads or copies the message's cards and validates them. Throws InputError, whose where()
// is a path within the message or a line of its text.
Resolved ResolveInstance(const v1::Instance& message, const InstanceLimits& limits = {});

// The message's preset and rules, without its cards. Throws InputError.
Draft DraftOf(const v1::Instance& message);

// Lets the preset and rules that are set in `overrides` replace those of `message`.
void OverrideRules(const v1::Instance& overrides, v1::Instance& message);

// States the cards and every rule, so that it means the same under any preset.
v1::Instance ToProto(const Instance& instance, const std::string& preset = "");

v1::Rules RulesOf(const Resolved& resolved);

v1::Game ToProto(Game game);
v1::PileKind ToProto(PileKind kind);

}  // namespace dealproof
