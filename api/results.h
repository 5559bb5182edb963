// The solver's answers written as messages.
#pragma once

#include "proto/instance_proto.h"
#include "solver/analysis/difficulty.h"
#include "solver/analysis/hints.h"
#include "solver/odds/rating.h"

namespace dealproof::api {

v1::Result ResultOf(const Resolved& resolved, const Answer& answer, double queued_seconds);
v1::Move MoveOf(const Move& move);
v1::Limit LimitOf(Limit limit);
v1::Engine EngineOf(const Statistics& statistics);
v1::Difficulty DifficultyOf(const Difficulty& difficulty,
                            const std::optional<odds::Rating>& rating = {});

}  // namespace dealproof::api
