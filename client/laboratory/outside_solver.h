// A SAT solver that is another program: its command, and what it says about a CNF.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/laboratory/limited_process.h"

namespace dealproof {

// Nothing in it has been checked.
struct SolverReply {
  enum class Kind { kModel, kUnsatisfiable, kGaveUp, kTime, kMemory, kFault };

  Kind kind = Kind::kFault;
  std::string text;  // The model's literals, or what the fault was.
  double seconds = 0;
};

// Its runs need a DeferredInterrupt, as RunWithin does.
class OutsideSolver {
 public:
  // "NAME=COMMAND". Throws InputError, also if there is no such program.
  explicit OutsideSolver(const std::string& definition);

  const std::string& name() const { return name_; }
  std::string command() const;

  // What it prints for --version, if anything, and a checksum of the program. Throws InputError if
  // the program does not start.
  std::string AskVersion() const;

  SolverReply Solve(const std::string& cnf_path, uint64_t seed, const ProcessLimits& limits);

 private:
  std::string name_;
  std::string program_;
  std::vector<std::string> words_;
  bool needs_result_file_ = false;  // As MiniSat does, though the command names none.
};

}  // namespace dealproof
