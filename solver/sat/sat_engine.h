// Answers questions by SAT. Play orders are decoded but not replayed: that is the caller's job.
#pragma once

#include <string>

#include "encoder/encoding_options.h"
#include "games/rules/input_error.h"
#include "games/rules/instance.h"
#include "solver/answer.h"
#include "solver/budget.h"
#include "solver/sat/cadical_solver.h"

namespace dealproof {

// The named encoding, or every usable one, needs more than Budget::memory. Nothing was built.
class CnfTooLarge : public InputError {
 public:
  using InputError::InputError;
};

// Budget::work counts conflicts, over all the encodings tried. Throws CnfTooLarge, or InputError
// for an encoding that is unknown or cannot express the instance.
Answer SolveBySat(const Instance& instance, const EncodingOptions& options, const Budget& budget,
                  const SatFactory& new_solver = NewCadical);

// The fewest cards left and, for a won Golf deal, the fewest draws. Answer::score is always set; at
// a limit it is the best so far, with its bound. Throws as SolveBySat does.
Answer BestBySat(const Instance& instance, const EncodingOptions& options, const Budget& budget,
                 const SatFactory& new_solver = NewCadical);

// Such as "CaDiCaL 3.0.1".
std::string SatSolverVersion();

}  // namespace dealproof
