// What goes to and comes from outside tools: DIMACS, models and proofs. Each function throws as
// SolveBySat does, and with no encoding named all three choose the same complete one.
#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <string_view>

#include "solver/sat/sat_engine.h"

namespace dealproof {

// Takes chunks of at most about 256 KiB. Returning false stops the writer, as Limit::kCancelled.
using TextSink = std::function<bool(std::string_view)>;

struct CnfSummary {
  std::string encoding;
  bool complete = false;
  int64_t variables = 0;
  int64_t clauses = 0;
  std::string fingerprint;     // A hash of the clauses, in hexadecimal.
  Limit limit = Limit::kNone;  // Set if the text stopped early.
};

// Streams the CNF without holding it. The comments on top give the fingerprint and a legend.
CnfSummary WriteDimacs(const Instance& instance, const EncodingOptions& options,
                       const Budget& budget, const TextSink& sink);

// Reads a solver's output for the CNF of WriteDimacs: competition "s" and "v" lines, MiniSat's
// result file, or bare literals. A claim that there is no model gives undecided with Limit::kNone.
// Throws InputError if the model fails a clause, or if `fingerprint` is given and differs.
Answer DecodeModel(const Instance& instance, const EncodingOptions& options, const Budget& budget,
                   std::string_view solver_output, std::string_view fingerprint);

// Where the solver writes a proof.
struct ProofFile {
  std::function<std::FILE*()> start;  // Gives an empty file, in place of any earlier one.
  std::function<bool()> too_large;    // Asked often, and must not throw.
};

// Solves by a complete encoding and, for a loss alone, streams the CNF whose DRAT proof is in the
// file. A proof that grows too large gives undecided with Limit::kMemory. So does any other limit
// that cuts either short, with its own name: unwinnable means that both are whole.
Answer Prove(const Instance& instance, const EncodingOptions& options, const Budget& budget,
             const TextSink& cnf, const ProofFile& proof,
             const SatFactory& new_solver = NewCadical);

}  // namespace dealproof
