// Rules to and from their messages, by the rows of the rule table.
#pragma once

#include "dealproof/v1/dealproof.pb.h"
#include "games/rules/draft.h"

namespace dealproof {

// The message's preset and rules, without its cards. Throws InputError.
Draft DraftOf(const v1::Instance& message);

// Sets the rules that the options state, and leaves the others.
void StateRules(const GolfOptions& options, v1::Instance& message);
void StateRules(const TheGameOptions& options, v1::Instance& message);

// Lets the preset and rules that are set in `overrides` replace those of `message`.
void OverrideRules(const v1::Instance& overrides, v1::Instance& message);

// Every rule, but for the edges of transition graphs.
v1::GolfRules ToProto(const GolfRules& rules);
v1::TheGameRules ToProto(const TheGameRules& rules);

}  // namespace dealproof
