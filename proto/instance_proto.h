// Instances to and from their messages.
#pragma once

#include <string>
#include <vector>

#include "dealproof/v1/dealproof.pb.h"
#include "games/formats/deal_text.h"
#include "games/rules/partial_deal.h"
#include "proto/rules_proto.h"

namespace dealproof {

// A valid instance, and how it was arrived at.
struct Resolved {
  Instance instance;
  std::string preset;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;  // Those of the notes that deserve a second look.
  StandIns stand_ins;                 // None unless unseen cards were allowed.

  PartialDeal partial() const;
};

// Deals, reads or copies the message's cards and validates them. Throws InputError, whose where()
// is a path within the message or a line of its text.
Resolved ResolveInstance(const v1::Instance& message, const InstanceLimits& limits = {},
                         UnseenCards unseen = UnseenCards::kRefused);

// Throws InputError.
TextOrder OrderOf(const v1::TextOrder& message);

// States the cards and every rule, so that it means the same under any preset.
v1::Instance ToProto(const Instance& instance, const std::string& preset = "",
                     const StandIns& stand_ins = {});

// With a verdict, the notes also say what it may hang on.
v1::Rules RulesOf(const Resolved& resolved, Verdict verdict = Verdict::kUndecided);

v1::Game ToProto(Game game);

}  // namespace dealproof
