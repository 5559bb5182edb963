// Answers questions by SAT. Play orders are decoded but not replayed: that is the caller's job.
#pragma once

#include <memory>
#include <string>

#include "encoder/encoding_options.h"
#include "games/rules/input_error.h"
#include "games/rules/instance.h"
#include "solver/engine_run.h"
#include "solver/sat/cadical_solver.h"

namespace dealproof {

// The named encoding, or every usable one, needs more than Budget::memory. Nothing was built.
class CnfTooLarge : public InputError {
 public:
  using InputError::InputError;
};

// Budget::work counts conflicts, over all the encodings tried, and the solver keeps what it has
// learned over a pause. With `best`, Answer::score is always set; at a limit it is the best so far,
// with its bound. Throws InputError for an encoding that is unknown or cannot express the instance,
// and the run throws CnfTooLarge.
std::unique_ptr<EngineRun> StartSat(const Instance& instance, const EncodingOptions& options,
                                    bool best, const Budget& budget,
                                    const SatFactory& new_solver = NewCadical);

// A whole run, without and with `best`.
Answer SolveBySat(const Instance& instance, const EncodingOptions& options, const Budget& budget,
                  const SatFactory& new_solver = NewCadical);
Answer BestBySat(const Instance& instance, const EncodingOptions& options, const Budget& budget,
                 const SatFactory& new_solver = NewCadical);

// Such as "CaDiCaL 3.0.1".
std::string SatSolverVersion();

}  // namespace dealproof
