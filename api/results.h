// The solver's answers written as messages.
#pragma once

#include "proto/instance_proto.h"
#include "solver/analysis/difficulty.h"
#include "solver/answer.h"

namespace dealproof::api {

v1::Result ResultOf(const Resolved& resolved, const Answer& answer, double queued_seconds);
v1::Limit LimitOf(const Answer& answer);
v1::Engine EngineOf(const Statistics& statistics);
v1::Difficulty DifficultyOf(const Difficulty& difficulty);

}  // namespace dealproof::api
