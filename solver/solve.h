// The one door to the engines. No win leaves here unless the replay checker accepts it.
#pragma once

#include "encoder/encoding_options.h"
#include "solver/answer.h"
#include "solver/fault.h"
#include "solver/sat/exchange.h"
#include "solver/spare_core.h"

namespace dealproof {

struct SolveOptions {
  Engine engine = Engine::kAuto;
  EncodingOptions encoding;
  bool best = false;
  SpareCore spare_core;  // Empty: one thread.
  SatFactory new_solver = NewCadical;
};

// Throws InputError for options that do not suit the instance, and EngineFault.
Answer Solve(const Instance& instance, const SolveOptions& options, const Budget& budget);

// These two use SAT alone, as DecodeModel and Prove do, and throw as Solve does.
Answer SolveFromModel(const Instance& instance, const SolveOptions& options, const Budget& budget,
                      std::string_view solver_output, std::string_view fingerprint);
Answer SolveWithProof(const Instance& instance, const SolveOptions& options, const Budget& budget,
                      const TextSink& cnf, const ProofFile& proof);

// An engine's answer with its needless draws dropped, once the checker agrees with its verdict and
// score. Throws EngineFault.
Answer Replayed(const Instance& instance, Answer answer);

}  // namespace dealproof
